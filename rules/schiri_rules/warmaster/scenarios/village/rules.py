"""The village, in the order of its text.

Each clause is under its rule id. A paragraph that begins with "Reading" is Schiri's, not the text's.
"""

from collections.abc import Iterator
from typing import ClassVar

from schiri_events.outcomes import Noted
from schiri_rules.kernel.offers import Odds
from schiri_rules.kit import (
    Action,
    Barred,
    ConditionGained,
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

from ...battlefield import unseen
from ...happenings import Arranging, MoreToShoot
from ...mends import FIRES_BY_STAND
from ...names import Mark, Phase
from ...odds import any_of
from ...procedures.losses import award
from ...procedures.rolling import roll_faces
from ...procedures.setup import edge_zone, is_attacker, roles, settle_roles
from ...screen.command.orders import waiting_to_move
from ...troops.pieces import confused, flies, marked, units_of
from .layout import BURNT, count_burnt, main_village, standing, village_outline, village_zone
from .settings import (
    ATTACKER_SCORE,
    BUILDING_POINTS,
    BURN,
    BURN_AND_SHOOT,
    BURN_ROLL,
    CONFUSED_BURN,
    DEFENDER_FIRST,
    DEFENDER_SCORE,
    DEPLOY,
    NEAR_BUILDINGS,
    NO_FLYERS,
    REACH,
    VILLAGE_POINTS,
)
from .stands import count_torches, free_stands, houses_touched, in_combat, left_to_try, stands_touching, tried

TORCHED = "torched"
"""Before `FIRES_BY_STAND`: the condition of a unit that has tried to set a fire in this turn."""

rules = Rulebook()


# village.deploy


@rules.on(Arranging)
async def take_the_village(ref: Referee, plan: Arranging) -> None:
    """The attacker deploys first. Then the defender deploys in the village.

    Reading: the village is the rectangle around the built-up ground. The defender has the table edge behind
    it, and the first turn.
    """
    table, (attacker, defender) = ref.table, await settle_roles(ref)
    at_bottom = village_outline(table.terrain.values()).centre[1] < table.depth / 2
    half = edge_zone(table, defender, at_bottom, table.depth // 2)
    plan.zones = {defender: half if NEAR_BUILDINGS.of(table) else village_zone(table, half.id, defender)}
    plan.bottom = defender if at_bottom else attacker
    plan.deploys_first, plan.rule = attacker, DEPLOY
    if DEFENDER_FIRST.of(table):
        plan.plays_first, plan.first_rule = defender, DEPLOY


@rules.forbids(Deploying, rule=DEPLOY)
def too_far_from_the_houses(table: Table, attempt: Deploying) -> bool:
    """Reading, if the players choose it: "in the village" means within 15 cm of any building."""
    sides = roles(table)
    if not sides or not NEAR_BUILDINGS.of(table) or table.pieces[attempt.piece].side != sides[1]:
        return False
    houses, reach = [ground(house) for house in standing(table)], REACH.of(table)
    return not all(any(within(part, house, reach) for house in houses) for part in attempt.parts)


# village.burn


class SetFire(Action, frozen=True):
    kind: ClassVar[str] = "village.set-fire"
    piece: PieceId
    building: PieceId


@rules.offers_in(Phase.SHOOTING)
def torches(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    """In the Shooting phase, attackers that touch a building and are not in combat may try to burn it."""
    return _torches(situation.table, side)


@rules.asides_in(Phase.WHOLE_TURN)
def torches_at_the_table(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    return _torches(situation.table, side)


def _torches(table: Table, side: Side | None) -> Iterator[Offer | Barred]:
    if not is_attacker(table, side) or waiting_to_move(table, side):
        return
    for unit in units_of(table, side):
        if not (houses := houses_touched(table, unit)):
            continue
        if FIRES_BY_STAND.in_force(table):
            houses = left_to_try(table, unit, houses)
        if not carries_torches(unit):
            yield Barred(SetFire.kind, NO_FLYERS, unit.id)
        elif not (houses and _is_free(table, unit)):
            yield Barred(SetFire.kind, BURN, unit.id)
        else:
            answers = [{"building": house.id} for house in houses]
            yield Offer(SetFire.kind, answers, unit.id, rule=BURN, odds=_chances(table, unit, houses))


def _chances(table: Table, unit: Piece, houses: list[Terrain]) -> tuple[Odds, ...]:
    """At the table there are none, since the stands that touch have yet to be counted."""
    dice = {} if unseen(unit) else {house.id: stands_touching(table, unit, house) for house in houses}
    return tuple(
        odds(Text("village.odds", {"building": house, "stands": stands}), any_of(stands, BURN_ROLL.of(table)))
        for house, stands in dice.items()
    )


def _is_free(table: Table, unit: Piece) -> bool:
    """Reading: each stand tries once a turn, even when confused, but not while its unit supports a combat."""
    spent = TORCHED in unit.conditions or free_stands(table, unit) < 1
    return not (spent or (confused(unit) and not CONFUSED_BURN.of(table)) or in_combat(table, unit.id))


@rules.amends(MoreToShoot)
def fires_to_set(table: Table, query: MoreToShoot) -> None:
    query.some |= any(isinstance(entry, Offer) for entry in _torches(table, table.active))


@rules.performs(SetFire)
async def set_fire(ref: Referee, side: Side, action: SetFire) -> None:
    """Each stand that touches the building rolls a D6, and a 6 destroys it.

    Reading: a stand that tries does not shoot.
    """
    table = ref.table
    unit, house = table.pieces[action.piece], table.terrain[action.building]
    dice, needed = await count_torches(ref, unit, house), BURN_ROLL.of(table)
    if faces := await roll_faces(ref, dice, BURN, unit):
        if FIRES_BY_STAND.in_force(table):
            ref.record(Noted(tried(unit.id, house.id), dice, "turn"))
        else:
            ref.record(ConditionGained(unit.id, TORCHED, until="turn"))
        if not BURN_AND_SHOOT.of(table):
            busy = marked(unit, Mark.BUSY_STANDS) + dice
            ref.record(ConditionGained(unit.id, Mark.BUSY_STANDS, busy, "phase"))
    burns = any(face >= needed for face in faces)
    if ref.rule(BURN, burns, unit=unit.id, building=house.id, stands=dice, needed=needed):
        ref.record(ConditionGained(house.id, BURNT))
        score_the_fire(ref, side, house)


# village.no-flyers


def carries_torches(unit: Piece) -> bool:
    """Flyers cannot set fire to buildings."""
    return not flies(unit)


# village.attacker-score


def score_the_fire(ref: Referee, attacker: Side, house: Terrain) -> None:
    """The attacker gets 100 points for each building destroyed."""
    ref.score(attacker, BUILDING_POINTS.of(ref.table), ATTACKER_SCORE, building=house.id)


# village.defender-score


def _village_held(table: Table) -> Prospect | None:
    """The defender gets 300 points if not one building of the main village has been destroyed.

    Reading: the main village is the buildings that stand on built-up ground.
    """
    if not (sides := roles(table)):
        return None
    burnt = count_burnt(main_village(table.terrain.values(), table.settings))
    return Prospect(sides[1], 0 if burnt else VILLAGE_POINTS.of(table), DEFENDER_SCORE, {"burnt": burnt})


@rules.on(GameEnding)
async def score_the_village(ref: Referee, _: GameEnding) -> None:
    if prospect := _village_held(ref.table):
        award(ref, prospect)


@rules.forecast
def village_held(situation: Situation) -> list[Prospect]:
    prospect = _village_held(situation.table)
    return [prospect] if prospect and prospect.points else []
