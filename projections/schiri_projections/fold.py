"""How each event changes the table."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from schiri_events import outcomes as out
from schiri_events import proceedings as pro
from schiri_events import reasons as why
from schiri_events.outcomes import Event
from schiri_events.values import Piece, PieceId, Scalar, Side, Span

from .table import Result, Table

ADJUSTMENT = "kernel.adjust"
"""The task that applies an adjustment, and the rule that it cites."""
AMENDMENT = "kernel.amend"
SETTING_UP = "setting-up"

E = TypeVar("E", bound=Event)
K = TypeVar("K")
V = TypeVar("V")
FOLDS: dict[type[Event], Callable[[Table, Any, int], None]] = {}


def fold(table: Table, event: Event, seq: int) -> None:
    if step := FOLDS.get(type(event)):
        step(table, event, seq)


def _folds(*kinds: type[E]) -> Callable[[Callable[[Table, E, int], None]], None]:
    return lambda step: FOLDS.update(dict.fromkeys(kinds, step))


def _without(mapping: dict[K, V], key: K) -> dict[K, V]:
    rest = mapping.copy()
    rest.pop(key, None)
    return rest


def _change(table: Table, piece: PieceId, **changes: object) -> None:
    table.put(replace(table.pieces[piece], **changes))


@_folds(pro.Created)
def _created(table: Table, event: pro.Created, seq: int) -> None:
    table.sides = tuple(dict.fromkeys(event.seats))
    table.settings, table.rules = event.settings, event.rules


@_folds(pro.RulesUpdated)
def _rules_updated(table: Table, event: pro.RulesUpdated, seq: int) -> None:
    table.rules = event.rules


@_folds(pro.SeatsChanged)
def _seats_changed(table: Table, event: pro.SeatsChanged, seq: int) -> None:
    table.sides = tuple(dict.fromkeys(event.seats))


@_folds(pro.SeatFreed)
def _seat_freed(table: Table, event: pro.SeatFreed, seq: int) -> None:
    table.armies = _without(table.armies, event.side or "")


@_folds(pro.SettingsChanged)
def _settings_changed(table: Table, event: pro.SettingsChanged, seq: int) -> None:
    table.settings = table.settings | event.settings


@_folds(pro.Decreed)
def _decreed(table: Table, event: pro.Decreed, seq: int) -> None:
    table.settings = table.settings | event.settings


@_folds(pro.Started)
def _started(table: Table, event: pro.Started, seq: int) -> None:
    table.phase, table.phase_line, table.last_input, table.acted = SETTING_UP, seq, {}, ()


@_folds(out.TableLaid)
def _table_laid(table: Table, event: out.TableLaid, seq: int) -> None:
    table.width, table.depth = event.layout.width, event.layout.depth
    table.terrain = {terrain.id: terrain for terrain in event.layout.terrain}


@_folds(out.Mustered)
def _mustered(table: Table, event: out.Mustered, seq: int) -> None:
    table.armies = table.armies | {event.side: event.army}


@_folds(out.TerrainPlaced)
def _terrain_placed(table: Table, event: out.TerrainPlaced, seq: int) -> None:
    table.terrain = table.terrain | {event.terrain.id: event.terrain}


@_folds(out.ZoneMarked)
def _zone_marked(table: Table, event: out.ZoneMarked, seq: int) -> None:
    table.zones = table.zones | {event.zone.id: event.zone}


@_folds(out.Entered)
def _entered(table: Table, event: out.Entered, seq: int) -> None:
    table.put(event.piece)


@_folds(out.Deployed)
def _deployed(table: Table, event: out.Deployed, seq: int) -> None:
    _change(table, event.piece, pose=event.pose, stands=event.stands, removed=None)


@_folds(out.Moved)
def _moved(table: Table, event: out.Moved, seq: int) -> None:
    table.put(replace(table.pieces[event.piece], pose=event.path[-1], stands=event.stands))


@_folds(out.Reformed)
def _reformed(table: Table, event: out.Reformed, seq: int) -> None:
    _change(table, event.piece, files=event.files, guests=event.guests)


@_folds(out.TookCasualties)
def _took_casualties(table: Table, event: out.TookCasualties, seq: int) -> None:
    piece = table.pieces[event.piece]
    models = piece.models - event.lost
    stands = event.stands or piece.stands[:models]
    _change(table, piece.id, models=models, wounds=event.wounds, stands=stands)


def _set_condition(table: Table, piece: PieceId, condition: str, value: Scalar | None) -> None:
    bearer = table.pieces.get(piece) or table.terrain[piece]
    held = bearer.conditions
    conditions = _without(held, condition) if value is None else held | {condition: value}
    if type(bearer) is Piece:
        table.put(replace(bearer, conditions=conditions))
    else:
        table.terrain = table.terrain | {piece: replace(table.terrain[piece], conditions=conditions)}


def _set_expiry(table: Table, piece: PieceId | None, name: str, until: Span | None) -> None:
    if until:
        table.expiring[piece, name] = until
    else:
        table.expiring.pop((piece, name), None)


def _expire(table: Table, *spans: Span) -> None:
    if not table.expiring:
        return
    for piece, name in [mark for mark, span in table.expiring.items() if span in spans]:
        del table.expiring[piece, name]
        if piece is None:
            table.notes = _without(table.notes, name)
        else:
            _set_condition(table, piece, name, None)


@_folds(out.ConditionGained)
def _condition_gained(table: Table, event: out.ConditionGained, seq: int) -> None:
    _set_condition(table, event.piece, event.condition, event.value)
    _set_expiry(table, event.piece, event.condition, event.until)


@_folds(out.ConditionLost)
def _condition_lost(table: Table, event: out.ConditionLost, seq: int) -> None:
    _set_condition(table, event.piece, event.condition, None)
    _set_expiry(table, event.piece, event.condition, None)


@_folds(out.PickedUp)
def _picked_up(table: Table, event: out.PickedUp, seq: int) -> None:
    _change(table, event.piece, carrier=event.carrier, pose=None, stands=())


@_folds(out.Dropped)
def _dropped(table: Table, event: out.Dropped, seq: int) -> None:
    _change(table, event.piece, carrier=None, pose=event.pose)


@_folds(out.Engaged)
def _engaged(table: Table, event: out.Engaged, seq: int) -> None:
    for one, other in (event.piece, event.other), (event.other, event.piece):
        if other not in table.pieces[one].engaged:
            _change(table, one, engaged=(*table.pieces[one].engaged, other))


def _disengage(table: Table, piece: PieceId, others: tuple[PieceId, ...]) -> None:
    for other in others:
        for one, gone in (piece, other), (other, piece):
            _change(table, one, engaged=tuple(foe for foe in table.pieces[one].engaged if foe != gone))


@_folds(out.Disengaged)
def _disengaged(table: Table, event: out.Disengaged, seq: int) -> None:
    _disengage(table, event.piece, (event.other,) if event.other else table.pieces[event.piece].engaged)


@_folds(out.Transformed)
def _transformed(table: Table, event: out.Transformed, seq: int) -> None:
    _change(table, event.piece, kind=event.kind, side=event.side, profile=event.profile)


@_folds(out.Removed)
def _removed(table: Table, event: out.Removed, seq: int) -> None:
    _disengage(table, event.piece, table.pieces[event.piece].engaged)
    _change(table, event.piece, removed=event.cause, pose=None, stands=(), carrier=None)


@_folds(out.Counted)
def _counted(table: Table, event: out.Counted, seq: int) -> None:
    table.counters = table.counters | {event.counter: table.count(event.counter) + event.by}


@_folds(out.Noted)
def _noted(table: Table, event: out.Noted, seq: int) -> None:
    struck = event.value is None
    table.notes = _without(table.notes, event.note) if struck else table.notes | {event.note: event.value}
    _set_expiry(table, None, event.note, event.until)


@_folds(out.OrderSet)
def _order_set(table: Table, event: out.OrderSet, seq: int) -> None:
    table.order = event.order


@_folds(out.TurnBegan)
def _turn_began(table: Table, event: out.TurnBegan, seq: int) -> None:
    if event.round != table.round:
        _expire(table, "round")
    _expire(table, "phase", "turn")
    table.round, table.active, table.phase_line, table.rolls = event.round, event.side, seq, {}
    table.turn, table.acted = table.turn + 1, ()


@_folds(out.PhaseBegan)
def _phase_began(table: Table, event: out.PhaseBegan, seq: int) -> None:
    _expire(table, "phase")
    table.phase, table.phase_line, table.active = event.phase, seq, event.side or table.active


@_folds(out.Queued)
def _queued(table: Table, event: out.Queued, seq: int) -> None:
    table.queue = (*table.queue, event)


@_folds(out.Scored)
def _scored(table: Table, event: out.Scored, seq: int) -> None:
    table.scores = (*table.scores, event)


@_folds(out.Forecast)
def _forecast(table: Table, event: out.Forecast, seq: int) -> None:
    table.forecasts = (*table.forecasts, event)


@_folds(out.Withdrew)
def _withdrew(table: Table, event: out.Withdrew, seq: int) -> None:
    if event.side not in table.out:
        table.out = (*table.out, event.side)


def _places(table: Table, winners: tuple[Side, ...]) -> tuple[tuple[Side, ...], ...]:
    """Where the scenario names none: the winners, then the others by their points, then those who left."""
    others = table.ranking(side for side in table.in_play() if side not in winners)
    if not winners and others and len(others[0]) == 1:
        others = (tuple(table.in_play()),)
    return tuple(filter(None, (winners, *others, tuple(side for side in table.out if side not in winners))))


@_folds(out.Ended)
def _ended(table: Table, event: out.Ended, seq: int) -> None:
    table.result, table.awaiting = (
        Result(event.rule, event.winners, event.ruling, places=event.places or _places(table, event.winners)),
        (),
    )


@_folds(pro.Amended)
def _amended(table: Table, event: pro.Amended, seq: int) -> None:
    if result := table.result:
        verdict = event.verdict
        winners = result.winners if verdict.winners is None else verdict.winners
        was_on_points = result.places == _places(table, result.winners)
        table.scores += tuple(out.Scored(side, n, AMENDMENT, seq) for side, n in verdict.points.items())
        if was_on_points or not winners:
            places = _places(table, winners)
        else:
            places = winners, *filter(None, (tuple(s for s in p if s not in winners) for p in result.places))
        table.result = replace(result, winners=winners, amendments=(*result.amendments, seq), places=places)


@_folds(why.Acted, why.Answered)
def _input(table: Table, event: why.Input, seq: int) -> None:
    if type(event) is why.Acted:
        table.action, table.acted = seq, (*table.acted, event)
    elif table.awaiting:
        table.awaiting = tuple(side for side in table.awaiting if side != event.side)
    if event.seat is not None:
        latest = seq, table.action
        table.last_input = table.last_input | {event.seat: latest, event.by or event.seat: latest}


@_folds(why.Began)
def _began(table: Table, event: why.Began, seq: int) -> None:
    table.action = seq
    if event.task == ADJUSTMENT:
        table.adjustments = _without(table.adjustments, int(event.subject))
    elif table.queue and table.queue[0] == out.Queued(event.task, event.subject):
        table.queue = table.queue[1:]


@_folds(why.Asked)
def _asked(table: Table, event: why.Asked, seq: int) -> None:
    table.question, table.awaiting = seq, event.sides


@_folds(pro.ActionEnded)
def _action_ended(table: Table, event: pro.ActionEnded, seq: int) -> None:
    table.awaiting, table.phase_line = (), seq


@_folds(why.Rolled)
def _rolled(table: Table, event: why.Rolled, seq: int) -> None:
    if event.motion is None:
        table.rolls[event.rule, event.subject] = event.occurrence + 1
    if event.adjustment is not None:
        table.adjustments = _without(table.adjustments, event.adjustment)


@_folds(pro.Adjusted)
def _adjusted(table: Table, event: pro.Adjusted, seq: int) -> None:
    table.adjustments = table.adjustments | {seq: event}


@_folds(pro.Sealed)
def _sealed(table: Table, event: pro.Sealed, seq: int) -> None:
    table.sealed = table.sealed | {seq: event.topic}
    if event.id is not None:
        table.awaiting = tuple(side for side in table.awaiting if side != event.side)


@_folds(pro.Revealed)
def _revealed(table: Table, event: pro.Revealed, seq: int) -> None:
    table.sealed = _without(table.sealed, event.of)
