"""Turns, rounds, and the end of the battle."""

from schiri_events.values import Piece, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import GameClosed, SideLeft
from schiri_rules.kernel.offers import Prospect
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation

from .. import settings as setting
from ..happenings import BattleEnding, Duration, TurnStarted
from ..memory import lasting
from ..names import UNIT, Rule
from ..troops.vocabulary import Trait
from .losses import award, breaking, is_destroyed, owed_for, settle, slain_generals

rules = Rulebook()
_SLAYER = Trait.SLAYER


async def begin_turn(ref: Referee, number: int, side: Side) -> None:
    ref.begin_turn(number, side)
    await ref.announce(TurnStarted(side))


def is_last_turn(table: Table) -> bool:
    return table.order[-1:] == (table.active,) and table.is_last_round(table.number(setting.ROUNDS))


def witness(table: Table) -> Side:
    """Who is asked how things stand at the end."""
    return next((side for side in table.in_play() if side == table.active), table.in_play()[0])


@lasting
def _breaking(table: Table) -> dict[Side, tuple[int, int]]:
    return {side: breaking(table, side) for side in table.sides}


@lasting
def someone_withdraws(table: Table) -> bool:
    broken = any(0 < limit <= lost for lost, limit in _breaking(table).values())
    return broken or bool(slain_generals(table))


async def end_turn(ref: Referee) -> None:
    table = ref.table
    if someone_withdraws(table):
        await end_battle(ref)
    elif table.active == table.order[0]:
        await begin_turn(ref, table.round, table.order[1])
    elif is_last_turn(table) and ref.rule(ref.consult(Duration(Rule.TURN)).rule, True, round=table.round):
        await end_battle(ref)
    else:
        await begin_turn(ref, table.round + 1, table.order[0])


def _withdrawals(ref: Referee) -> list[Side]:
    withdrawn, leaderless = [], slain_generals(ref.table)
    for side, (lost, limit) in _breaking(ref.table).items():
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


@lasting
def _priced(table: Table) -> list[Piece]:
    """Those for which points may be owed."""
    return [
        p
        for p in table.pieces.values()
        if p.side and (p.removed or p.models != p.profile.models or _SLAYER in p.profile.traits)
    ]


async def end_battle(ref: Referee, withdrawing: Side | None = None) -> None:
    """`withdrawing` has lost a general whom its list does not name."""
    table = ref.table
    withdrawn = _withdrawals(ref) if someone_withdraws(table) else []
    if withdrawing:
        ref.rule(Rule.END, "general-slain", army=withdrawing)
        withdrawn.append(withdrawing)
    priced = {piece.id for piece in _priced(table)}
    for piece in [p for p in table.pieces.values() if p.side and (p.conditions or p.id in priced)]:
        settle(ref, piece.id)
    if table.round:
        await ref.announce(BattleEnding())
    for side in table.out:
        award(ref, Prospect(side, -table.total(side), Rule.CONCESSION))
    totals = {side: table.total(side) for side in table.sides}
    leader = max(totals, key=totals.__getitem__)
    if table.out:
        winners = table.in_play()
    elif totals[leader] == totals[opponent(table, leader)]:
        winners = []
    elif leader in withdrawn:
        ref.rule(Rule.END, "only-draws", army=leader)
        winners = []
    else:
        winners = [leader]
    ref.end(Rule.END, winners)


@rules.on(SideLeft, GameClosed)
async def stop_early(ref: Referee, _: object) -> None:
    await end_battle(ref)


@lasting
def _owed(table: Table) -> list[Prospect]:
    owed = [owed_for(table, piece) for piece in _priced(table)]
    return [prospect for prospect in owed if prospect.points]


@rules.forecast
def points_for_the_field(situation: Situation) -> list[Prospect]:
    return _owed(situation.table)


@lasting
def _losses(table: Table) -> list[Text]:
    lines = []
    for side, (lost, limit) in _breaking(table).items():
        phrase = "wm.status-break-half" if lost % 2 else "wm.status-break"
        lines.append(Text(phrase, {"army": side, "lost": lost // 2, "limit": limit // 2}))
    return lines


@rules.status
def how_the_armies_stand(situation: Situation) -> list[Text]:
    table = situation.table
    if not table.round:
        return []
    rounds = table.settings[setting.ROUNDS]
    return [Text("wm.status-round", {"round": table.round, "rounds": rounds}), *_losses(table)]
