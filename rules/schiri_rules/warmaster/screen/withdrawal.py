"""On screen a broken army withdraws at once. At the table it waits, so that both sides can report losses."""

from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation, Task

from ..procedures.turns import end_battle, someone_withdraws

rules = Rulebook()

WITHDRAW = "wm.withdraw"


@rules.due
def withdrawal(situation: Situation) -> Task | None:
    return Task(WITHDRAW) if situation.table.round and someone_withdraws(situation.table) else None


@rules.task(WITHDRAW)
async def withdraw(ref: Referee, _: str) -> None:
    await end_battle(ref)
