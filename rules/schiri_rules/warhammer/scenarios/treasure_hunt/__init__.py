"""The treasure hunt: three or four armies search six hiding places, and race to carry the find home."""

from pathlib import Path

from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import Scenario

from ...bots.general import make_bot
from ...game import WARHAMMER
from . import carrying, rivals, searching, setup
from . import readings as ending
from . import status as reminders
from .limits import LAYOUT, army_objections, layout_objections
from .terms import SETTINGS

SCENARIO = Scenario(
    id="treasure-hunt",
    game=WARHAMMER,
    prefixes=("hunt",),
    players=(3, 4),
    sides=None,
    rules=Rulebook(reminders.rules, setup.rules, searching.rules, carrying.rules, rivals.rules, ending.rules),
    layout=LAYOUT,
    bot=make_bot,
    settings=SETTINGS,
    army_objections=army_objections,
    layout_objections=layout_objections,
    texts=Path(__file__).parent / "texts",
)
