"""What charges and pursuits share: the target's reactions, and making contact."""

from schiri_events.outcomes import ConditionGained, Engaged, Moved
from schiri_events.values import Piece, RuleId
from schiri_rules.kernel.referee import Referee

from ..board.approach import Approach
from ..board.contact import engage_touching
from ..happenings import ChargeStruck
from ..names import Condition, MoveRule

HOLD, SHOOT, FLEE = "hold", "stand-and-shoot", "flee"


async def strike_home(ref: Referee, charger: Piece, target: Piece, way: Approach, how: RuleId) -> None:
    ref.record(Moved(charger.id, way.route, how))
    if way.flush:
        mover = target.id if way.target_pose else charger.id
        ref.rule(MoveRule.ALIGN, mover, unit=charger.id, target=target.id)
    if way.target_pose and way.target_pose != target.pose:
        ref.record(Moved(target.id, (way.target_pose,), MoveRule.ALIGN))
    ref.record(Engaged(charger.id, target.id), ConditionGained(charger.id, Condition.CHARGED))
    engage_touching(ref, charger.id)
    await ref.announce(ChargeStruck(charger.id, target.id))
