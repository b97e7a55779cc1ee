"""Warhammer's own hooks. Those that every base game has are in `kernel/hooks.py`.

A happening is announced within an action, a query is amended in place, and an attempt can be forbidden.
"""

from msgspec import Struct

from schiri_events.values import Piece, PieceId, Side
from schiri_rules.kernel.hooks import About
from schiri_rules.kernel.rulebook import Situation

# Deployment


class Placing(Struct):
    """Attempt: to set a unit down in its zone. Unlike `Deploying`, `piece` is the unit as it would stand."""

    piece: Piece


class Placed(About):
    """A piece has been deployed, or left out for lack of room."""


class ArmiesStand(Struct):
    """All armies are deployed."""


# Phases


class PhaseOpening(Struct):
    """A phase is about to open. This is announced even if the phase is then skipped."""

    phase: str
    side: Side


class PhaseOpened(Struct):
    """The phase has begun, since there is something to do in it."""

    phase: str
    side: Side


class PhaseClosing(Struct):
    """A phase that had opened is about to end."""

    phase: str
    side: Side


class Pending(Struct):
    """Query: whether anything is left to do in a phase. If not, it is skipped or ends by itself."""

    situation: Situation
    phase: str
    side: Side
    anything: bool = False


class LastRound(Struct):
    """Query: whether the game ends with this round."""

    is_last: bool = False


# Moving


class Marching(About):
    """Attempt: a march, or a skirmisher's double pace."""


class Flying(About):
    """Attempt: to fly, or to be moved by magic."""


class Exits(Struct):
    """Query: the stretch of table, as left, bottom, right and top, whose edges a unit may walk off."""

    piece: PieceId
    box: tuple[int, int, int, int] | None = None
    wholly: bool = False
    """Whether all of the unit must be over the edge to have left."""


class WalkedOff(About):
    """A remaining move has taken a unit out by one of its `Exits`."""


# Charges


class Frenzied(About):
    """Attempt: to make a frenzied unit charge. A ban spares it the charge."""


class Evading(About):
    """Attempt: to answer a charge by fleeing."""


class ChargeDeclared(Struct):
    """A charge is declared, and the charger's nerve is tested. Clear `goes_ahead` if it fails."""

    charger: PieceId
    target: PieceId
    goes_ahead: bool = True


class ChargeComing(Struct):
    """A charger that causes fear, or outflanks an engaged target, is within reach: time to test nerves."""

    charger: PieceId
    target: PieceId
    face: str


class ChargeStruck(Struct):
    """A charge, or a pursuit into a new enemy, has made contact."""

    charger: PieceId
    target: PieceId


class MayStandAndShoot(Struct):
    """Query: whether the target can shoot at all. `far` says if the charge takes over half its reach."""

    situation: Situation
    shooter: PieceId
    charger: PieceId
    far: bool
    allowed: bool = False
    stops_at: int = 0
    """How far from the shooter a charge that fails will end."""


class ChargeAnswered(Struct):
    """The target has reacted. Whoever that has alarmed tests now, before any charger redirects or moves."""


class StandingAndShooting(Struct):
    """A unit shoots at its charger. Listeners resolve the volley, and any panic that it causes."""

    shooter: PieceId
    charger: PieceId


# Shooting, magic and close combat


class ChoosingDispeller(Struct):
    """`side` casts a spell: set `dispeller`. `targets` are the owners of its targets, in order."""

    side: Side
    targets: tuple[Side, ...]
    dispeller: Side | None = None


class FightBegins(Struct):
    """These units are about to fight in `side`'s turn."""

    side: Side
    units: tuple[PieceId, ...]


class Fighting(About):
    """Attempt: at the table, to have fought these `foes` in this turn."""

    foes: tuple[PieceId, ...]


class FirstRoundWeapons(Struct):
    """A unit would get a first-round effect from its weapons. Clear `allowed` to deny it."""

    piece: PieceId
    allowed: bool = True


class CombatLost(About):
    """A unit is on the losing side of a combat, whether or not it then breaks."""


# Losses, flight and pursuit


class Weakened(About):
    """A unit that is still in play has lost models, or a character."""


class Mishap(About):
    """What `Destroyed` and `Fleeing` have in common: the piece, and a `Cause`."""

    cause: str


class Destroyed(Mishap):
    """A piece is about to be removed. It still stands where it stood."""

    by: Side | None = None


class Fleeing(Mishap):
    """A flight starts: the unit is marked as fleeing and has not moved yet."""


class FledThrough(Struct):
    """A fleeing unit has passed through friends."""

    piece: PieceId
    friends: tuple[PieceId, ...]


class Pursuing(About):
    """Attempt: to pursue or overrun."""


class ChoosingPursuers(Struct):
    """A broken unit has rolled its flight, and nothing has moved yet.

    `foes` touched it, and `contacts` holds who touched whom in the whole combat. A listener that sets
    `pursuers` replaces the usual rule; those in `stayers` then take no part in any other pursuit.
    """

    piece: PieceId
    foes: tuple[PieceId, ...]
    contacts: dict[PieceId, tuple[PieceId, ...]]
    settled: tuple[PieceId, ...] = ()
    """Those that already pursue another unit, or stay."""
    pursuers: tuple[PieceId, ...] | None = None
    stayers: tuple[PieceId, ...] = ()
    distracted: tuple[PieceId, ...] = ()
    """Stayers that meant to pursue."""


class PursuitEnded(About):
    """A unit has made its pursuit or overrun move."""


class DustSettled(Struct):
    """Flight and pursuit are over. `choice` is as its listeners left it."""

    choice: ChoosingPursuers
