"""Turns, rounds, and the end of the battle."""

from collections.abc import Iterator

from schiri_events.values import Piece, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import GameClosed, GameEnding, RoundEnded, SideLeft, TurnEnding, TurnStarted
from schiri_rules.kernel.offers import Offer, Prospect
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation

from .. import settings as setting
from ..happenings import Duration
from ..names import UNIT, Rule
from ..troops.pieces import has
from ..troops.vocabulary import Trait
from .losses import award, breaking, is_destroyed, owed_for, settle, slain_generals, with_losses

rules = Rulebook()


async def begin_turn(ref: Referee, number: int, side: Side) -> None:
    ref.begin_turn(number, side)
    await ref.announce(TurnStarted(side, opens_round=side == ref.table.order[0]))


def is_last_turn(table: Table) -> bool:
    return table.order[-1:] == (table.active,) and table.is_last_round(setting.ROUNDS.of(table))


def ending(kind: str, table: Table) -> Offer:
    """The offer to end a phase. In the last turn it has to be confirmed, and says why."""
    is_last = is_last_turn(table)
    return Offer(kind, [{}], hints=(Text("wm.last-turn"),) if is_last else (), final=is_last)


def witness(table: Table) -> Side:
    """The side that is asked how things stand when the battle ends."""
    return next((side for side in table.in_play() if side == table.active), table.in_play()[0])


def someone_withdraws(table: Table) -> bool:
    """Whether an army has reached its break point, or lost its general."""
    if not with_losses(table.pieces.values()):
        return False
    losses = (breaking(table, side) for side in table.sides)
    return any(0 < limit <= lost for lost, limit in losses) or bool(slain_generals(table))


async def end_turn(ref: Referee) -> None:
    table = ref.table
    first, second = table.order
    closes_round = table.active != first
    await ref.announce(TurnEnding(second if closes_round else first, closes_round))
    if closes_round:
        await ref.announce(RoundEnded(table.round))
    if someone_withdraws(table):
        await end_battle(ref)
    elif not closes_round:
        await begin_turn(ref, table.round, second)
    elif is_last_turn(table) and ref.rule(ref.consult(Duration(Rule.TURN)).rule, True, round=table.round):
        await end_battle(ref)
    else:
        await begin_turn(ref, table.round + 1, first)


def _withdrawals(ref: Referee) -> list[Side]:
    """Rules on each army that withdraws, and returns their sides."""
    withdrawn, leaderless = [], slain_generals(ref.table)
    for side in ref.table.sides:
        lost, limit = breaking(ref.table, side)
        if side in leaderless:
            ref.rule(Rule.END, "general-slain", army=side)
            withdrawn.append(side)
        elif 0 < limit <= lost:
            dead = sum(
                p.side == side and p.kind == UNIT and is_destroyed(p) for p in ref.table.pieces.values()
            )
            if ref.rule(
                Rule.BREAK, True, army=side, destroyed=dead, remnants=lost - 2 * dead, limit=limit // 2
            ):
                withdrawn.append(side)
    return withdrawn


async def end_battle(ref: Referee, withdrawing: Side | None = None) -> None:
    """Scores the battle and ends the game. `withdrawing` has lost a general whom its list does not name."""
    table = ref.table
    withdrawn = _withdrawals(ref)
    if withdrawing:
        ref.rule(Rule.END, "general-slain", army=withdrawing)
        withdrawn.append(withdrawing)
    for piece in [p for p in table.pieces.values() if p.side]:
        settle(ref, piece.id)
    if table.round:
        await ref.announce(GameEnding())
    for side in table.out:
        award(ref, Prospect(side, -table.total(side), Rule.CONCESSION))
    winners = table.leader()
    if winners and not table.out and winners[0] in withdrawn:
        ref.rule(Rule.END, "only-draws", army=winners[0])
        winners = ()
    ref.end(Rule.END, winners)


@rules.on(SideLeft, GameClosed)
async def stop_early(ref: Referee, _: object) -> None:
    await end_battle(ref)


@rules.forecast
def points_for_the_field(situation: Situation) -> list[Prospect]:
    table = situation.table
    owed = (
        owed_for(table, piece) for piece in table.pieces.values() if piece.side and _may_be_owed_for(piece)
    )
    return [prospect for prospect in owed if prospect.points]


def _may_be_owed_for(piece: Piece) -> bool:
    return bool(piece.removed) or piece.models != piece.profile.models or has(piece, Trait.SLAYER)


@rules.status
def how_the_armies_stand(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if not table.round:
        return
    yield Text("wm.status-round", {"round": table.round, "rounds": setting.ROUNDS.of(table)})
    for side in table.sides if setting.BREAK_POINT.of(table) else ():
        lost, limit = breaking(table, side)
        phrase = "wm.status-break-half" if lost % 2 else "wm.status-break"
        yield Text(phrase, {"army": side, "lost": lost // 2, "limit": limit // 2})
