"""Turns and losses as the players report them. A quiet turn is one tap."""

from collections.abc import Hashable, Iterator
from typing import ClassVar

from schiri_events.outcomes import ConditionGained, Noted, PhaseBegan, TookCasualties
from schiri_events.values import Figure, Length, Piece, PieceId, Pose, Side, Text
from schiri_projections.table import Table
from schiri_rules.exhibits import reminder
from schiri_rules.geometry.bearings import HALF_TURN, advance
from schiri_rules.kernel.hooks import TurnEnding, TurnStarted
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.picture import Exhibit
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..board.terrain import Kind
from ..happenings import Roaming
from ..mends import CONFUSION_ENDS
from ..names import Mark, Phase, Rule
from ..procedures.losses import breaking, destroy, with_losses
from ..procedures.rolling import clock_hour
from ..procedures.setup import DEPLOYS_FIRST, deployment_rule, open_battle
from ..procedures.turns import end_battle, end_turn, is_last_turn, someone_withdraws
from ..settings import CREST_DEPTH
from ..troops.pieces import confused, is_a, units_of
from ..troops.vocabulary import Troop

rules = Rulebook()

ROAMING = "roaming."
"""Followed by a piece's id, the note of how the players are to move that piece this turn."""
_LOSS_LABELS = (Text("wm.lost-one"), Text("wm.lost-two"))
_DESTROYED = Text("wm.lost-all")
_HILL = "wm.remember-hill"
_REMINDERS = {
    "wm.remember-river": {Kind.RIVER},
    "wm.remember-ford": {Kind.FORD},
    "wm.remember-bridge": {Kind.BRIDGE},
    "wm.remember-built-up": {Kind.BUILT_UP},
    "wm.remember-ramp": {Kind.RAMP},
    _HILL: {Kind.HILL},
    "wm.remember-rocks": {Kind.ROCKS},
    "wm.remember-wood": {Kind.WOOD},
    "wm.remember-field": {Kind.FIELD, Kind.MARSH},
}


class Deployed(Action, frozen=True):
    kind: ClassVar[str] = "wm.deployed"


class EndTurn(Action, frozen=True):
    kind: ClassVar[str] = "wm.end-turn"


class EndBattle(Action, frozen=True):
    kind: ClassVar[str] = "wm.end-battle"


class Lose(Action, frozen=True):
    kind: ClassVar[str] = "wm.lose"
    piece: PieceId
    stands: int

    def counted_once(self) -> Hashable:
        return self.kind, self.piece


class GeneralSlain(Action, frozen=True):
    kind: ClassVar[str] = "wm.general-slain"
    army: Side


@rules.on(TurnStarted)
async def begin_whole_turn(ref: Referee, _: TurnStarted) -> None:
    ref.record(PhaseBegan(Phase.WHOLE_TURN))


@rules.on(TurnStarted)
async def note_who_recovers(ref: Referee, turn: TurnStarted) -> None:
    """Confusion ends with a unit's own Command phase, so only that which it begins its turn with."""
    if CONFUSION_ENDS.in_force(ref.table):
        for unit in filter(confused, units_of(ref.table, turn.side)):
            ref.record(ConditionGained(unit.id, Mark.CONFUSED, until="turn"))


@rules.on(TurnEnding)
async def recover(ref: Referee, turn: TurnEnding) -> None:
    for unit in units_of(ref.table, turn.side):
        if (unit.id, Mark.CONFUSED) in ref.table.expiring:
            if ref.rule(Rule.CONFUSION, False, unit=unit.id):
                ref.record(ConditionGained(unit.id, Mark.CONFUSED))
            else:
                ref.clear(unit.id, Mark.CONFUSED)


@rules.on(Roaming)
async def note_roaming(ref: Referee, roaming: Roaming) -> None:
    ref.record(Noted(ROAMING + roaming.piece, (roaming.direction, roaming.distance), "turn"))


def roamings(table: Table) -> list[tuple[PieceId, int, int]]:
    """The neutral pieces that the players are to move this turn, with direction and distance."""
    found = []
    for note, value in table.notes.items():
        if isinstance(value, tuple) and note.startswith(ROAMING):
            direction, distance = value
            if isinstance(direction, int) and isinstance(distance, int):
                found.append((note.removeprefix(ROAMING), direction, distance))
    return found


def _directions(table: Table, side: Side) -> tuple[tuple[Text, ...], tuple[Figure, ...]]:
    """How to move the roaming pieces, in words and as arrows on the sketch.

    A direction is the hour on a clock whose 12 points away from the side's own edge.
    """
    zone = table.zone_of(side)
    turned = HALF_TURN if zone and 2 * zone.y + zone.depth > table.depth else 0
    hints, arrows = [], []
    for piece, direction, distance in roamings(table):
        if table.pieces[piece].carrier or table.pieces[piece].removed:
            continue
        start = table.pieces[piece].pose or Pose(table.width // 2, table.depth // 2)
        hour = clock_hour(direction + turned)
        hints.append(
            Text("wm.move-it", {"piece": piece, "distance": Length(distance), "hour": hour, "army": side})
        )
        arrows.append(
            Figure("arrow", (start.point, advance(start, distance, direction).point), length=distance)
        )
    return tuple(hints), tuple(arrows)


def _loss_offer(piece: Piece, aside: bool = False) -> Offer:
    partly = range(1, min(piece.models, 1 + len(_LOSS_LABELS)))
    suggestions = [{"stands": lost} for lost in (*partly, piece.models)]
    labels = (*_LOSS_LABELS[: len(partly)], _DESTROYED)
    return Offer(Lose.kind, suggestions, piece.id, labels=labels, rule=Rule.VP, aside=aside)


def _turn_offer(table: Table, side: Side) -> Offer:
    hints, arrows = _directions(table, side)
    if is_last_turn(table) or someone_withdraws(table):
        hints += (Text("wm.report-losses-first"),)
        return Offer(EndBattle.kind, [{}], hints=hints, figures=arrows, final=True)
    return Offer(EndTurn.kind, [{}], hints=hints, figures=arrows)


def _deployment_offer(table: Table) -> Offer:
    hint = Text("wm.deploy-alternately")
    if first := table.notes.get(DEPLOYS_FIRST):
        hint = Text("wm.deploy-in-turn", {"army": first, "other": opponent(table, str(first))})
    return Offer(Deployed.kind, [{}], rule=deployment_rule(table), hints=(hint,))


@rules.offers
def deployment_report(situation: Situation, side: Side) -> list[Offer]:
    return [_deployment_offer(situation.table)] if situation.table.phase == Phase.DEPLOYMENT else []


@rules.offers_in(Phase.WHOLE_TURN)
def turn_report(situation: Situation, side: Side) -> list[Offer]:
    return [_turn_offer(situation.table, side)]


@rules.asides_in(Phase.WHOLE_TURN)
def report_offers(situation: Situation, side: Side) -> Iterator[Offer]:
    """The active side reports the losses of both armies."""
    table = situation.table
    pieces = [piece for piece in table.pieces.values() if piece.side]
    yield from (_loss_offer(piece) for piece in pieces if not piece.removed)
    led = {piece.side for piece in pieces if is_a(piece, Troop.GENERAL)}
    if without_general := [{"army": army} for army in table.sides if army not in led]:
        yield Offer(GeneralSlain.kind, without_general, rule=Rule.END, final=True)


@rules.asides
def own_losses(situation: Situation, side: Side) -> list[Offer]:
    """The side that waits may report its own losses."""
    table = situation.table
    waits = table.phase == Phase.WHOLE_TURN and side != table.active
    return [_loss_offer(piece, aside=True) for piece in table.pieces_of(side) if waits]


@rules.status
def terrain_reminders(situation: Situation) -> list[Text]:
    """Keeps the rules for this table's terrain in view, since Schiri cannot see when they apply."""
    table = situation.table
    kinds = {terrain.kind for terrain in table.terrain.values()}
    return [
        Text(phrase, {"crest": Length(CREST_DEPTH.of(table))} if phrase == _HILL else {})
        for phrase, grounds in _REMINDERS.items()
        if table.round and not kinds.isdisjoint(grounds)
    ]


@rules.picture
def about_to_withdraw(situation: Situation) -> Iterator[Exhibit]:
    """An army is warned once the loss of one more unit would make it withdraw."""
    for side in situation.table.sides if with_losses(situation.table.pieces.values()) else ():
        lost, limit = breaking(situation.table, side)
        if lost and limit and limit - lost <= 2:
            phrase = "wm.status-break-half" if lost % 2 else "wm.status-break"
            yield reminder(phrase, army=side, lost=lost // 2, limit=limit // 2)


@rules.performs(Deployed)
async def deployed(ref: Referee, side: Side, action: Deployed) -> None:
    ref.rule(deployment_rule(ref.table), True, unit=ref.table.sides)
    await open_battle(ref)


@rules.performs(EndTurn)
async def finish_turn(ref: Referee, side: Side, action: EndTurn) -> None:
    await end_turn(ref)


@rules.performs(EndBattle)
async def finish_battle(ref: Referee, side: Side, action: EndBattle) -> None:
    await end_turn(ref)


@rules.performs(Lose)
async def lose(ref: Referee, side: Side, action: Lose) -> None:
    piece = ref.table.pieces[action.piece]
    if action.stands >= piece.models:
        await destroy(ref, piece.id)
    else:
        ref.record(TookCasualties(piece.id, action.stands, by=opponent(ref.table, piece.side)))


@rules.performs(GeneralSlain)
async def general_slain(ref: Referee, side: Side, action: GeneralSlain) -> None:
    await end_battle(ref, action.army)
