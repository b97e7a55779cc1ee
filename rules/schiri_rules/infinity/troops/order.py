"""An order in progress. It spans several actions, so it is kept on the table, as a note."""

import msgspec

from schiri_events.outcomes import Noted
from schiri_events.values import Frozen, PieceId, Point, Pose
from schiri_projections.table import Table

from ..names import Effort, Inputs

_NOTE = "order"


class Deed(Frozen, frozen=True):
    """A declared skill. `targets` names a piece for each die."""

    piece: PieceId
    skill: str
    targets: tuple[PieceId, ...] = ()
    weapon: str = ""
    spot: Point | None = None

    @property
    def target(self) -> PieceId:
        return self.targets[0] if self.targets else ""

    @property
    def particulars(self) -> Inputs:
        """Its target and weapon, as inputs of the ruling that declares it."""
        aimed: Inputs = {"target": tuple(dict.fromkeys(self.targets)), "weapon": self.weapon}
        return {name: value for name, value in aimed.items() if value}


class Order(Frozen, frozen=True):
    """An order in progress. It is stored as JSON in records, so its fields must keep their names."""

    members: tuple[PieceId, ...]
    waiting: tuple[PieceId, ...] = ()
    """The members that have yet to declare the present skill."""
    skill: str = ""
    """The present skill, once one member has declared it."""
    effort: Effort | None = None
    spent: tuple[Effort, ...] = ()
    deeds: tuple[Deed, ...] = ()
    reactions: tuple[Deed, ...] = ()
    answered: tuple[PieceId, ...] = ()
    """Those that have had their chance of an ARO."""
    trails: dict[PieceId, tuple[Pose, ...]] = {}
    in_sight: dict[PieceId, tuple[PieceId, ...]] = {}
    ambushers: tuple[PieceId, ...] = ()
    """Members that attack out of marker state."""
    impetuous: bool = False

    @property
    def is_coordinated(self) -> bool:
        return len(self.members) > 1

    def has_room_for(self, effort: Effort) -> bool:
        if not self.spent:
            return True
        both = (*self.spent, effort)
        return len(both) == 2 and Effort.LONG not in both and Effort.MOVEMENT in both

    def trail(self, table: Table, piece: PieceId) -> tuple[Pose, ...]:
        """Where a piece has been during this order."""
        pose = table.pieces[piece].pose
        return self.trails.get(piece) or ((pose,) if pose else ())


def open_order(table: Table) -> Order | None:
    text = table.notes.get(_NOTE)
    return msgspec.json.decode(text, type=Order) if isinstance(text, str) else None


def order_note(order: Order | None) -> Noted:
    return Noted(_NOTE, msgspec.json.encode(order).decode() if order else None)
