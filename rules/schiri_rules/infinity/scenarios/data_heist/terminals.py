"""The terminals: hacking them and downloading from them."""

from collections.abc import Iterator

from schiri_rules.kit import (
    ConditionGained,
    Entered,
    Length,
    Piece,
    PieceId,
    Profile,
    Referee,
    Rulebook,
    RuleId,
    Side,
    Situation,
    Table,
    Text,
)

from ...board.scene import Scene
from ...board.terrain import FIXTURE
from ...happenings import Errand, Errands, Performed, TableSet
from ...names import State
from ...procedures.objectives import Use, set_out, short, specialist_effort, will
from ...procedures.rolling import attempt
from ...troops.troopers import are_hostile, conscious, is_conscious
from ...troops.vocabulary import SMALL_BASE, Trait
from . import settings as clauses
from .robots import OVERLOAD, new_robot
from .settings import ROBOT, TERMINAL, Clause

rules = Rulebook()

BREACHED = "breached"
_TRIES = "hack-tries"
"""How often a model has tried a terminal this round."""
_IMPETUOUS = Trait.IMPETUOUS
_TERMINAL = Profile("Terminal", base=SMALL_BASE, traits=(FIXTURE,), label="heist.piece.terminal")


class HackTerminal(Use, frozen=True):
    kind = "heist.do.hack"


class Download(Use, frozen=True):
    kind = "heist.do.download"


def _downloaded(side: Side | None) -> str:
    return f"downloaded-by-{(side or '').lower()}"


def has_data_for(table: Table, terminal: Piece, side: Side | None) -> bool:
    takers = [side] if clauses.DOWNLOADS.of(table) == "once-a-side" else table.sides
    return not any(_downloaded(taker) in terminal.conditions for taker in takers)


def has_tries_left(table: Table, model: Piece) -> bool:
    return int(model.conditions.get(_TRIES, 0)) < clauses.HACK_TRIES.of(table)


def is_guarded(table: Table, terminal: Piece, model: Piece) -> bool:
    """Only where there is a board to tell; at the table the offer reminds the players of it."""
    if terminal.pose is None:
        return False
    scene = Scene(table)
    return any(
        foe.pose and are_hostile(model, foe) and scene.touch(foe, terminal) for foe in conscious(table)
    )


def _unfit(model: Piece) -> RuleId | None:
    if _IMPETUOUS in model.profile.traits:
        return Clause.NO_IMPETUOUS
    return Clause.ACCESS if model.conditions and State.PRONE in model.conditions else None


def _bans(table: Table, models: list[Piece], otherwise: RuleId | None) -> dict[PieceId, RuleId | None]:
    if table.round < clauses.FIRST_ROUND.of(table):
        return dict.fromkeys([model.id for model in models], Clause.FROM_ROUND_TWO)
    return {model.id: _unfit(model) or otherwise for model in models}


@rules.on(TableSet)
async def set_out_terminals(ref: Referee, _: TableSet) -> None:
    numbers = range(1, clauses.TERMINALS.of(ref.table) + 1)
    ref.record(*(Entered(new_robot(ref.table, number)) for number in numbers))
    pieces = [Piece(f"{TERMINAL}{number}", TERMINAL, None, _TERMINAL) for number in numbers]
    await set_out(ref, Clause.SETUP, pieces, clauses.SPACING.of(ref.table))


@rules.amends(Errands)
def terminal_skills(table: Table, errands: Errands) -> None:
    models = errands.models
    terminals = [terminal for terminal in table.of_kind(TERMINAL) if errands.reaches(terminal, 0)]
    if not terminals:
        return
    to_hack = _bans(table, models, None)
    for model in models:
        if _TRIES in model.conditions and not (to_hack[model.id] or has_tries_left(table, model)):
            to_hack[model.id] = Clause.HACK_ONCE
    for terminal in terminals:
        guarded = Clause.ACCESS if is_guarded(table, terminal, models[0]) else None
        if BREACHED in terminal.conditions:
            empty = None if has_data_for(table, terminal, models[0].side) else Clause.DOWNLOAD
            bans = _bans(table, models, guarded or empty)
            errand = Errand(Download.kind, terminal.id, Clause.DOWNLOAD, bans, short)
        else:
            bans = _bans(table, models, guarded) if guarded else to_hack
            errand = Errand(HackTerminal.kind, terminal.id, Clause.HACK, bans, specialist_effort, will)
        errands.found.append(errand)


@rules.on(Performed)
async def use_terminal(ref: Referee, performed: Performed) -> None:
    deed, table = performed.deed, ref.table
    model, terminal = table.pieces[deed.piece], table.pieces[deed.target]
    side, inputs = model.side or "", {"piece": model.id, "target": terminal.id}
    if deed.skill == Download.kind and has_data_for(table, terminal, side):
        ref.score(side, clauses.DOWNLOAD_POINTS.of(table), Clause.DOWNLOAD, **inputs)
        ref.record(ConditionGained(terminal.id, _downloaded(side)))
    elif deed.skill == HackTerminal.kind and BREACHED not in terminal.conditions:
        ref.record(ConditionGained(model.id, _TRIES, int(model.conditions.get(_TRIES, 0)) + 1, "round"))
        if await attempt(ref, Clause.HACK, model.id, will(model), target=terminal.id):
            ref.score(side, clauses.HACK_POINTS.of(table), Clause.HACK, **inputs)
            ref.record(ConditionGained(terminal.id, BREACHED))
            ref.later(OVERLOAD, terminal.id.replace(TERMINAL, ROBOT))


@rules.status
def state_of_the_terminals(situation: Situation) -> Iterator[Text]:
    table = situation.table
    terminals, first = table.of_kind(TERMINAL), clauses.FIRST_ROUND.of(table)
    if terminals and not table.round and terminals[-1].pose is None:
        yield Text(
            "heist.status.setup", {"count": len(terminals), "spacing": Length(clauses.SPACING.of(table))}
        )
    elif terminals and table.round < first:
        yield Text("heist.status.locked", {"round": first})
    elif terminals:
        hacked = sum(BREACHED in terminal.conditions for terminal in terminals)
        yield Text("heist.status.terminals", {"hacked": hacked, "count": len(terminals)})
        hackers = [piece for piece in table.pieces.values() if _TRIES in piece.conditions]
        if tried := tuple(p.id for p in hackers if is_conscious(p) and not has_tries_left(table, p)):
            yield Text("heist.status.tried", {"members": tried})
