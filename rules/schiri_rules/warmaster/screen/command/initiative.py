"""What units do on their own before orders are given: charge, evade, and fly home."""

from collections.abc import Iterator
from math import dist
from typing import ClassVar

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained
from schiri_events.values import CM, Answer, Length, Piece, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry import measure, shapes
from schiri_rules.geometry.bearings import bearing
from schiri_rules.geometry.nearby import close_to
from schiri_rules.geometry.shapes import footprint
from schiri_rules.kernel.forms import Choice, Number
from schiri_rules.kernel.hooks import Moving
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.board import Body, board_of, body_of, checked_at_once, near
from ...board.contact import Approach, approach
from ...board.formations import Formation, centre_of, shapes_of
from ...board.routes import Move, Mover
from ...board.sight import nearest_visible
from ...board.sliding import bumps, slid
from ...board.terrain import Gait
from ...names import Mark, Rule
from ...procedures.moving import arrow, confuse, march, straight
from ...procedures.rolling import roll_total
from ...troops.pieces import characters_of, confused, flies, full_pace, has, is_a, units_of
from ...troops.vocabulary import Trait, Troop
from ..movement.steering import Plan, carry_out, charger, plan_charge, stops_for
from .chain_of_command import orders_given

rules = Rulebook()

INITIATIVE_RANGE = 20 * CM
EVADE_AT_LEAST = 1 * CM
EVADE_CLEAR = 5 * CM
HOME_RANGE = 20 * CM
HOME_STEP = 10 * CM


class ChargeOnInitiative(Action, frozen=True):
    kind: ClassVar[str] = "wm.initiative-charge"
    piece: PieceId
    formation: str = Formation.KEEP


class Evade(Action, frozen=True):
    kind: ClassVar[str] = "wm.evade-enemy"
    piece: PieceId
    distance: int


class Home(Action, frozen=True):
    kind: ClassVar[str] = "wm.home"
    piece: PieceId
    character: PieceId


def provoker(table: Table, unit: Piece) -> Body:
    """The enemy to which a unit reacts on its initiative: the nearest that it sees within 20 cm."""
    foe = nearest_visible(board_of(table), body_of(unit), INITIATIVE_RANGE)
    if foe is None:
        raise Refusal(Rule.INITIATIVE)
    return foe


def _gait(unit: Piece) -> Gait:
    return Gait.FORCED if has(unit, Trait.SLAYER) else Gait.INITIATIVE


def _approach(situation: Situation, unit: Piece, foe: Body) -> Approach:
    if is_a(unit, Troop.ARTILLERY):
        raise Refusal(Rule.INITIATIVE)
    return approach(charger(situation, unit, _gait(unit)), foe)


def _charging(situation: Situation, unit: Piece, foe: Body, formation: str) -> Plan:
    return plan_charge(_approach(situation, unit, foe), formation == Formation.WRAP)


class _Evasion:
    """A unit's way straight back from an enemy. It may pass through friends that are not in combat."""

    def __init__(self, situation: Situation, unit: Piece, foe: Body) -> None:
        if flies(unit) or has(unit, Trait.SLAYER):
            raise Refusal(Rule.FLYER if flies(unit) else Rule.SLAYER)
        situation.require(Moving(unit.id))
        table, board, body = situation.table, board_of(situation.table), body_of(unit)
        self.unit, self.direction = unit, bearing(*measure.nearest_points(foe.shape, body.shape))
        nearby = board.bodies.near(body.shape, full_pace(unit) + EVADE_CLEAR + CM)
        self.dangers = [b for b in nearby if b.side != unit.side or table.pieces[b.id].engaged]
        self.met = bumps(board, unit, self.direction, full_pace(unit), Gait.INITIATIVE)
        self.wall = next((bump for bump in self.met if not bump.unit or bump.unit in self.dangers), None)
        self.room = int(self.wall.distance) if self.wall else full_pace(unit)
        self.mover = Mover(
            table, board, unit, Gait.INITIATIVE, self.room, stops=stops_for(situation, unit), rule=Rule.EVADE
        )

    def by(self, distance: int) -> Move:
        unit = self.unit
        if self.wall and self.wall.ground and distance > self.room:
            raise Refusal(self.wall.rule, "wm.barred-ground", unit=unit.id, ground=self.wall.ground)
        if not EVADE_AT_LEAST <= distance <= self.room:
            raise Refusal(Rule.EVADE)
        stands = slid(unit.stands, self.direction, distance)
        self.mover.check_places(stands)
        move, parts = straight(unit, stands), shapes_of(stands, unit.profile.base)
        for stop in filter(None, map(self.mover.stop_on, unit.stands, move.trails)):
            raise Refusal(stop.rule, "wm.stops-at", unit=unit.id, other=stop.id)
        for danger in close_to(self.dangers, shapes.stands(stands, unit.profile.base), EVADE_CLEAR):
            if any(danger.is_within(part, EVADE_CLEAR - 1) for part in parts):
                raise Refusal(Rule.EVADE, "wm.evade-too-near", unit=unit.id, other=danger.id)
        return move._replace(length=distance, allowance=full_pace(unit))

    def _allows(self, distance: int) -> bool:
        try:
            self.by(distance)
        except Refusal:
            return False
        return True

    def extremes(self) -> list[int]:
        """The longest and the shortest evade, in whole centimetres."""
        steps = range(EVADE_AT_LEAST, self.room + 1, CM)
        longest = next(filter(self._allows, reversed(steps)), None)
        if longest is None:
            self.by(min(full_pace(self.unit), self.room + CM))
            raise Refusal(Rule.EVADE)
        return list(dict.fromkeys((longest, next(filter(self._allows, steps)))))

    def passes(self, distance: int) -> list[PieceId]:
        return list(
            dict.fromkeys(bump.unit.id for bump in self.met if bump.unit and bump.distance < distance)
        )


def _can_wrap(closing: Approach, plain: Plan) -> bool:
    if not plain.charge or not plain.charge.spare:
        return False
    try:
        wrapped = plan_charge(closing, True)
    except Refusal:
        return False
    return wrapped.charge is not None and wrapped != plain


def _offers_against(situation: Situation, unit: Piece, foe: Body) -> Iterator[Offer | Barred]:
    args = {"target": foe.id}
    try:
        closing = _approach(situation, unit, foe)
        plan = plan_charge(closing, False)
    except Refusal as refusal:
        yield Barred(ChargeOnInitiative.kind, refusal.rule, unit.id, dict(args))
    else:
        spare = _can_wrap(closing, plan)
        suggestions: list[Answer] = [{}, *([{"formation": Formation.WRAP.value}] if spare else [])]
        labels = (Text(ChargeOnInitiative.kind, dict(args)), Text("wm.charge-and-wrap"))[: len(suggestions)]
        offer = Offer(ChargeOnInitiative.kind, suggestions, unit.id, (), dict(args), labels, Rule.INITIATIVE)
        is_bound = has(unit, Trait.SLAYER)
        yield replace(offer, hints=(Text("wm.must-charge", {"unit": unit.id}),)) if is_bound else offer
    try:
        distances = _Evasion(situation, unit, foe).extremes()
    except Refusal as refusal:
        yield Barred(Evade.kind, refusal.rule, unit.id, dict(args))
    else:
        field = Number("distance", EVADE_AT_LEAST, full_pace(unit), length=True, default=distances[0])
        labels = tuple(Text("wm.evade-by", {"distance": Length(distance)}) for distance in distances)
        suggestions = [{"distance": distance} for distance in distances]
        yield Offer(Evade.kind, suggestions, unit.id, (field,), dict(args), labels, Rule.EVADE)


def _unchecked_offers(unit: Piece) -> Iterator[Offer]:
    formation = Choice("formation", (Formation.KEEP, Formation.WRAP), optional=True, default=Formation.KEEP)
    distance = Number("distance", EVADE_AT_LEAST, full_pace(unit), length=True, default=full_pace(unit))
    for kind, field, rule in (
        (ChargeOnInitiative.kind, formation, Rule.INITIATIVE),
        (Evade.kind, distance, Rule.EVADE),
    ):
        yield Offer(
            kind, [], unit.id, (field,), {"target": "enemy"}, rule=rule, hints=(Text("wm.not-checked"),)
        )


def initiative_offers(situation: Situation, side: Side) -> list[Offer | Barred]:
    entries: list[Offer | Barred] = []
    table, board = situation.table, board_of(situation.table)
    free = [unit for unit in units_of(table, side) if not unit.engaged and Mark.HALTED not in unit.conditions]
    close = [unit for unit in free if board.threatened(board.by_id[unit.id], INITIATIVE_RANGE)]
    for place, unit in enumerate(close):
        if place >= checked_at_once(table) and not has(unit, Trait.SLAYER):
            entries += () if confused(unit) else _unchecked_offers(unit)
            continue
        if not (foe := nearest_visible(board, body_of(unit), INITIATIVE_RANGE)):
            continue
        if confused(unit):
            entries.append(Barred(ChargeOnInitiative.kind, Rule.CONFUSION, unit.id, {"target": foe.id}))
        else:
            entries += _offers_against(situation, unit, foe)
    return entries


def _take_initiative(ref: Referee, unit: Piece, foe: Body, deed: str) -> bool:
    figure = measure.gap_figure(body_of(unit).shape, foe.shape)
    ref.record(ConditionGained(unit.id, Mark.HALTED, Rule.INITIATIVE, "turn"))
    distance = Length(figure.length or 0)
    return ref.rule(
        Rule.INITIATIVE, True, figures=(figure,), unit=unit.id, target=foe.id, deed=deed, distance=distance
    )


@rules.performs(ChargeOnInitiative)
async def charge_on_initiative(ref: Referee, side: Side, action: ChargeOnInitiative) -> None:
    unit = ref.table.pieces[action.piece]
    foe = provoker(ref.table, unit)
    plan = _charging(ref, unit, foe, action.formation)
    if has(unit, Trait.SLAYER):
        ref.rule(Rule.SLAYER, True, unit=unit.id, deed="must-charge")
    if _take_initiative(ref, unit, foe, "charge"):
        await carry_out(ref, plan, _gait(unit))


@rules.performs(Evade)
async def evade(ref: Referee, side: Side, action: Evade) -> None:
    unit = ref.table.pieces[action.piece]
    foe = provoker(ref.table, unit)
    evasion = _Evasion(ref, unit, foe)
    move = evasion.by(action.distance)
    figures = (arrow(unit, move),)
    if _take_initiative(ref, unit, foe, "evade") and ref.rule(
        Rule.EVADE, True, figures=figures, unit=unit.id, target=foe.id, distance=Length(move.length)
    ):
        await march(ref, move, Gait.INITIATIVE, Rule.EVADE)
        for friend in evasion.passes(move.length):
            if ref.rule(Rule.CONFUSION, True, unit=friend, cause=Rule.EVADE):
                confuse(ref, friend)


def _shown(unit: Piece, move: Move, answer: Answer, hints: tuple[Text, ...] = ()) -> Preview:
    ghost = Ghost(unit.id, centre_of(move.stands), move.stands)
    return Preview(answer, (ghost,), (arrow(unit, move),), move.length, move.allowance, hints)


@rules.previews(ChargeOnInitiative)
def preview_initiative(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    unit = situation.table.pieces[str(piece)]
    try:
        closing = _approach(situation, unit, provoker(situation.table, unit))
        plan = plan_charge(closing, False)
        wraps = draft.answer.get("formation") == Formation.WRAP and _can_wrap(closing, plan)
    except Refusal as refusal:
        return Preview(hints=(refusal.text,), rule=refusal.rule)
    plan = plan_charge(closing, True) if wraps else plan
    hints = [Text("wm.on-initiative")]
    if plan.charge:
        hints.append(Text("wm.will-charge", {"target": plan.charge.target, "edge": plan.charge.edge}))
    shown = _shown(unit, plan.moves[0], {"formation": Formation.WRAP.value} if wraps else {}, tuple(hints))
    return replace(shown, title=Text("wm.free-charge"))


@rules.previews(Evade)
def preview_evasion(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    unit, wanted = situation.table.pieces[str(piece)], draft.answer.get("distance")
    try:
        evasion = _Evasion(situation, unit, provoker(situation.table, unit))
        distance = wanted if isinstance(wanted, int) else evasion.extremes()[0]
        return _shown(unit, evasion.by(distance), {"distance": distance})
    except Refusal as refusal:
        return Preview(hints=(refusal.text,), rule=refusal.rule)


def is_open(table: Table, side: Side) -> bool:
    """Whether initiative may still be used: the first order, homing or character's move ends it."""
    marks = {mark for piece in table.pieces_of(side) for mark in piece.conditions}
    return not (Mark.HOMED in marks or Mark.MOVED in marks or orders_given(table))


def free_charge(situation: Situation, unit: Piece, formation: str) -> tuple[PieceId, Preview] | None:
    """The enemy that a unit could charge on its initiative now, and how that would look."""
    table, side = situation.table, owner(unit)
    if is_open(table, side) and not situation.forbidden(ChargeOnInitiative(unit.id)):
        shown = preview_initiative(situation, side, unit.id, Draft({"formation": formation}))
        if shown.answer is not None:
            return provoker(table, unit).id, shown
    return None


def homing_offers(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    """Flyers that are more than 20 cm from every character may fly back towards one."""
    for unit in filter(flies, units_of(situation.table, side)):
        if unit.engaged or unit.conditions.keys() & {Mark.HOMED, Mark.HALTED}:
            continue
        heroes = [hero for hero in characters_of(situation.table, side) if hero.pose]
        if not heroes or any(near(footprint(hero), body_of(unit).shape, HOME_RANGE) for hero in heroes):
            continue
        if ban := situation.forbidden(Moving(unit.id)):
            yield Barred(Home.kind, ban, unit.id)
        else:
            yield Offer(Home.kind, [{"character": hero.id} for hero in heroes], unit.id, rule=Rule.FLYER)


@rules.performs(Home)
async def home(ref: Referee, side: Side, action: Home) -> None:
    ref.require(Moving(action.piece))
    unit, hero = ref.table.pieces[action.piece], footprint(ref.table.pieces[action.character])
    centre = body_of(unit).shape.centre
    rolled = await roll_total(ref, 1, Rule.FLYER, unit) * HOME_STEP
    ref.record(ConditionGained(unit.id, Mark.HOMED, until="turn"))
    mover = Mover(ref.table, board_of(ref.table), unit, Gait.ORDERED, rolled + 1)
    for distance in range(min(rolled, round(dist(centre, hero.centre))), -1, -CM):
        try:
            move = mover.move_to(slid(unit.stands, bearing(centre, hero.centre), distance))
        except Refusal:
            continue
        figures = (arrow(unit, move),)
        if ref.rule(Rule.FLYER, "homes", figures=figures, unit=unit.id, distance=Length(distance)) == "homes":
            await march(ref, move, Gait.ORDERED, Rule.FLYER)
        return
