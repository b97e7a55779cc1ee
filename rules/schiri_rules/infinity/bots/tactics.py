"""What a scenario tells its bots."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from schiri_events.values import Answer, Piece, PieceId, Pose
from schiri_projections.table import Table
from schiri_rules.bots.hidden_board import on_offer
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.rulebook import Decision

from ..board.contact import apart
from ..board.scene import Scene
from ..board.walking import Walker
from ..troops.troopers import is_immobilised, is_locked

_WHIM = 0.3


class Wish(NamedTuple):
    """A report that a bot at the table wants to make."""

    kind: str
    subject: PieceId | None
    answer: Answer


def granted(wish: Wish, offers: Iterable[Offer]) -> Decision | None:
    return on_offer(offers, *wish)


def nearest(piece: Piece, others: Iterable[Piece]) -> Piece | None:
    return min((other for other in others if other.pose), key=lambda other: apart(piece, other), default=None)


class Tactics:
    """How bots go about a scenario. Override what applies: by default they have no goal, and only react."""

    aggression = 0.5
    """How readily a bot shoots at the enemy rather than hurry on."""

    def goal(self, table: Table, piece: Piece) -> Piece | complex | None:
        """What the model should reach, if it has anything to do."""
        return None

    def is_prize(self, piece: Piece, target: Piece) -> bool:
        """Whether killing the target scores."""
        return False

    def is_busy(self, table: Table, piece: Piece) -> bool:
        """Whether the model should get its orders before all others."""
        return False

    def idle_wishes(self, table: Table) -> Iterable[Wish]:
        """What to do with orders that no model has a use for."""
        return ()

    def start_pose(self, board: Table, piece: Piece) -> Pose | None:
        """On the hidden board: where a neutral piece starts."""
        return None

    def after_move(self, board: Table, piece: Piece, trail: Sequence[Pose]) -> Iterable[Wish]:
        """On the hidden board: the reports that a model's order calls for."""
        return ()

    def follower_poses(self, board: Table, piece: Piece) -> dict[PieceId, Pose]:
        """On the hidden board: who comes along."""
        return {}

    def after_hit(self, board: Table, target: Piece, weapon: str) -> Wish | None:
        """On the hidden board: the report for a telling shot at a piece of nobody's."""
        return None


def goal_of(tactics: Tactics, table: Table, piece: Piece) -> Piece | complex | None:
    return None if is_immobilised(piece) else tactics.goal(table, piece)


def spot_of(goal: Piece | complex) -> complex:
    return goal if isinstance(goal, complex) else at(pose_of(goal))


def next_to_act(tactics: Tactics, table: Table, able: Sequence[Piece], random: Random) -> Piece | None:
    """The model nearest to its goal, give or take a whim."""
    costs = {}
    for piece in able:
        if (goal := goal_of(tactics, table, piece)) is not None:
            cost = abs(spot_of(goal) - at(pose_of(piece))) * (1 + _WHIM * random.random())
            costs[piece.id] = not tactics.is_busy(table, piece), is_locked(table, piece), cost
    return table.pieces[min(costs, key=costs.__getitem__)] if costs else None


def route_to(table: Table, piece: Piece, goal: Piece | complex, reach: int) -> tuple[Pose, ...]:
    walker = Walker(Scene(table), piece)
    return walker.towards(goal, reach) if isinstance(goal, complex) else walker.up_to(goal, reach)
