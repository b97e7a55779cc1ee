"""How the rules call on the referee for dice and facts."""

from collections.abc import Sequence
from typing import Any

from schiri_events.values import Figure, Piece, PieceId, RuleId, Side, Term, Text, Value
from schiri_projections.fold import ADJUSTMENT
from schiri_rules.kernel.dice import D20, total
from schiri_rules.kernel.offers import Fact
from schiri_rules.kernel.referee import Referee

from ..happenings import Unsure
from ..names import Rule
from ..troops.vocabulary import Stat
from .rolls import succeeds


async def roll(
    ref: Referee,
    rule: RuleId,
    subject: str,
    count: int = 1,
    *,
    side: Side | None = None,
    hint: Text | None = None,
) -> tuple[tuple[int, ...], tuple[Term, ...]]:
    """The faces, and a player's adjustment as a term of the target. Schiri rolls for nobody's pieces."""
    piece = ref.table.pieces.get(subject)
    nobodys = side is None and piece is not None and piece.side is None
    hints = (hint,) if hint else ()
    rolled = await ref.roll(count * D20, rule, subject, side=side, by_referee=nobodys, hints=hints)
    return rolled.faces, (Term(ADJUSTMENT, rolled.modifier),) if rolled.modifier else ()


def needing(target: int) -> Text:
    return Text("inf.hint.needs", {"needed": target})


async def attempt(
    ref: Referee, rule: RuleId, piece: PieceId, terms: tuple[Term, ...], /, **inputs: Value
) -> bool:
    """A normal roll whose result is the verdict under that rule."""
    return await _normal_roll(ref, rule, rule, piece, terms, inputs)


async def passes(ref: Referee, rule: RuleId, piece: PieceId, terms: tuple[Term, ...]) -> bool:
    """A normal roll that the rule goes on from."""
    return await _normal_roll(ref, rule, Rule.NORMAL_ROLL, piece, terms, {"using": rule})


async def _normal_roll(
    ref: Referee,
    rule: RuleId,
    ruling: RuleId,
    piece: PieceId,
    terms: tuple[Term, ...],
    inputs: dict[str, Value],
) -> bool:
    faces, changes = await roll(ref, rule, piece, hint=needing(total(terms)))
    needed = total(terms + changes)
    inputs = {"piece": piece, **inputs, "needed": needed, "dice": faces}
    return ref.rule(ruling, succeeds(faces[0], needed), terms=terms + changes, figures=(), **inputs)


async def acquaint(ref: Referee, name: PieceId, *stats: Stat) -> Piece:
    """The piece, with these attributes known."""
    profile = ref.table.pieces[name].profile
    if unknown := tuple(stat for stat in stats if stat not in profile.stats or stat in profile.guessed):
        await ref.announce(Unsure(name, unknown))
    return ref.table.pieces[name]


async def establish(
    ref: Referee,
    side: Side,
    facts: Sequence[Fact],
    title: Text | None = None,
    figures: tuple[Figure, ...] = (),
) -> dict[str, Any]:
    """The facts by the names of their fields."""
    values = await ref.facts(side, facts, title=title, figures=figures)
    return {fact.field.name: value for fact, value in zip(facts, values, strict=True)}
