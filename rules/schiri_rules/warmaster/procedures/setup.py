"""From the lobby to the first turn: armies, roles, table edges and who begins."""

from collections.abc import Iterator

from msgspec.structs import replace

from schiri_events.outcomes import Entered, Noted, OrderSet, PhaseBegan, ZoneMarked
from schiri_events.values import Army, Mode, Piece, RuleId, Side, Text, Zone
from schiri_projections.fold import SETTING_UP
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import GameStarted
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation, Task

from .. import settings as setting
from ..happenings import Arranging
from ..names import CHARACTER, UNIT, Phase, Rule
from ..troops.vocabulary import CHARACTERS, Stat, Troop, base_of
from .turns import begin_turn

rules = Rulebook()

ARRANGE, OPEN_BATTLE = "wm.arrange", "wm.open-battle"
ATTACKER, DEPLOYS_FIRST = "attacking-side", "deploys-first"
_DEPLOYMENT_RULE, _PLAYS_FIRST, _PICKS_FIRST, _FIRST_RULE = (
    "deployment-rule",
    "plays-first",
    "picks-first",
    "first-rule",
)
MOST_PIECES, MOST_STANDS, HIGHEST_STAT = 120, 6, 200
MOST_DICE = 20


def check_army(army: Army, mode: Mode) -> None:
    """At the table, names and points are enough."""
    if not any(entry.troop not in CHARACTERS for entry in army.units):
        raise Refusal(Rule.PROFILE, "wm.army-without-units")
    if mode == "table":
        return
    if len(army.units) > MOST_PIECES:
        raise Refusal(Rule.PROFILE, "wm.army-too-large", most=MOST_PIECES)
    for entry in army.units:
        needed = Stat.COMMAND if entry.troop in CHARACTERS else Stat.HITS
        if entry.troop not in tuple(Troop) or entry.stats.get(needed, 0) < 1:
            raise Refusal(Rule.PROFILE, "wm.army-lacks-stats", unit=entry.name)
        for name, value in entry.stats.items():
            if not 0 <= value <= (HIGHEST_STAT if name in (Stat.RANGE, Stat.PACE) else MOST_DICE):
                raise Refusal(Rule.PROFILE, "wm.army-odd-stat", unit=entry.name, value=value)
        if not 1 <= entry.models <= MOST_STANDS:
            raise Refusal(Rule.STAND, "wm.army-odd-stands", unit=entry.name, most=MOST_STANDS)
    if sum(entry.troop == Troop.GENERAL for entry in army.units) != 1:
        raise Refusal(Rule.PROFILE, "wm.army-needs-general")


def pieces_of_army(side: Side, army: Army) -> Iterator[Piece]:
    for number, entry in enumerate(army.units, 1):
        kind, models = (CHARACTER, 1) if entry.troop in CHARACTERS else (UNIT, max(1, entry.models))
        base = base_of(entry.troop)
        profile = (
            entry
            if entry.base == base and entry.models == models
            else replace(entry, base=base, models=models)
        )
        yield Piece(f"{side}{number}", kind, side, profile, models)


@rules.on(GameStarted)
async def muster(ref: Referee, _: GameStarted) -> None:
    for side in ref.table.sides:
        ref.record(*map(Entered, pieces_of_army(side, ref.table.armies[side])))


@rules.due_in(SETTING_UP)
def not_yet_arranged(situation: Situation) -> Task:
    return Task(ARRANGE)


async def settle_roles(ref: Referee) -> tuple[Side, Side]:
    """The attacker and the defender."""
    side = str(ref.table.settings[setting.ATTACKER])
    if side not in ref.table.sides:
        side = (await ref.roll_off(ref.table.sides, Rule.ROLES))[0]
        if await ref.choose(side, "wm.pick-role", ["attack", "defend"], rule=Rule.ROLES) == "defend":
            side = opponent(ref.table, side)
    ruled = ref.rule(Rule.ROLES, side)
    side = ruled if ruled in ref.table.sides else side
    ref.record(Noted(ATTACKER, side))
    return side, opponent(ref.table, side)


def roles(table: Table) -> tuple[Side, Side] | None:
    attacker = table.notes.get(ATTACKER)
    if attacker is None:
        return None
    one, other = table.sides
    return (one, other) if attacker == one else (other, one)


def deployment_rule(table: Table) -> RuleId:
    return str(table.notes.get(_DEPLOYMENT_RULE, Rule.DEPLOY))


def edge_zone(table: Table, side: Side, bottom: bool, depth: int) -> Zone:
    return Zone(f"zone-{side}", 0, 0 if bottom else table.depth - depth, table.width, depth, side)


@rules.task(ARRANGE)
async def arrange(ref: Referee, _: str) -> None:
    plan = Arranging(min(ref.table.number(setting.ZONE_DEPTH), ref.table.depth // 2), ref.table.sides[0])
    await ref.announce(plan)
    for side in ref.table.sides:
        ref.record(
            ZoneMarked(plan.zones.get(side) or edge_zone(ref.table, side, side == plan.bottom, plan.depth))
        )
    notes = {
        DEPLOYS_FIRST: plan.deploys_first,
        _DEPLOYMENT_RULE: plan.rule,
        _PLAYS_FIRST: plan.plays_first,
        _PICKS_FIRST: plan.picks_first,
        _FIRST_RULE: plan.first_rule,
    }
    ref.record(*(Noted(note, value) for note, value in notes.items() if value), PhaseBegan(Phase.DEPLOYMENT))


async def open_battle(ref: Referee, _: str = "") -> None:
    table = ref.table
    first, picker = table.notes.get(_PLAYS_FIRST), table.notes.get(_PICKS_FIRST)
    rule = str(table.notes.get(_FIRST_RULE, Rule.FIRST_TURN))
    if isinstance(picker, str):
        first = await ref.choose(picker, "wm.pick-first", [picker, opponent(table, picker)], rule=rule)
    side = first if isinstance(first, str) else (await ref.roll_off(ref.table.sides, Rule.FIRST_TURN))[0]
    ruled = ref.rule(Rule.FIRST_TURN, side, cause=rule)
    side = ruled if ruled in table.sides else side
    ref.record(OrderSet((side, opponent(table, side))))
    await begin_turn(ref, 1, side)


rules.task(OPEN_BATTLE)(open_battle)


@rules.status
def who_attacks(situation: Situation) -> list[Text]:
    sides = roles(situation.table)
    return [Text("wm.status-roles", {"attacker": sides[0], "defender": sides[1]})] if sides else []
