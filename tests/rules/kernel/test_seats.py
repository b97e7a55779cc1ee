from dataclasses import replace

import pytest

from schiri_rules import registry
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.offers import Refusal
from tests.rules.kernel.toy import GAME, TOY


def seats(game):
    return [(player.name, player.side, player.taken) for player in game.history.ledger.players]


def test_a_player_who_leaves_takes_their_army_along_and_another_can_sit_down(evening):
    game = evening(players=2, begin=False)
    for seat in 1, 2:
        game.do(seat, "kernel.army")
    game.do(1, "kernel.ready")
    game.do(2, "kernel.leave")
    assert seats(game)[1] == ("", "B", False)
    assert (list(game.table.armies), game.history.ledger.players[0].ready) == (["A"], False)
    assert game.game.take_seat("Newcomer") == 2
    game.finish()


def test_a_teammate_keeps_the_army(evening):
    game = evening(teams=True, begin=False)
    game.do(1, "kernel.army")
    game.do(2, "kernel.free-seat", seat=1)
    assert (seats(game)[0], list(game.table.armies)) == (("", "A", False), ["A"])


def test_nobody_gets_at_a_secret_list_by_freeing_its_seat(evening):
    registry.register(replace(TOY, game=replace(GAME, secret_armies=True)))
    game = evening(players=2, begin=False)
    game.do(2, "kernel.army")
    with pytest.raises(Refusal) as refusal:
        game.do(1, "kernel.free-seat", seat=2)
    assert refusal.value.text.key == "kernel.seats.secret"


def test_players_can_always_be_told_apart(evening):
    game = evening(begin=False)
    game.do(1, "kernel.rename", name="Jörg")
    game.do(2, "kernel.rename", name=" jo\u0308rg ")
    game.do(1, "kernel.rename", name="Jörg")
    game.do(3, "kernel.leave")
    game.game.take_seat("Jörg")
    assert [name for name, *_ in seats(game)] == ["Jörg", "jo\u0308rg 2", "Jörg 3", "Player 4"]


def test_the_number_of_players_changes_without_unseating_anyone(evening):
    game = evening(players=2, begin=False)
    game.do(1, "kernel.players", players=4)
    game.game.take_seat("Third")
    game.do(1, "kernel.add-bot")
    game.do(4, "kernel.army")
    with pytest.raises(Refusal) as refusal:
        game.do(1, "kernel.players", players=2)
    game.do(1, "kernel.players", players=3)
    assert (refusal.value.text.key, game.table.sides, game.table.armies) == (
        "kernel.seats.in-use",
        tuple("ABC"),
        {},
    )
    game.finish()


def test_playing_on_from_a_line_opens_all_seats_and_can_seat_bots(evening):
    game = evening(players=3)
    game.do(2, "kernel.autopilot")
    branch = game.game.branch(game.history.seq, "branch", b"b" * 32, bots=[3])
    assert [(p.taken, p.bot) for p in branch.history.ledger.players] == [(False, False)] * 2 + [(True, True)]
    assert audit(branch.history.lines).problems == []


def test_opponents_see_the_taught_rules_of_a_secret_army_before_they_are_ready(evening):
    registry.register(replace(TOY, game=replace(GAME, secret_armies=True)))
    game = evening(players=2, begin=False)
    game.do(1, "kernel.army")
    game.do(1, "kernel.ready")
    charm = {"name": "Charm", "meanings": [{"kind": "save", "save": "ward", "needed": 4}], "copies": 2}
    unit = {"name": "Band", "special_rules": [charm, {"name": "Untaught", "text": "A secret"}]}
    game.do(2, "kernel.army", army={"game": "toy", "name": "Own", "units": [unit, unit]})
    ledger = game.history.ledger
    assert [(rule.name, rule.copies) for rule in ledger.armies["B"].special_rules] == [("Charm", 1)]
    assert not ledger.players[0].ready
