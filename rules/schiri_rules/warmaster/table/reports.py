"""Turns and losses as the players report them. A quiet turn is one tap."""

from functools import lru_cache
from typing import ClassVar

from schiri_events.outcomes import Noted, PhaseBegan, TookCasualties
from schiri_events.values import Figure, Length, PieceId, Pose, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, advance
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..board.terrain import Kind
from ..happenings import Roaming, TurnStarted
from ..memory import lasting
from ..names import Phase, Rule
from ..procedures.losses import destroy
from ..procedures.rolling import clock_hour
from ..procedures.setup import DEPLOYS_FIRST, deployment_rule, open_battle
from ..procedures.turns import end_battle, end_turn, is_last_turn, someone_withdraws
from ..settings import CREST_DEPTH
from ..troops.vocabulary import Troop

rules = Rulebook()

ROAMING = "roaming."
"""With a piece's id: the direction and the distance in which the players are to move it this turn."""
_LOSS_LABELS = (Text("wm.lost-one"), Text("wm.lost-two"))
_DESTROYED = Text("wm.lost-all")
_GENERAL = Troop.GENERAL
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


class GeneralSlain(Action, frozen=True):
    kind: ClassVar[str] = "wm.general-slain"
    army: Side


_END_TURN = Offer(EndTurn.kind, [{}])


@rules.on(TurnStarted)
async def begin_whole_turn(ref: Referee, _: TurnStarted) -> None:
    ref.record(PhaseBegan(Phase.WHOLE_TURN))


@rules.on(Roaming)
async def note_roaming(ref: Referee, roaming: Roaming) -> None:
    ref.record(Noted(ROAMING + roaming.piece, (roaming.direction, roaming.distance), "turn"))


def roamings(table: Table) -> list[tuple[PieceId, int, int]]:
    found = []
    for note, value in table.notes.items():
        if isinstance(value, tuple) and note.startswith(ROAMING):
            direction, distance = value
            if isinstance(direction, int) and isinstance(distance, int):
                found.append((note.removeprefix(ROAMING), direction, distance))
    return found


def _directions(table: Table, side: Side) -> tuple[tuple[Text, ...], tuple[Figure, ...]]:
    """As the hour on a clock whose 12 points away from the side's own edge, and as arrows on the sketch."""
    if not (roaming := roamings(table)):
        return (), ()
    zone = table.zone_of(side)
    turned = HALF_TURN if zone and 2 * zone.y + zone.depth > table.depth else 0
    hints, arrows = [], []
    for piece, direction, distance in roaming:
        start = table.pieces[piece].pose or Pose(table.width // 2, table.depth // 2)
        hour = clock_hour(direction + turned)
        hints.append(
            Text("wm.move-it", {"piece": piece, "distance": Length(distance), "hour": hour, "army": side})
        )
        arrows.append(
            Figure("arrow", (start.point, advance(start, distance, direction).point), length=distance)
        )
    return tuple(hints), tuple(arrows)


@lru_cache(maxsize=4096)
def _loss_offer(piece: PieceId, stands: int, aside: bool) -> Offer:
    partly = range(1, min(stands, 1 + len(_LOSS_LABELS)))
    suggestions = [{"stands": lost} for lost in (*partly, stands)]
    labels = (*_LOSS_LABELS[: len(partly)], _DESTROYED)
    return Offer(Lose.kind, suggestions, piece, labels=labels, rule=Rule.VP, aside=aside)


@lasting
def _own_losses(table: Table, side: Side) -> list[Offer]:
    """What the side that waits may report."""
    return [_loss_offer(piece.id, piece.models, True) for piece in table.pieces_of(side)]


@lasting
def _any_losses(table: Table) -> list[Offer]:
    """What the active side may report."""
    offers, unnamed = [], dict.fromkeys(table.sides)
    for piece in table.pieces.values():
        if piece.side:
            if not piece.removed:
                offers.append(_loss_offer(piece.id, piece.models, False))
            if piece.profile.troop == _GENERAL:
                unnamed.pop(piece.side, None)
    if unnamed:
        offers.append(Offer(GeneralSlain.kind, [{"army": army} for army in unnamed], rule=Rule.END))
    return offers


def _turn_offer(table: Table, side: Side) -> Offer:
    hints, arrows = _directions(table, side)
    if is_last_turn(table) or someone_withdraws(table):
        return Offer(EndBattle.kind, [{}], hints=(*hints, Text("wm.report-losses-first")), figures=arrows)
    return Offer(EndTurn.kind, [{}], hints=hints, figures=arrows) if hints else _END_TURN


def _deployment_offer(table: Table) -> Offer:
    hint = Text("wm.deploy-alternately")
    if first := table.notes.get(DEPLOYS_FIRST):
        hint = Text("wm.deploy-in-turn", {"army": first, "other": opponent(table, str(first))})
    return Offer(Deployed.kind, [{}], rule=deployment_rule(table), hints=(hint,))


@rules.offers
def report_offers(situation: Situation, side: Side) -> list[Offer]:
    table = situation.table
    if table.phase != Phase.WHOLE_TURN:
        return [_deployment_offer(table)] if table.phase == Phase.DEPLOYMENT else []
    if side != table.active:
        return _own_losses(table, side)
    return [_turn_offer(table, side), *_any_losses(table)]


@lasting
def _reminders(table: Table) -> list[Text]:
    kinds = {terrain.kind for terrain in table.terrain.values()}
    crest = Length(table.number(CREST_DEPTH))
    return [
        Text(phrase, {"crest": crest} if phrase == _HILL else {})
        for phrase, grounds in _REMINDERS.items()
        if not kinds.isdisjoint(grounds)
    ]


@rules.status
def terrain_reminders(situation: Situation) -> list[Text]:
    """Schiri cannot see when the ground's rules apply, so those of the ground on this table stay in view."""
    return _reminders(situation.table) if situation.table.round else []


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
