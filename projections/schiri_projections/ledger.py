"""What no rewind undoes: seats, spent dice, motions and their outcomes."""

from msgspec import Struct
from msgspec.structs import replace

from schiri_events import proceedings as pro
from schiri_events.dice import DiceState
from schiri_events.outcomes import Event, TableLaid
from schiri_events.reasons import Input, Requested, Rolled
from schiri_events.values import UMPIRE, Frozen, PieceId, Seat, Side


class Player(Frozen, frozen=True):
    """A seat and who is in it. In a branched game an open seat still bears its earlier name."""

    seat: Seat
    side: Side
    name: str = ""
    taken: bool = False
    bot: bool = False
    ready: bool = False
    left: bool = False
    automatic: bool = False


class Motion(Frozen, frozen=True):
    seq: int
    proposal: pro.Proposed
    poll: pro.Polled | None = None
    polled_at: int = 0
    votes: tuple[pro.Voted, ...] = ()
    """Those of the present poll."""
    outcome: pro.Settled | None = None

    def undecided(self) -> list[Seat]:
        """The seats whose group has not spoken."""
        spoken = {vote.seat for vote in self.votes}
        groups = self.poll.voters if self.poll else ()
        return [seat for group in groups if spoken.isdisjoint(group) for seat in group]


class Ledger(Struct):
    """Members are replaced, never changed, so a shallow copy is a snapshot."""

    game: str = ""
    origin: str | None = None
    origin_seq: int = 0
    rules: int = 0
    players: tuple[Player, ...] = ()
    umpire: bool = False
    armies: dict[Side, pro.ArmyAnnounced] = {}
    claims: dict[PieceId, Seat] = {}
    started: int = 0
    dice: DiceState = DiceState()
    rewinds: int = 0
    motions: tuple[Motion, ...] = ()
    precedents: dict[str, int] = {}
    time: int = 0
    """The server's clock at the latest line that has one."""
    waiting_since: int = 0
    thinking: dict[Side, int] = {}
    """The seconds that each side has kept the game waiting."""
    stopped_since: int = 0
    """When the clocks were stopped, by a pause or by a motion that is open."""
    paused: bool = False
    seated: int = 0
    """The latest line at which a seat changed hands."""
    terms: pro.Terms | None = None
    umpire_called: bool = False

    def copy(self) -> "Ledger":
        return replace(self)

    @property
    def open_motion(self) -> Motion | None:
        return self.motions[-1] if self.motions and self.motions[-1].outcome is None else None

    def side_of(self, seat: Seat | None) -> Side | None:
        return self.players[seat - 1].side if seat else None

    def seats_of(self, side: Side) -> tuple[Seat, ...]:
        """Those who have not left."""
        return tuple([player.seat for player in self.players if player.side == side and not player.left])

    def fold(self, event: Event, seq: int) -> None:
        if type(event) is Rolled:
            if event.link is not None:
                self.dice = self.dice.spending(event.link)
            return
        if entropy := getattr(event, "entropy", None):
            self.dice = self.dice.stirred(entropy)
        if isinstance(event, Input):
            self.clock(event)
            return
        self.time = max(self.time, getattr(event, "at", 0))
        match event:
            case pro.ClockJumped():
                self._skip(event)
            case pro.Paused():
                self._stop_clocks(event.paused)
                self.paused = event.paused
            case pro.DiceCommitted():
                self.dice = self.dice.with_commitment(event)
            case pro.Rewound():
                self.rewinds += 1
            case pro.Sealed() | pro.Revealed():
                pass
            case pro.Proposed():
                self.motions = (*self.motions, Motion(seq, event))
                self._stop_clocks(True)
                self.paused = False
            case pro.Polled():
                self._change_motion(poll=event, polled_at=seq, votes=())
            case pro.Voted():
                self._change_motion(votes=(*self.motions[-1].votes, event))
            case pro.Settled():
                self._change_motion(outcome=event)
                self._stop_clocks(False)
            case _:
                self._fold_seating(event, seq)

    def clock(self, event: Input) -> None:
        self.time = max(self.time, event.at)
        if not (event.at and self.started and event.side) or type(event) is Requested:
            return
        self._stop_clocks(False)
        waited = max(0, event.at - self.waiting_since)
        if waited or event.side not in self.thinking:
            self.thinking = self.thinking | {event.side: self.thinking.get(event.side, 0) + waited}
        self.waiting_since, self.paused = event.at, False

    def _stop_clocks(self, stopped: bool) -> None:
        """The time for which they stand is charged to nobody, and the time before it is not forgiven."""
        if stopped:
            self.stopped_since = self.stopped_since or self.time
        elif self.stopped_since:
            self.waiting_since += self.time - self.stopped_since
            self.stopped_since = 0

    def _skip(self, jump: pro.ClockJumped) -> None:
        self.time = jump.at
        self.waiting_since += jump.by if self.waiting_since else 0
        self.stopped_since += jump.by if self.stopped_since else 0
        if (motion := self.open_motion) and motion.poll and motion.poll.deadline:
            self._change_motion(poll=replace(motion.poll, deadline=motion.poll.deadline + jump.by))

    def _fold_seating(self, event: Event, seq: int) -> None:
        match event:
            case pro.Created():
                self.game, self.rules, self.terms = event.game, event.rules, event.terms
                self.umpire = event.terms is not None
                self.players = tuple(Player(seat, side) for seat, side in enumerate(event.seats, 1))
            case pro.Branched():
                self.game, self.origin, self.origin_seq = event.game, event.origin, seq - 1
                self.umpire, self.waiting_since = False, event.at
                self.terms, self.umpire_called = None, False
                self.stopped_since, self.paused = event.at if self.open_motion else 0, False
                bots = [p.seat for p in self.players if p.bot] if event.bots is None else event.bots
                self.players = tuple(
                    replace(p, bot=p.seat in bots, taken=p.seat in bots or p.left) for p in self.players
                )
            case pro.RulesUpdated():
                self.rules = event.rules
            case pro.SeatTaken():
                self._change_player(event.seat, name=event.name, bot=event.bot, taken=True)
                self.seated = seq
            case pro.SeatFreed():
                self._change_player(event.seat, name="", bot=False, taken=False, ready=False, automatic=False)
                self.armies = {side: army for side, army in self.armies.items() if side != event.side}
                self.seated = seq
                self._ask_everyone_again()
            case pro.SeatsChanged():
                added = (Player(seat, side) for seat, side in enumerate(event.seats, 1))
                self.players = (*self.players[: len(event.seats)], *list(added)[len(self.players) :])
                self._ask_everyone_again()
            case pro.Renamed():
                self._change_player(event.seat, name=event.name)
            case pro.SeatHandedOver():
                self._change_player(event.seat, bot=event.bot)
            case pro.SeatLeft() | pro.SeatReturned():
                self._change_player(event.seat, left=isinstance(event, pro.SeatLeft))
            case pro.LinkIssued():
                self.umpire = self.umpire or event.seat == UMPIRE
            case pro.UmpireCalled():
                self.umpire_called = event.called
            case pro.Preferred():
                self._change_player(event.seat, automatic=event.automatic)
            case pro.Claimed():
                others = {piece: seat for piece, seat in self.claims.items() if seat != event.seat}
                self.claims = others | dict.fromkeys(event.pieces, event.seat)
            case pro.Readied():
                self._change_player(event.seat, ready=True)
            case pro.Started():
                self.started, self.waiting_since = seq, self.time
            case pro.ArmyAnnounced():
                self.armies = self.armies | {event.side: event}
                if event.objections or event.special_rules:
                    self._ask_everyone_again()
            case pro.SettingsChanged(motion=int()):
                self.precedents = self.precedents | dict.fromkeys(event.settings, seq)
            case pro.SettingsChanged() | TableLaid() if not self.started:
                self._ask_everyone_again()

    def _ask_everyone_again(self) -> None:
        # Being ready is a player's consent to the armies, settings and table as they stood.
        self.players = tuple(replace(player, ready=False) for player in self.players)

    def _change_player(self, seat: Seat, **changes: object) -> None:
        self.players = tuple(replace(p, **changes) if p.seat == seat else p for p in self.players)

    def _change_motion(self, **changes: object) -> None:
        self.motions = (*self.motions[:-1], replace(self.motions[-1], **changes))


LEDGER_EVENTS = frozenset(
    [kind for kind in Event.__subclasses__() if kind.__module__ == pro.__name__]
    + [*Input.__subclasses__(), Rolled, TableLaid]
)
