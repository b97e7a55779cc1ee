"""A mend changes what a rule records. Games that were played before it keep the rule as it was."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from schiri_events.outcomes import Event
from schiri_events.reasons import Measured, Ruled
from schiri_events.values import Frozen, RuleId
from schiri_projections.ledger import Ledger
from schiri_projections.table import Table

from . import version


class Mend(Frozen, frozen=True):
    """The rule asks `in_force`, and keeps its old behaviour for the games in which the answer is no.

    Where that is too dear, `unchecked` names the rules and facts whose old behaviour is gone. In older games
    those lines are taken as recorded, and the audit reports them. So such a mend may change their verdicts,
    values, terms and figures, but not which lines are written.
    """

    name: str
    version: int
    unchecked: tuple[RuleId, ...] = ()

    def in_force(self, game: Table | Ledger) -> bool:
        return self.version <= (game.rules or version.RULES)


def declared_in(module: Mapping[str, object]) -> tuple[Mend, ...]:
    """Given `globals()`, the mends that a module has named so far."""
    return tuple(value for value in module.values() if isinstance(value, Mend))


def is_unchecked(line: Ruled | Measured, mends: Iterable[Mend], table: Table) -> bool:
    name = line.rule if isinstance(line, Ruled) else line.fact
    return any(name in mend.unchecked and not mend.in_force(table) for mend in mends)


def as_recorded(ours: Ruled | Measured, recorded: Event) -> Ruled | Measured:
    """Our line with the recorded one's findings, if that is about the same thing and of the same kind."""
    if isinstance(ours, Ruled) and isinstance(recorded, Ruled):
        if ours.rule == recorded.rule and type(ours.verdict) is type(recorded.verdict):
            return replace(
                recorded,
                grounds=ours.grounds,
                readings=ours.readings,
                precedents=ours.precedents,
                corrects=None,
            )
    elif isinstance(ours, Measured) and isinstance(recorded, Measured) and ours.fact == recorded.fact:
        return replace(recorded, corrects=None)
    return ours
