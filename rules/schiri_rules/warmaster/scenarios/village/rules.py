"""The village, in the order of its text.

Each clause is under its rule id. A paragraph that begins with "Reading" is Schiri's, not the text's.
"""

from collections.abc import Iterator
from typing import ClassVar

from schiri_rules.kernel.offers import Odds
from schiri_rules.kit import (
    Action,
    Barred,
    Deploying,
    GameEnding,
    Offer,
    Piece,
    PieceId,
    Prospect,
    Referee,
    Rulebook,
    Side,
    Situation,
    Table,
    Terrain,
    Text,
    ground,
    odds,
    within,
)
from schiri_rules.kit.blocks import Interaction, Outcome, OwnSite, Roll, Score, Setup, State, Who

from ...battlefield import unseen
from ...blocks import Blocks
from ...board.terrain import Kind
from ...happenings import Arranging, MoreToShoot
from ...names import Phase
from ...procedures.losses import award
from ...procedures.rolling import roll_faces
from ...procedures.setup import edge_zone
from ...screen.command.orders import waiting_to_move
from ...troops.pieces import units_of
from ...troops.vocabulary import Trait
from .layout import BURNT, main_village, village_outline, village_zone
from .settings import (
    BUILDING_POINTS,
    BURN,
    BURN_ROLL,
    DEFENDER_FIRST,
    DEPLOY,
    NEAR_BUILDINGS,
    NO_FLYERS,
    REACH,
    VILLAGE_POINTS,
)
from .stands import all_in_combat, count_torches, is_free, left_to_try, note_the_try, stands_touching, touched

rules, blocks = Rulebook(), Blocks("village")


# village.deploy


@rules.on(Arranging)
async def take_the_village(ref: Referee, plan: Arranging) -> None:
    """The attacker deploys first. Then the defender deploys in the village.

    Reading: the village is the rectangle around the built-up ground. The defender has the table edge behind
    it, and the first turn.
    """
    table, begins = ref.table, DEFENDER_FIRST.of(ref.table)
    setup = Setup(attacker=True, deploys_first="attacker", begins="defender" if begins else None)
    attacker, defender = await blocks.set_up(ref, plan, setup, DEPLOY)
    at_bottom = village_outline(table.terrain.values()).centre[1] < table.depth / 2
    half = edge_zone(table, defender, at_bottom, table.depth // 2)
    plan.zones = {defender: half if NEAR_BUILDINGS.of(table) else village_zone(table, half.id, defender)}
    plan.bottom = defender if at_bottom else attacker


@rules.forbids(Deploying, rule=DEPLOY)
def too_far_from_the_houses(table: Table, attempt: Deploying) -> bool:
    """Reading, if the players choose it: "in the village" means within 15 cm of any building."""
    defends = blocks.roles.has(table, table.pieces[attempt.piece].side, "defender")
    if not (defends and NEAR_BUILDINGS.of(table)):
        return False
    shapes, reach = [ground(house) for house in standing(table)], REACH.of(table)
    return not all(any(within(part, house, reach) for house in shapes) for part in attempt.parts)


# village.burn

STATES = State(id="standing"), State(id=BURNT)


@blocks.sites
def houses(table: Table) -> OwnSite:
    return OwnSite(id="building", terrain=(Kind.BUILDING,), states=STATES)


def standing(table: Table) -> list[Terrain]:
    return houses.pieces(table, "standing")


@blocks.action
def burn(table: Table) -> Interaction:
    """Each attacking stand that touches a building rolls a D6, and a 6 destroys it."""
    return Interaction(
        id="burn",
        side="attacker",
        who=TORCHBEARERS,
        at="building",
        state="standing",
        roll=Roll(needs=BURN_ROLL.of(table), each_model=True),
        success=Outcome(becomes=BURNT),
    )


class SetFire(Action, frozen=True):
    kind: ClassVar[str] = "village.set-fire"
    piece: PieceId
    building: PieceId


@rules.offers_in(Phase.SHOOTING)
def torches(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    """Units set fires in the Shooting phase, and not while they are in combat."""
    return _torches(situation.table, side)


@rules.asides_in(Phase.WHOLE_TURN)
def torches_at_the_table(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    return _torches(situation.table, side)


def _torches(table: Table, side: Side) -> Iterator[Offer | Barred]:
    fire = burn.errand(table)
    targets = [table.terrain[house.id] for house in fire.targets(table, side)]
    units = units_of(table, side) if targets and not waiting_to_move(table, side) else []
    at_houses = [(unit, near) for unit in units if (near := touched(unit, targets))]
    fighting = all_in_combat(table) if any(unit.stands for unit, _ in at_houses) else set()
    for unit, touching in at_houses:
        near = left_to_try(table, unit, touching)
        if not fire.suits(table, unit):
            yield Barred(SetFire.kind, NO_FLYERS, unit.id)
        elif not (near and is_free(table, unit, fighting)):
            yield Barred(SetFire.kind, BURN, unit.id)
        else:
            answers, chances = [{"building": house.id} for house in near], tuple(_chances(table, unit, near))
            yield Offer(SetFire.kind, answers, unit.id, rule=BURN, odds=chances)


def _chances(table: Table, unit: Piece, near: list[Terrain]) -> Iterator[Odds]:
    """At the table there are none, since the stands that touch have yet to be counted."""
    for house in () if unseen(unit) else near:
        stands = stands_touching(table, unit, house)
        if (chance := burn.errand(table).chance(table, unit, stands)) is not None:
            yield odds(Text("village.odds", {"building": house.id, "stands": stands}), chance)


@rules.amends(MoreToShoot)
def fires_to_set(table: Table, query: MoreToShoot) -> None:
    query.some |= any(isinstance(entry, Offer) for entry in _torches(table, table.active or ""))


@rules.performs(SetFire)
async def set_fire(ref: Referee, side: Side, action: SetFire) -> None:
    table, fire = ref.table, burn.errand(ref.table)
    unit, house = table.pieces[action.piece], table.terrain[action.building]
    dice, needed = await count_torches(ref, unit, house), fire.needed(table, unit)
    if faces := await roll_faces(ref, dice, BURN, unit):
        note_the_try(ref, unit, house, dice)
    burns = fire.passes(faces, needed)
    if ref.rule(BURN, burns, unit=unit.id, building=house.id, stands=dice, needed=needed):
        await fire.bring_about(ref, True, unit.id, house.id)
        award(ref, arson.for_one(table, side, house.id))


# village.no-flyers: flyers cannot set fire to buildings.

TORCHBEARERS = Who(never=(Trait.FLYER,))


# village.attacker-score


@blocks.score
def arson(table: Table) -> Score:
    """The attacker gets 100 points for each building destroyed."""
    each = BUILDING_POINTS.of(table)
    return Score(
        id="attacker-score", side="attacker", count="in-state", of="building", state=BURNT, each=each
    )


# village.defender-score


@blocks.sites
def main_houses(table: Table) -> OwnSite:
    """Reading: the main village is the buildings that stand on built-up ground."""
    found = main_village(table.terrain.values(), table.settings)
    return OwnSite(id="main", terrain=tuple(house.id for house in found), states=STATES)


@blocks.score
def defence(table: Table) -> Score:
    """The defender gets 300 points if not one building of the main village has been destroyed."""
    return Score(
        id="defender-score",
        side="defender",
        count="in-state",
        of="main",
        state=BURNT,
        at_most=0,
        points=VILLAGE_POINTS.of(table),
    )


@rules.on(GameEnding)
async def score_the_village(ref: Referee, _: GameEnding) -> None:
    for prospect in defence.in_all(ref.table, "burnt"):
        award(ref, prospect)


@rules.forecast
def village_held(situation: Situation) -> list[Prospect]:
    return [prospect for prospect in defence.in_all(situation.table, "burnt") if prospect.points]
