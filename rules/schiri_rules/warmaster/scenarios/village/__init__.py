"""Das Dorf: one army comes to burn a village, and the other holds it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Layout, Length, Piece, PieceId, Pose, Side, Terrain, Text, Zone
from schiri_projections.table import Table
from schiri_rules.geometry.measure import within
from schiri_rules.geometry.shapes import Shape, ground
from schiri_rules.geometry.sliding import holds, meet
from schiri_rules.kernel.forms import Number, YesNo
from schiri_rules.kernel.offers import Barred, Fact, Measurement, Offer, Prospect, odds
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Decision, Rulebook, Situation
from schiri_rules.kernel.scenario import Settings
from schiri_rules.kernel.settings import Setting, flag, in_centimetres

from ...battlefield import lay_out, of_kind, scenario, unseen
from ...board.board import board_of, body_of
from ...board.terrain import Kind
from ...bots.aims import Aims, Goal, nearest
from ...happenings import Arranging, BattleEnding, Deploying, MoreToShoot
from ...memory import lasting
from ...names import Mark, Phase
from ...odds import any_of
from ...procedures.losses import award
from ...procedures.rolling import roll_faces
from ...procedures.setup import ATTACKER, edge_zone, roles, settle_roles
from ...screen.combat.blows import combats
from ...screen.command.orders import waiting_to_move
from ...settings import WHO_ATTACKS, is_on
from ...troops.pieces import confused, flies, is_a, marked, units_of
from ...troops.vocabulary import Troop

DEPLOY, BURN, NO_FLYERS = "village.deploy", "village.burn", "village.no-flyers"
ATTACKER_SCORE, DEFENDER_SCORE = "village.attacker-score", "village.defender-score"
BURNT, TORCHED = "burnt", "torched"

ALL_MAIN, NEAR_BUILDINGS, REACH = "all-buildings-main", "deploy-near-buildings", "village-reach"
DEFENDER_FIRST, BURN_ROLL, CONFUSED_BURN = "defender-first", "burn-roll", "confused-burn"
BURN_AND_SHOOT, BUILDING_POINTS, VILLAGE_POINTS = "burn-and-shoot", "building-points", "village-points"
SETTINGS = (
    WHO_ATTACKS,
    flag(ALL_MAIN, False, DEFENDER_SCORE),
    flag(NEAR_BUILDINGS, False, DEPLOY),
    in_centimetres(REACH, 15, 8, 60, DEPLOY),
    flag(DEFENDER_FIRST, True, DEPLOY),
    Setting(BURN_ROLL, 6, least=2, most=6, rules=(BURN,)),
    flag(CONFUSED_BURN, True, BURN),
    flag(BURN_AND_SHOOT, False, BURN),
    Setting(BUILDING_POINTS, 100, most=2000, rules=(ATTACKER_SCORE,)),
    Setting(VILLAGE_POINTS, 300, most=5000, rules=(DEFENDER_SCORE,)),
)

LAYOUT = lay_out(
    *((Kind.BUILT_UP, x, y, 20, 13) for y in (83, 107) for x in (68, 112)),
    *((Kind.BUILDING, x, y, 6, 4) for y in (83, 107) for x in (68, 112)),
    *((Kind.BUILDING, x, y, 6, 4) for x, y in ((36, 68), (144, 68), (20, 92), (160, 92))),
    (Kind.ROAD, 90, 60, 5, 120),
    (Kind.WOOD, 14, 46, 22, 18),
    (Kind.FIELD, 122, 44, 18, 12),
    (Kind.HILL, 56, 40, 26, 16),
    (Kind.MARSH, 168, 44, 18, 14),
    houses=[
        f"village.{name}"
        for name in ("inn", "smithy", "chapel", "granary", "mill", "barn", "farm", "sheepfold")
    ],
)

rules = Rulebook()


class SetFire(Action, frozen=True):
    kind: ClassVar[str] = "village.set-fire"
    piece: PieceId
    building: PieceId


def standing(table: Table) -> list[Terrain]:
    return [
        house for house in of_kind(table.terrain.values(), Kind.BUILDING) if BURNT not in house.conditions
    ]


def main_village(terrain: Iterable[Terrain], settings: Settings) -> list[Terrain]:
    """The buildings that stand on built-up ground."""
    terrain = list(terrain)
    areas = tuple(ground(area) for area in of_kind(terrain, Kind.BUILT_UP))
    return [h for h in of_kind(terrain, Kind.BUILDING) if settings[ALL_MAIN] or _stands_on(h.pose, areas)]


@lru_cache(maxsize=1024)
def _stands_on(pose: Pose, areas: tuple[Shape, ...]) -> bool:
    return any(holds(area, pose.point) for area in areas)


def _outline(terrain: Iterable[Terrain]) -> Shape:
    return Shape([corner for area in of_kind(terrain, Kind.BUILT_UP) for corner in _box(ground(area))])


def _box(shape: Shape) -> list[tuple[float, float]]:
    return [(shape.left, shape.bottom), (shape.right, shape.top)]


def objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    if not of_kind(layout.terrain, Kind.BUILT_UP) or not main_village(layout.terrain, settings):
        yield Text("village.needs-village")
        return
    outline, middle = _outline(layout.terrain), layout.depth / 2
    if outline.bottom < middle < outline.top:
        yield Text("village.across-centre")
    for house in of_kind(layout.terrain, Kind.BUILDING):
        if (house.pose.y - middle) * (outline.centre[1] - middle) < 0:
            yield Text("village.wrong-half", {"building": house.id})


@rules.on(Arranging)
async def take_the_village(ref: Referee, plan: Arranging) -> None:
    table, (attacker, defender) = ref.table, await settle_roles(ref)
    outline = _outline(table.terrain.values())
    at_bottom = outline.centre[1] < table.depth / 2
    zone = edge_zone(table, defender, at_bottom, table.depth // 2)
    if not is_on(table, NEAR_BUILDINGS):
        (left, bottom), (right, top) = ((max(0, round(x)), max(0, round(y))) for x, y in _box(outline))
        zone = Zone(
            zone.id, left, bottom, min(right, table.width) - left, min(top, table.depth) - bottom, defender
        )
    plan.bottom, plan.zones = defender if at_bottom else attacker, {defender: zone}
    plan.deploys_first, plan.rule = attacker, DEPLOY
    if is_on(table, DEFENDER_FIRST):
        plan.plays_first, plan.first_rule = defender, DEPLOY


@rules.forbids(Deploying, rule=DEPLOY)
def too_far_from_the_houses(table: Table, attempt: Deploying) -> bool:
    sides = roles(table)
    if not sides or not is_on(table, NEAR_BUILDINGS) or table.pieces[attempt.piece].side != sides[1]:
        return False
    houses, reach = [ground(house) for house in standing(table)], table.number(REACH)
    return not all(any(within(part, house, reach) for house in houses) for part in attempt.parts)


def _free_stands(table: Table, unit: Piece) -> int:
    return unit.models - (0 if is_on(table, BURN_AND_SHOOT) else marked(unit, Mark.BUSY_STANDS))


def _touching(table: Table, unit: Piece, house: Terrain) -> int:
    parts = body_of(unit).parts if unit.stands else []
    return min(_free_stands(table, unit), sum(meet(part, ground(house)) for part in parts))


def _in_combat(table: Table, unit: PieceId) -> bool:
    return bool(table.pieces[unit].stands) and any(unit in combat for combat in combats(table))


@lru_cache(maxsize=1024)
def _torch_offer(unit: PieceId, houses: tuple[PieceId, ...], stands: int, needed: int) -> Offer:
    chance = odds(Text("village.odds", {"stands": stands}), any_of(stands, needed))
    return Offer(SetFire.kind, [{"building": house} for house in houses], unit, rule=BURN, odds=(chance,))


@lasting
def _torches(table: Table, side: Side) -> list[Offer | Barred]:
    if waiting_to_move(table, side):
        return []
    houses, board = standing(table), board_of(table)
    touched: dict[PieceId, list[Terrain]] = {}
    for house in houses if board.bodies else ():
        for name in board.touching(ground(house)):
            touched.setdefault(name, []).append(house)
    entries: list[Offer | Barred] = []
    for unit in units_of(table, side):
        near = houses if unseen(unit) else touched.get(unit.id)
        if not near:
            continue
        spent = TORCHED in unit.conditions or _free_stands(table, unit) < 1
        if flies(unit):
            entries.append(Barred(SetFire.kind, NO_FLYERS, unit.id))
        elif spent or (confused(unit) and not is_on(table, CONFUSED_BURN)) or _in_combat(table, unit.id):
            entries.append(Barred(SetFire.kind, BURN, unit.id))
        else:
            most = unit.models if unseen(unit) else max(_touching(table, unit, house) for house in near)
            names = tuple([house.id for house in near])
            entries.append(_torch_offer(unit.id, names, most, table.number(BURN_ROLL)))
    return entries


@rules.offers_in(Phase.SHOOTING, Phase.WHOLE_TURN)
def torches(situation: Situation, side: Side) -> list[Offer | Barred]:
    table = situation.table
    return _torches(table, side) if side == table.notes.get(ATTACKER) else []


@rules.amends(MoreToShoot)
def fires_to_set(table: Table, query: MoreToShoot) -> None:
    if table.active and table.active == table.notes.get(ATTACKER):
        query.some |= any(isinstance(offer, Offer) for offer in _torches(table, table.active))


@rules.performs(SetFire)
async def set_fire(ref: Referee, side: Side, action: SetFire) -> None:
    unit, house = ref.table.pieces[action.piece], ref.table.terrain[action.building]
    names, free = {"unit": unit.id, "building": house.id}, _free_stands(ref.table, unit)
    stands, fighting = await ref.facts(
        side,
        [
            Fact(
                "village.stands-touching",
                Number("stands", 0, free, default=free),
                lambda table: Measurement(min(free, _touching(table, table.pieces[unit.id], house))),
                dict(names),
            ),
            Fact(
                "village.in-combat",
                YesNo("fighting", default=False),
                lambda table: Measurement(_in_combat(table, unit.id)),
                dict(names),
            ),
        ],
    )
    dice, needed = stands if isinstance(stands, int) and not fighting else 0, ref.table.number(BURN_ROLL)
    faces = await roll_faces(ref, dice, BURN, unit) if dice > 0 else ()
    if faces:
        ref.record(ConditionGained(unit.id, TORCHED, until="turn"))
        if not is_on(ref.table, BURN_AND_SHOOT):
            ref.record(
                ConditionGained(unit.id, Mark.BUSY_STANDS, marked(unit, Mark.BUSY_STANDS) + dice, "phase")
            )
    if ref.rule(
        BURN,
        any(face >= needed for face in faces),
        unit=unit.id,
        building=house.id,
        stands=dice,
        needed=needed,
    ):
        ref.record(ConditionGained(house.id, BURNT))
        award(ref, Prospect(side, ref.table.number(BUILDING_POINTS), ATTACKER_SCORE, {"building": house.id}))


def _burnt(houses: Iterable[Terrain]) -> int:
    return sum(BURNT in house.conditions for house in houses)


@lasting
def _damage(table: Table) -> tuple[int, int, int]:
    """How many buildings there are, how many have burnt, and how many of those in the main village."""
    houses = of_kind(table.terrain.values(), Kind.BUILDING)
    burnt = _burnt(houses)
    return len(houses), burnt, burnt and _burnt(main_village(table.terrain.values(), table.settings))


def _village_held(table: Table) -> Prospect | None:
    if not (sides := roles(table)):
        return None
    *_, burnt = _damage(table)
    return Prospect(sides[1], 0 if burnt else table.number(VILLAGE_POINTS), DEFENDER_SCORE, {"burnt": burnt})


@rules.forecast
def village_held(situation: Situation) -> list[Prospect]:
    prospect = _village_held(situation.table)
    return [prospect] if prospect and prospect.points else []


@rules.on(BattleEnding)
async def score_the_village(ref: Referee, _: BattleEnding) -> None:
    if prospect := _village_held(ref.table):
        award(ref, prospect)


@rules.status
def fires(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if not table.round and (sides := roles(table)):
        phrase = "village.status-deploy-near" if is_on(table, NEAR_BUILDINGS) else "village.status-deploy"
        yield Text(phrase, {"defender": sides[1], "distance": Length(table.number(REACH))})
    buildings, burnt, main = _damage(table)
    yield Text("village.status", {"burnt": burnt, "buildings": buildings, "main": main})


def _goal(table: Table, unit: Piece) -> Goal | None:
    """Attacking infantry makes for the main village, and other troops for the houses in the open."""
    sides = roles(table)
    if not sides or unit.side != sides[0] or flies(unit) or is_a(unit, Troop.ARTILLERY):
        return None
    main = main_village(table.terrain.values(), table.settings)
    enters = is_a(unit, Troop.INFANTRY)
    houses = [house for house in standing(table) if enters or house not in main]
    return nearest(unit, [Goal(ground(house)) for house in (main if enters and not _burnt(main) else houses)])


def _report(table: Table, board: Table, side: Side, offers: Sequence[Offer]) -> Decision | None:
    for offer in (offer for offer in offers if offer.kind == SetFire.kind and offer.subject):
        unit = board.pieces[str(offer.subject)]
        for answer in offer.suggestions if unit.stands and not _in_combat(board, unit.id) else ():
            if body_of(unit).touches(ground(table.terrain[answer["building"]])):
                return Decision(offer, answer)
    return None


SCENARIO = scenario("village", rules, LAYOUT, SETTINGS, objections, Aims(_goal, _report))
