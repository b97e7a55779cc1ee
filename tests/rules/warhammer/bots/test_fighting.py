from random import Random

from msgspec.structs import replace

from schiri_events.values import Piece, Profile
from schiri_rules.kernel.rulebook import Situation
from schiri_rules.warhammer.bots import fighting as advice
from schiri_rules.warhammer.troops.samples import ARCHERS, MAGE
from tests.rules.warhammer.fights import DOWN, staged, unit
from tests.rules.warhammer.menagerie import MILITIA

FOES = unit("B1", MILITIA, 10, x=21, y=12, facing=DOWN), unit("C1", MILITIA, 10, x=27, y=14, facing=DOWN)


def decision(stage):
    offers = [offer for offer in stage.menu("A").offers if not offer.aside]
    return advice.decide(Situation(stage.table, stage.game.runner.rules), "A", offers, None, Random(0))


def test_archers_pick_the_carrier_over_a_nearer_unit():
    treasure = Piece("treasure", "treasure", None, Profile("Treasure"), carrier="C1")
    assert decision(staged("shooting", unit("A1", ARCHERS, 5, y=5), *FOES)).answer == {"target": "B1"}
    assert decision(staged("shooting", unit("A1", ARCHERS, 5, y=5), *FOES, treasure)).answer == {
        "target": "C1"
    }


def test_a_wizard_casts_to_harm_first_and_leaves_unknown_spells_alone():
    assert decision(staged("magic", unit("A1", MAGE, y=5), *FOES)).answer == {"casting": "0:B1", "count": 2}
    assert decision(staged("magic", unit("A1", replace(MAGE, spells=()), y=5), *FOES)) is None
