"""At the table Schiri sees neither combats nor spells, so the clauses about them stay in view."""

from schiri_events.values import Text
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ...names import WHOLE_TURN

rules = Rulebook()


@rules.status
def among_three_or_four(situation: Situation) -> tuple[Text, ...]:
    table = situation.table
    if table.phase != WHOLE_TURN or table.result or table.active is None:
        return ()
    others = table.after(table.active)
    if len(others) < 2:
        return ()
    return Text("hunt.remember-combat", {"side": table.active}), Text(
        "hunt.remember-dispel", {"side": others[0]}
    )
