"""The one list of what a seat may do. It feeds the buttons, the gate and the bots."""

from msgspec.structs import replace

from schiri_events.values import UMPIRE, Seat, Side
from schiri_projections.ledger import Player

from .asides import CHAT_OFFER, aside_offers
from .lobby import ADD_BOT_OFFER, lobby_offers
from .menu import Awaited, Menu
from .motions import must_let_play_go_on
from .offers import Barred, Offer
from .runner import Runner
from .settings import ACT_FOR_OTHERS


class Menus:
    """Call `forget` whenever the game has changed."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._history = runner, runner.history
        self._asides: dict[Seat, tuple[object, Menu]] = {}
        self.forget()

    def forget(self) -> None:
        self._listed: dict[Side, list[Offer | Barred]] = {}
        self._flows: dict[Seat, Menu] = {}
        self._menus: dict[Seat, Menu] = {}
        self._awaited: list[Awaited] | None = None

    def of(self, seat: Seat) -> Menu:
        if seat not in self._menus:
            flow, asides = self.flow(seat), self._asides_of(seat)
            self._menus[seat] = Menu(flow.offers + asides.offers, flow.barred) if any(flow) else asides
        return self._menus[seat]

    def _asides_of(self, seat: Seat) -> Menu:
        """The same object for as long as nothing that it rests on changes."""
        table, ledger = self._history.table, self._history.ledger
        grounds = (
            (ledger.started, ledger.players, ledger.motions, ledger.claims, ledger.rewinds),
            must_let_play_go_on(self._history, seat),
            (
                table.last_input.get(seat),
                bool(table.awaiting),
                table.result,
                table.settings,
                len(table.pieces),
            ),
        )
        known = self._asides.get(seat)
        if known is None or known[0] != grounds:
            offers = list(aside_offers(self._runner, seat)) if ledger.started else [CHAT_OFFER]
            if ledger.started and seat != UMPIRE and not all(player.taken for player in ledger.players):
                offers.append(replace(ADD_BOT_OFFER, id=ADD_BOT_OFFER.kind))
            known = self._asides[seat] = grounds, Menu(offers, [])
        return known[1]

    def flow(self, seat: Seat) -> Menu:
        """What the lobby, the running action or the rules offer."""
        if seat not in self._flows:
            ledger = self._history.ledger
            player = ledger.players[seat - 1] if seat != UMPIRE else None
            if player is None or player.left or self._history.table.result or ledger.open_motion:
                self._flows[seat] = _EMPTY
            else:
                self._flows[seat] = self._flow(player)
        return self._flows[seat]

    def _flow(self, player: Player) -> Menu:
        runner, table, ledger = self._runner, self._history.table, self._history.ledger
        # An id names the question and the latest rewind, so it outlasts whatever other seats do meanwhile.
        anchor = max(table.phase_line, table.last_input.get(player.seat, (0, 0))[0])
        if not ledger.started:
            offers = lobby_offers(runner, player) if player.taken else ()
            return Menu([replace(o, id=o.kind if o.aside else f"{o.kind}@{anchor}") for o in offers], [])
        if table.awaiting:
            question = runner.question_for(player.side)
            if question is None:
                return _EMPTY
            name = f"{question.offer.kind}@{table.question}.{ledger.rewinds}"
            return Menu([replace(question.offer, id=name, previews=question.preview is not None)], [])
        if player.side in table.out:
            return _EMPTY
        if player.side not in self._listed:
            self._listed[player.side] = runner.listed(runner.situation(player.side), player.side)
        if not self._listed[player.side]:
            return _EMPTY
        menu, suffix, previewers = Menu([], []), f"@{anchor}.{ledger.rewinds}", runner.rules.previewers
        teammates = set(ledger.seats_of(player.side)) - {player.seat} if ledger.claims else ()
        for entry in self._listed[player.side]:
            if teammates and ledger.claims.get(entry.subject or "") in teammates:
                continue
            if isinstance(entry, Barred):
                menu.barred.append(entry)
            else:
                name = f"{entry.kind}:{entry.subject}{suffix}" if entry.subject else entry.kind + suffix
                menu.offers.append(replace(entry, id=name, previews=entry.kind in previewers))
        return menu

    def shared(self, seat: Seat) -> Menu:
        """The part of a seat's menu that another may answer for it."""
        history = self._history
        if not (history.ledger.started and history.table.settings.get(ACT_FOR_OTHERS)):
            return _EMPTY
        if history.has_hidden_state and history.header.mode == "screen":
            return _EMPTY
        flow = self.flow(seat)
        offers = [offer for offer in flow.offers if not (offer.private or offer.sealed)]
        return Menu(offers, [] if history.has_hidden_state else flow.barred)

    def awaited(self) -> list[Awaited]:
        if self._awaited is None:
            self._awaited = self._find_awaited()
        return self._awaited

    def _find_awaited(self) -> list[Awaited]:
        history = self._history
        if history.table.result:
            return []
        if motion := history.ledger.open_motion:
            gone = [player.seat for player in history.ledger.players if player.left]
            return [Awaited(seat, "kernel.vote") for seat in motion.undecided() if seat not in gone]
        awaited = []
        for player in history.ledger.players:
            offer = next((offer for offer in self.flow(player.seat).offers if not offer.aside), None)
            if offer is None:
                continue
            if not history.table.awaiting and history.ledger.started:
                awaited.append(Awaited(player.seat))
            elif offer.private or offer.sealed or history.has_hidden_state:
                awaited.append(Awaited(player.seat, None if offer.args else offer.kind))
            else:
                awaited.append(Awaited(player.seat, offer.kind, offer.subject, offer.args))
        return awaited


_EMPTY = Menu([], [])
