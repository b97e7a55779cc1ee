"""Reports of what has become of a model, and how a scenario adds reports of its own."""

from collections.abc import Callable, Hashable, Iterator

from msgspec.structs import replace

from schiri_events.outcomes import ConditionLost
from schiri_events.values import Piece, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Barred, Offer, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Lister, Rulebook, Situation

from ..mends import SINGLE_WOUNDS
from ..names import DEAD, LEFT, Phase, Rule, State
from ..procedures import secrets, turns
from ..procedures.harm import set_wounds, take_out
from ..procedures.rolling import with_known_stats
from ..troops.troopers import has, has_structure, is_conscious, is_marker, troopers, wounds_left
from ..troops.vocabulary import Stat, Trait
from .doubts import anyone_could, cannot_move

rules = Rulebook()

RECOVERED, WOUNDED = "recovered", "wounded"
_LABELS = {state: Text(f"word.{state}") for state in (State.UNCONSCIOUS, DEAD, WOUNDED, RECOVERED, LEFT)}


class Report(Action, frozen=True):
    kind = "inf.report"
    piece: PieceId
    state: str

    def counted_once(self) -> Hashable | None:
        return (self.kind, self.piece) if self.state in (WOUNDED, State.UNCONSCIOUS) else None


class Reveal(Action, frozen=True):
    kind = "inf.reveal"
    piece: PieceId


def piece_labels(pieces: tuple[PieceId, ...]) -> tuple[Text, ...]:
    """For buttons that send a report at once, and so must not read like a list to pick from."""
    return tuple(Text("inf.report-on", {"piece": piece}) for piece in pieces)


def is_playing(table: Table) -> bool:
    return table.phase == Phase.ORDERS


def both_sides_report(book: Rulebook) -> Callable[[Lister], Lister]:
    """Registers a lister of reports. They are part of the active side's play, and asides for the other."""

    def register(lister: Lister) -> Lister:
        @book.asides
        def while_waiting(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
            if is_playing(situation.table) and side != situation.table.active:
                for entry in lister(situation, side):
                    yield replace(entry, aside=True) if isinstance(entry, Offer) else entry

        return book.asides_in(Phase.ORDERS)(lister)

    return register


def _next_states(table: Table, model: Piece) -> list[str]:
    if not is_conscious(model):
        return [DEAD, RECOVERED]
    retreats = model.side == table.active and turns.RETREATING in table.notes
    wounded = [WOUNDED] if SINGLE_WOUNDS.in_force(table) else []
    return [State.UNCONSCIOUS.value, DEAD, *wounded, *([LEFT] if retreats else [])]


@both_sides_report(rules)
def reports(situation: Situation, side: Side) -> Iterator[Offer]:
    """The active side may report on every model, and the other side on its own."""
    table = situation.table
    for piece in troopers(table, None if side == table.active else side):
        if not is_marker(piece):
            states = _next_states(table, piece)
            labels = tuple(map(_LABELS.__getitem__, states))
            yield Offer(Report.kind, [{"state": state} for state in states], piece.id, labels=labels)
        elif piece.side == side:
            yield Offer(Reveal.kind, [{}], piece.id, rule=Rule.CAMOUFLAGE, private=True, final=True)


@rules.doubts(Report)
def doubt_the_state(situation: Situation, side: Side, report: Report) -> Iterator[Refusal]:
    table, model = situation.table, situation.table.pieces[report.piece]
    if report.state == LEFT:
        yield from cannot_move(situation, model.id)
    elif report.state == RECOVERED:
        rule, skill = (Rule.ENGINEER, Trait.ENGINEER) if has_structure(model) else (Rule.DOCTOR, Trait.DOCTOR)
        if model.side != table.active:
            yield Refusal(rule, "inf.doubt.not-its-turn", piece=model.id)
        elif not (model.profile.left_to_players or anyone_could(table, model.side, lambda p: has(p, skill))):
            yield Refusal(rule, "inf.doubt.no-helper", piece=model.id)


@rules.performs(Report)
async def report(ref: Referee, side: Side, action: Report) -> None:
    if action.state == LEFT:
        if ref.rule(Rule.RETREAT, "gone", piece=action.piece):
            await take_out(ref, action.piece, LEFT)
    elif action.state == WOUNDED:
        model = await with_known_stats(ref, action.piece, Stat.W)
        await set_wounds(ref, model.id, wounds_left(model) - 1)
    elif action.state == RECOVERED:
        await set_wounds(ref, action.piece, 1)
        ref.record(ConditionLost(action.piece, State.PRONE))
    else:
        await set_wounds(ref, action.piece, -1 if action.state == DEAD else 0, viral=True)


@rules.performs(Reveal)
async def reveal(ref: Referee, side: Side, action: Reveal) -> None:
    secrets.unmask(ref, action.piece)
