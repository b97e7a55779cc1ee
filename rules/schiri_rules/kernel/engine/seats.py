"""Who sits where: taking, leaving and freeing seats, names, and the number of players."""

from collections.abc import Iterator
from itertools import count
from unicodedata import normalize

from schiri_events.proceedings import Renamed, SeatFreed, SeatsChanged, SeatTaken
from schiri_events.values import Answer, Seat, Text
from schiri_projections.ledger import Ledger, Player

from .. import forms
from ..offers import Offer, Refusal
from . import gate
from .mended import OPEN_LOBBY
from .runner import Runner

SEATS = "kernel.seats"
ADD_BOT = "kernel.add-bot"
RENAME = "kernel.rename"
LEAVE = "kernel.leave"
FREE_SEAT = "kernel.free-seat"
PLAYERS = "kernel.players"
LONGEST_NAME = 40

ADD_BOT_OFFER = Offer(ADD_BOT, [{}], aside=True, id=ADD_BOT)


def _as_read(name: str) -> str:
    return "".join(sign for sign in normalize("NFKC", name).casefold() if sign.isprintable())


def fit_name(ledger: Ledger, name: str, seat: Seat | None) -> str:
    """A name that another player has gets a number, so that they can be told apart."""
    name = " ".join(name.split())
    gate.check_text(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(SEATS, f"{SEATS}.name", most=LONGEST_NAME)
    taken = {_as_read(player.name) for player in ledger.players if player.taken and player.seat != seat}
    if _as_read(name) not in taken or not OPEN_LOBBY.in_force(ledger):
        return name
    numbered = (f"{name[: LONGEST_NAME - 2].rstrip()} {number}" for number in count(2))
    return next(other for other in numbered if _as_read(other) not in taken)


def free_seat(runner: Runner, wanted: Seat | None = None) -> Seat:
    for player in runner.history.ledger.players:
        if not player.taken and wanted in (None, player.seat):
            return player.seat
    raise Refusal(SEATS, f"{SEATS}.full" if wanted is None else f"{SEATS}.taken")


def seat_offers(runner: Runner, player: Player) -> Iterator[Offer]:
    """Those of the lobby. An id that names the seats goes stale when one of them changes hands."""
    ledger = runner.history.ledger
    if not all(other.taken for other in ledger.players):
        yield ADD_BOT_OFFER
    if not OPEN_LOBBY.in_force(ledger):
        return
    name = forms.Words("name", LONGEST_NAME, default=player.name)
    yield Offer(RENAME, [], fields=(name,), aside=True, id=RENAME)
    yield Offer(LEAVE, [{}], aside=True, id=LEAVE, final=True)
    if others := [other for other in ledger.players if other.taken and other is not player]:
        labels = tuple(Text(f"{FREE_SEAT}.of", {"seat": other.seat}) for other in others)
        seats = [{"seat": other.seat} for other in others]
        yield Offer(
            FREE_SEAT, seats, labels=labels, aside=True, id=f"{FREE_SEAT}@{ledger.seated}", final=True
        )
    fewest, most = runner.scenario.players
    if fewest < most:
        players = forms.Number("players", fewest, most, default=len(ledger.players))
        yield Offer(PLAYERS, [], fields=(players,), aside=True, id=PLAYERS)


def add_bot(runner: Runner, _: Player, __: Answer) -> None:
    seat = free_seat(runner)
    runner.history.append(SeatTaken(seat, fit_name(runner.history.ledger, f"Bot {seat}", seat), bot=True))


def rename(runner: Runner, player: Player, answer: Answer) -> None:
    runner.history.append(Renamed(player.seat, fit_name(runner.history.ledger, answer["name"], player.seat)))


def _free(runner: Runner, player: Player) -> None:
    players = runner.history.ledger.players
    stays = any(other.taken and other.side == player.side and other is not player for other in players)
    runner.history.append(SeatFreed(player.seat, None if stays else player.side))


def leave(runner: Runner, player: Player, _: Answer) -> None:
    _free(runner, player)


def free_another(runner: Runner, player: Player, answer: Answer) -> None:
    ledger = runner.history.ledger
    other = ledger.players[answer["seat"] - 1]
    # Whoever takes the seat next can read all that was ever sealed to its side.
    has_secret = runner.scenario.game.secret_armies and other.side in ledger.armies
    if has_secret and not other.bot and other.side != player.side:
        raise Refusal(SEATS, f"{SEATS}.secret")
    _free(runner, other)


def change_count(runner: Runner, _: Player, answer: Answer) -> None:
    history, wanted = runner.history, answer["players"]
    if sitting := [other for other in history.ledger.players[wanted:] if other.taken and not other.bot]:
        raise Refusal(SEATS, f"{SEATS}.in-use", seat=sitting[-1].seat)
    for seat in range(wanted, len(history.ledger.players)):
        if history.ledger.players[seat].taken:
            _free(runner, history.ledger.players[seat])
    history.append(SeatsChanged(runner.scenario.seating(wanted)))


HANDLERS = {ADD_BOT: add_bot, RENAME: rename, LEAVE: leave, FREE_SEAT: free_another, PLAYERS: change_count}
