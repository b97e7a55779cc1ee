"""One game, as the server, the bots and the audit drive it. It does no I/O and has no clock.

Every method either raises a Refusal and changes nothing, or leaves new lines in `history.lines` for the
caller to commit. The one exception is `RuleError`, which keeps the dice that were rolled before it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from schiri_events import proceedings as pro
from schiri_events.chain import Line
from schiri_events.outcomes import Event, TableLaid
from schiri_events.reasons import Acted, Answered, Input, Requested, Rolled
from schiri_events.values import UMPIRE, Answer, DiceMode, Layout, Mode, Scalar, Seat, Text
from schiri_projections.history import History, Savepoint
from schiri_projections.table import LAST_ROUND
from schiri_rules import registry

from . import version
from .disputes import motions, out_of_turn, remedies
from .disputes.remedies import Foresight
from .engine import gate, lobby, previews
from .engine.chance import Chance, KeyedChance
from .engine.mended import DOUBTED_REPORTS
from .engine.menus import NO_MENU, Awaited, Menu, Menus
from .engine.runner import SIMULTANEOUS, Runner, seal_for
from .engine.seats import SEATS, fit_name, free_seat
from .hooks import MayMeasure
from .offers import Draft, Offer, Outlook, Preview, Refusal
from .picture import Exhibit
from .scenario import Scenario
from .settings import CLOSES_AT, MINUTES_A_SIDE, check_settings

STALE = "kernel.stale"

_SERVERS_OWN = pro.LinkIssued, pro.Lapsed, pro.ClockJumped, pro.UmpireCalled, pro.Decreed, pro.Branched


class RuleError(Refusal):
    """A fault in a rule failed the action; `__cause__` is the fault. There may be lines to commit."""

    def __init__(self) -> None:
        super().__init__("kernel.error")


def starts_commit(event: Event) -> bool:
    """Whether a line came from outside, rather than following from the one before."""
    if isinstance(event, Input | pro.Sealed):
        return event.id is not None
    if isinstance(event, pro.SeatTaken):
        return not event.bot
    return isinstance(event, _SERVERS_OWN)


def _checked_count(scenario: Scenario, players: int) -> int:
    fewest, most = scenario.players
    if not fewest <= players <= most:
        raise Refusal(SEATS, f"{SEATS}.count", least=fewest, most=most)
    return players


class Game:
    def __init__(
        self, history: History, chance: Chance | None = None, scenario: Scenario | None = None
    ) -> None:
        """Call `recover` next."""
        self.history = history
        self.scenario = scenario or registry.scenario_of(history.header)
        self._has_chance = chance is not None or history.key is not None
        self.runner = Runner(history, self.scenario, chance or KeyedChance(history.key or b""))
        self._menus = Menus(self.runner)
        self.notes_updates = True
        """Whether the game moves on to newer rules, and commits to new dice, where that is due."""
        self._has_own_dice = False

    @classmethod
    def create(
        cls,
        scenario: Scenario,
        game: str,
        key: bytes,
        players: int,
        mode: Mode = "screen",
        dice: DiceMode = "server",
        settings: Mapping[str, Scalar] | None = None,
        at: int = 0,
        chance: Chance | None = None,
        rules: int | None = None,
        terms: pro.Terms | None = None,
        layout: Layout | None = None,
    ) -> "Game":
        """`key` is 32 secret random bytes. `chance` and `rules` are for playing a recorded game again."""
        seats = scenario.seating(_checked_count(scenario, players))
        values = scenario.with_defaults(settings or {}, mode)
        rules = rules or version.RULES
        header = pro.Created(
            pro.FORMAT, game, scenario.id, scenario.game.id, rules, mode, dice, seats, values, at
        )
        table = lobby.checked_layout(layout, scenario, values) if layout else None
        return cls.begin(scenario, replace(header, terms=terms), key, chance, table)

    @classmethod
    def begin(
        cls,
        scenario: Scenario,
        header: pro.Created,
        key: bytes,
        chance: Chance | None = None,
        layout: Layout | None = None,
    ) -> "Game":
        """From a first line, which may lack settings that are newer than it."""
        check_settings(scenario.all_settings(header.mode), header.settings)
        seats = scenario.seating(_checked_count(scenario, len(header.seats)))
        history = History()
        format = pro.FORMAT_WITH_SCENARIO if scenario.definition else pro.FORMAT
        known = {"scenario": scenario.id, "base_game": scenario.game.id, "definition": scenario.definition}
        history.append(replace(header, format=format, seats=seats, **known), key)
        created = cls(history, chance, scenario)
        created.runner.journal.commit_to_dice()
        history.append(TableLaid(layout or scenario.layout))
        return created

    @property
    def ended(self) -> bool:
        return self.history.table.result is not None

    @property
    def lacks_secrets(self) -> bool:
        """True of a running game that came from a record alone: it can be replayed, but not played on."""
        return not self._has_chance or bool(self.history.unreadable)

    def recover(self) -> None:
        """Finds the running action again. If the rules have changed under it, this writes a rewind."""
        if not self.lacks_secrets:
            self.runner.reload()
        self.forget_menus()

    def forget_menus(self) -> None:
        self._menus.forget()

    def forget_whole_menus(self) -> None:
        """They are large, and seldom asked for twice."""
        self._menus.forget_whole()

    def menu(self, seat: Seat, brief: bool = False) -> Menu:
        """A brief menu has only what carries play on. A fault in listing the rest is a `RuleError`."""
        return self._listing(self._menus.of, seat, brief)

    def brief_menus(self) -> Mapping[Seat, Menu]:
        """Those of all seats. `awaited` has listed them already."""
        return {} if self.lacks_secrets else self._menus.brief()

    def kernel_menu(self, seat: Seat) -> Menu:
        """Chat, challenges and the like. No rule is asked, so they work even when one is at fault."""
        return NO_MENU if self.lacks_secrets else Menu(self._menus.out_of_turn(seat, brief=False))

    def menus(self) -> Mapping[Seat, Menu]:
        """The players', by seat."""
        players = () if self.lacks_secrets else self.history.ledger.players
        return {player.seat: self.menu(player.seat) for player in players}

    def shared_menu(self, seat: Seat, brief: bool = False) -> Menu:
        """What other seats may answer for this one, if the game's settings let them."""
        return self._listing(self._menus.shared, seat, brief) if self._menus.are_shared else NO_MENU

    def brief_shared_menus(self) -> dict[Seat, Menu]:
        """Those of the players who can be answered for."""
        if self.lacks_secrets or not self._menus.are_shared:
            return {}
        return {p.seat: self._menus.shared(p.seat, True) for p in self.history.ledger.players if not p.bot}

    def _listing(self, menu_of: Callable[[Seat, bool], Menu], seat: Seat, brief: bool) -> Menu:
        try:
            return NO_MENU if self.lacks_secrets else menu_of(seat, brief)
        except Exception as error:
            raise RuleError from error

    def awaited(self) -> list[Awaited]:
        return [] if self.lacks_secrets else self._menus.awaited()

    def outlook(self) -> Outlook:
        if not self.history.ledger.started or self.history.table.result:
            return Outlook()
        public = self.runner.situation(None)
        status: list[Text] = []
        for reporter in reversed(public.rules.reporters):
            status += reporter(public)
        picture: list[Exhibit] = []
        for painter in public.rules.painters if self.history.header.mode == "table" else ():
            picture += painter(public)
        return Outlook(
            tuple(status),
            tuple(self.scenario.on_their_tracks(public.prospects())),
            public.consult(MayMeasure()).allowed,
            tuple(picture),
        )

    def take_seat(self, name: str, at: int = 0, seat: Seat | None = None) -> Seat:
        name = fit_name(self.history.ledger, name, None)
        seat = free_seat(self.runner, seat)
        self._transact(partial(self.history.append, pro.SeatTaken(seat, name, at=at)))
        return seat

    def issue_link(self, seat: Seat, at: int = 0) -> None:
        """Notes that whoever runs the server gave out a link for a seat, or for the umpire."""
        if seat != UMPIRE and not any(p.seat == seat and p.taken for p in self.history.ledger.players):
            raise Refusal(SEATS, f"{SEATS}.empty")
        self._transact(partial(self.history.append, pro.LinkIssued(seat, at)))

    def call_umpire(self, called: bool, at: int = 0) -> None:
        """In a tournament. While the umpire is called, no vote lapses and no roll-off decides."""
        if self.history.ledger.terms and called != self.history.ledger.umpire_called:
            self._transact(partial(self.history.append, pro.UmpireCalled(called, at)))

    def decree(self, settings: Mapping[str, Scalar], at: int = 0) -> None:
        """A tournament changes settings of a game that has not ended. More time calls off the last round."""
        table = self.history.table
        changed = {
            name: value
            for name, value in settings.items()
            if name != LAST_ROUND and table.settings.get(name) != value
        }
        check_settings(self.scenario.all_settings(self.history.header.mode), changed)
        if CLOSES_AT.of(changed) > at and table.settings.get(LAST_ROUND):
            changed[LAST_ROUND] = 0
        if changed and self.history.ledger.terms and not self.ended:
            self._transact(partial(self.history.append, pro.Decreed(changed, at)))

    def _offer(self, seat: Seat, offer_id: str, acting_for: Seat | None) -> Offer:
        if self.lacks_secrets:
            raise Refusal("kernel.replay-only")
        if acting_for in (None, seat):
            if offer_id.startswith("kernel.") and (offer := self.kernel_menu(seat).find(offer_id)):
                return offer
            menu = partial(self.menu, seat)
        elif acting_for not in range(1, len(self.history.ledger.players) + 1):
            raise Refusal(SEATS, f"{SEATS}.empty")
        elif seat != UMPIRE and self.history.ledger.players[seat - 1].left:
            raise Refusal(STALE)
        else:
            menu = partial(self.shared_menu, acting_for or 0)
        if offer := menu(brief=True).find(offer_id) or menu().find(offer_id):
            return offer
        raise Refusal(STALE)

    def act(
        self,
        seat: Seat,
        offer_id: str,
        answer: Answer,
        action_id: str,
        entropy: str | None = None,
        at: int = 0,
        acting_for: Seat | None = None,
    ) -> int:
        """Returns the line that bears the action's id. A resent action is applied once."""
        if seq := self.history.action_ids.get(action_id):
            return self._resent(seq, seat)
        gate.check_text(action_id)
        gate.check_text(entropy or "")
        offer = self._offer(seat, offer_id, acting_for)
        owner = seat if acting_for is None else acting_for
        side = self.history.ledger.side_of(owner)
        is_kernels = offer.kind in out_of_turn.HANDLERS or (offer.kind in lobby.HANDLERS and offer.aside)
        question = self.runner.question_for(side) if side and not is_kernels else None
        if question:
            answer = self.runner.check(question, answer)
        else:
            is_report = self.history.header.mode == "table" and not offer.kind.startswith("kernel.")
            may_insist = is_report and DOUBTED_REPORTS.in_force(self.history.table)
            answer = (gate.admit_report if may_insist else gate.admit)(offer, answer)
        given = (Requested if is_kernels else Answered if question else Acted)(
            id=action_id,
            seat=owner,
            side=side,
            by=None if owner == seat else seat,
            kind=offer.kind,
            subject=offer.subject,
            args={} if is_kernels else offer.args,
            answer=answer,
            entropy=action_id if entropy is None else entropy,
            at=at,
        )
        self._transact(partial(self._apply, given, offer, owner))
        return self.history.action_ids[action_id]

    def _resent(self, seq: int, seat: Seat) -> int:
        history = self.history
        first = history.event(seq)
        if isinstance(first, Input) and seat not in (first.seat, first.by):
            raise gate.malformed("id-taken")
        rewound = history.events[history.undone[seq] - 1] if seq in history.undone else None
        if isinstance(rewound, pro.Rewound) and rewound.cause == "error":
            raise RuleError
        return seq

    def _apply(self, given: Input, offer: Offer, seat: Seat) -> None:
        runner, seal = self.runner, seal_for(offer, given.side)
        if type(given) is Answered:
            runner.answer(given)
        elif handler := lobby.HANDLERS.get(given.kind):
            runner.journal.write(given, seal)
            handler(runner, self.history.ledger.players[seat - 1], given.answer)
        elif type(given) is Acted:
            runner.open(given, seal)
        else:
            runner.journal.write(given)
            out_of_turn.HANDLERS[given.kind](runner, seat, given.answer)
            motions.count_votes(runner)
            runner.go_on()
        runner.settle()
        if self.history.ledger.motions:
            motions.count_votes(runner)

    @property
    def is_timed(self) -> bool:
        """Whether a clock or a vote's deadline is running."""
        table, ledger = self.history.table, self.history.ledger
        return bool((MINUTES_A_SIDE.of(table) or ledger.open_motion) and ledger.started and not table.result)

    def skip_time(self, at: int, seconds: int) -> None:
        """So many seconds before `at` do not count, since the server was down or its clock was set."""
        if self.is_timed and not self.lacks_secrets:
            self._transact(partial(self.history.append, pro.ClockJumped(at, seconds)))

    @property
    def deadline(self) -> int | None:
        """When `lapse` is next due."""
        table, ledger = self.history.table, self.history.ledger
        if not (ledger.motions or CLOSES_AT.of(table)):
            return None
        if self.ended or not ledger.started or self.lacks_secrets:
            return None
        motion = ledger.open_motion
        closing = 0 if table.settings.get(LAST_ROUND) else CLOSES_AT.of(table)
        polling = motion.poll.deadline if motion and motion.poll and not ledger.umpire_called else None
        return min(filter(None, (closing, polling)), default=None)

    def lapse(self, at: int) -> None:
        deadline = self.deadline
        if deadline is not None and deadline <= at:
            self._transact(partial(self._lapse, at))

    def _lapse(self, at: int) -> None:
        history, motion = self.history, self.history.ledger.open_motion
        history.append(pro.Lapsed(at))
        if not history.table.settings.get(LAST_ROUND) and 0 < CLOSES_AT.of(history.table) <= at:
            motions.call_last_round(history)
        if motion and motion.poll and (motion.poll.deadline or 0) <= at and not history.ledger.umpire_called:
            motions.count_votes(self.runner, lapsed=True)
            self.runner.go_on()
            self.runner.settle()

    def _transact(self, work: Callable[[], object]) -> None:
        history = self.history
        point = history.savepoint()
        try:
            updates = self.notes_updates and not self.lacks_secrets
            if updates and not self._has_own_dice:
                self._renew_foreign_dice()
            if updates and self.ended:
                # A finished game has no offers that newer rules could change.
                self.update_rules(version.RULES)
            work()
            if updates and not self.ended:
                self.update_rules(version.RULES)
            self.forget_menus()
            # Listed now, so that a rule which cannot list the next offers fails this action and not the game.
            self.awaited()
            history.write_out()
        except Exception as error:
            kept_dice = self._undo(point)
            if isinstance(error, Refusal) and not kept_dice:
                raise
            raise RuleError from error
        self._has_own_dice = True

    def _renew_foreign_dice(self) -> None:
        journal = self.runner.journal
        if not self.ended and not journal.chance.can_continue(self.history.ledger.dice):
            journal.commit_to_dice(replace=True)

    def update_rules(self, rules: int) -> None:
        """Only between two actions, so that one version of the rules decides the whole of each."""
        table = self.history.table
        if table.rules < rules >= self.history.ledger.rules and not table.awaiting:
            self.history.append(pro.RulesUpdated(rules))
            self.runner.settle()

    def _undo(self, point: Savepoint) -> bool:
        """Dice that were rolled stay in the record, undone, so that trying again cannot change them."""
        history = self.history
        written = history.since(point)
        rolls = [line.seq for line, event in written if isinstance(event, Rolled) and event.link]
        in_flow = not any(isinstance(event, Requested | pro.Lapsed | pro.Started) for _, event in written)
        self.runner.drop()
        history.roll_back(point)
        if rolls and in_flow:
            history.extend(line for line, _ in written if line.seq <= rolls[-1])
            history.append(pro.Rewound(point.seq, "error"))
        self.recover()
        return history.seq > point.seq

    def preview(self, seat: Seat, offer_id: str, draft: Draft, acting_for: Seat | None = None) -> Preview:
        offer = self._offer(seat, offer_id, acting_for)
        side = self.history.ledger.side_of(acting_for or seat)
        if not offer.previews or side is None:
            return Preview()
        previews.check_draft(draft)
        try:
            return previews.preview_of(self.runner, side, offer, draft)
        except Exception as error:
            raise RuleError from error

    def foresee(self, seat: Seat, challenge: pro.Challenge) -> Foresight:
        if self.ended or self.lacks_secrets or not self.history.ledger.started:
            raise Refusal(STALE)
        gate.check_plain(gate.as_json(challenge))
        return remedies.foresee(self.runner, seat, challenge)

    def branch(self, seq: int, game: str, key: bytes, at: int = 0, bots: Iterable[Seat] = ()) -> "Game":
        """A new game that goes on, with fresh dice, from the first pause at or after line `seq`.

        Its seats are open, but for those that `bots` names.
        """
        history = self.history
        if any(
            seal.topic != SIMULTANEOUS or n not in history.undone for n, seal in history.unrevealed.items()
        ):
            raise Refusal("kernel.branch", "kernel.branch.secrets")
        if not 1 <= seq <= history.seq:
            raise Refusal("kernel.branch", "kernel.challenge.no-line")
        starts = [n for n, event in enumerate(history.events, 1) if starts_commit(event)]
        end = next((start - 1 for start in starts if start > seq), history.seq)
        while history.truth.at(end).result:
            end = max(start for start in starts if start <= end) - 1
        # The origin's key stays behind: it would tell the dice still to come there.
        lines = [Line(line.seq, line.data, history.plain_texts.get(line.seq)) for line in history.lines[:end]]
        copy = History(lines)
        seated = tuple(sorted(set(bots)))
        if not set(seated) <= {player.seat for player in copy.ledger.players}:
            raise Refusal(SEATS, f"{SEATS}.taken")
        copy.append(pro.Branched(game, history.ledger.game, at, seated), key)
        branched = Game(copy, scenario=self.scenario)
        branched.runner.journal.commit_to_dice(replace=True)
        branched.recover()
        return branched
