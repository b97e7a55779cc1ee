import pytest

from tests.rules.warhammer.field import troops
from tests.rules.warhammer.scenarios.treasure_hunt.hunting import hunt


@pytest.mark.parametrize(
    ("by_points", "places"), [(False, (("A",), ("B", "C"))), (True, (("A",), ("C",), ("B",)))]
)
def test_by_a_house_rule_victory_points_rank_those_behind_the_winner(by_points, places):
    settings = {"places-by-points": by_points}
    game = hunt(troops("A1"), troops("B1"), mode="table", carrier="A1", active="C", settings=settings)
    game.act("C", "wh.report-destroyed", unit="B1").act("C", "wh.end-turn").act("A", "wh.report-exit", "A1")
    assert (game.table.result.winners, game.table.result.places) == (("A",), places)
