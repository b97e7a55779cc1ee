"""One socket's conversation, whatever carries it."""

import asyncio
import logging
from contextlib import suppress

import msgspec
from msgspec import Struct

from schiri_events.parsing import UNREADABLE
from schiri_events.store import Unavailable
from schiri_events.store.annex import Role
from schiri_events.values import Seat
from schiri_events.wording import Language
from schiri_rules.kernel.disputes.ladder import would_reverse_dice
from schiri_rules.kernel.game import RuleError
from schiri_rules.kernel.offers import Doubted, Refusal

from ..errors import (
    ERROR,
    FORBIDDEN,
    STORAGE,
    TOO_FAST,
    TOO_LARGE,
    WOULD_END,
    ServerError,
    malformed,
    unreadable,
)
from ..limits import KIB, SIGNAL_BYTES, Bucket
from ..messages import (
    Act,
    AskMenu,
    AskPreview,
    Closing,
    Done,
    Foresee,
    Foreseen,
    Hello,
    Incoming,
    Ping,
    Pong,
    Previewed,
    Refused,
    Signal,
)
from ..process import metrics
from .acting import WouldEnd
from .feed import Watcher, Wire, encode
from .hub import Hub
from .menus import answer_menu
from .refusals import explain
from .room import Room

log = logging.getLogger("schiri.socket")
TOO_FAST_PAUSE = 0.02
_decode = msgspec.json.Decoder(Incoming).decode


class _Named(Struct):
    id: str | None = None


class _Asking(Struct):
    ask: _Named


def _read(frame: str | bytes) -> Incoming:
    try:
        message: Incoming = _decode(frame)
    except UNREADABLE as error:
        raise unreadable(error) from error
    return message


def _ids_in(frame: str | bytes) -> list[str | None]:
    """Of a frame that is not taken: its own, and that of a question which came with it."""
    ids: list[str | None] = [None]
    with suppress(*UNREADABLE):
        ids[0] = msgspec.json.decode(frame, type=_Named).id
        ids.append(msgspec.json.decode(frame, type=_Asking).ask.id)
    return [id and id[:200] for id in ids]


def _refused(id: str | None, error: ServerError, language: Language) -> Refused:
    return Refused(id, f"server.{error.cause.error}", error.message(language))


def _turn_away(wire: Wire, error: ServerError, language: Language) -> None:
    if error.cause.status < 500:
        wire.hang_up(Closing.BAD_TOKEN, "This link is not valid here.")
    elif error.cause.error == STORAGE.error:
        wire.hang_up(Closing.AWAY, "The database is away.")
    else:
        # In a frame, since a close reason has no room for the whole message.
        wire.write(encode(_refused(None, error, language)))
        wire.hang_up(Closing.AWAY, "This game cannot be opened here just now.")


class Session:
    def __init__(self, hub: Hub, room: Room, watcher: Watcher, language: Language) -> None:
        self._hub, self._room, self._watcher, self._language = hub, room, watcher, language
        self._frames, self._work = Bucket(hub.options.limits.frames), Bucket(hub.options.limits.work)

    @classmethod
    async def open(cls, hub: Hub, game_id: str, wire: Wire, frame: str | bytes) -> "Session | None":
        """Answers a socket's first frame. Without a session, the socket has been closed."""
        try:
            hello = _read(frame)
        except ServerError:
            hello = None
        if not isinstance(hello, Hello):
            wire.hang_up(Closing.NO_HELLO, "The first frame must be a hello.")
            return None
        limits = hub.options.limits
        try:
            room = hub.room(game_id)
            async with room.fresh() as game:
                grant = hub.admit(room, hello.token)
                most = limits.spectators if grant.seat is None else limits.sockets_of_seat
                if room.feed.count(grant.seat) >= most:
                    if grant.seat is None:
                        wire.hang_up(Closing.TOO_MANY, f"A game has room for {most} spectators.")
                        return None
                    # A phone that keeps changing networks leaves dead sockets, which must not lock it out.
                    oldest = next(w for w in room.feed.watchers() if w.grant.seat == grant.seat)
                    room.feed.remove(oldest)
                    oldest.wire.hang_up(Closing.TOO_MANY, f"A seat has room for {most} connections.")
                watcher = Watcher(wire, grant, hello.others, hello.brief, hello.outlook_patches)
                room.feed.welcome(game, watcher, hello.after, hub.now())
                hub.keep_going(room, game)
        except Unavailable:
            wire.hang_up(Closing.AWAY, "The database is away.")
        except ServerError as error:
            _turn_away(wire, error, hello.lang)
        except Exception:
            metrics.ERRORS.inc()
            log.exception("a game could not be opened", extra={"game": game_id})
            wire.hang_up(Closing.ERROR)
        else:
            return cls(hub, room, watcher, hello.lang)
        return None

    def close(self) -> None:
        self._room.feed.remove(self._watcher)

    async def receive(self, frame: str | bytes) -> None:
        try:
            if not self._frames.take():
                raise ServerError(TOO_FAST)
            message = _read(frame)
        except Exception as error:
            for id in _ids_in(frame):
                await self._refuse(id, error)
        else:
            await self._answer(message)
            if type(message) is not Act:
                await asyncio.sleep(0)
            elif message.ask:
                await self._answer(message.ask)
        if pause := self._work.debt():
            await asyncio.sleep(pause)

    async def _answer(self, message: Incoming) -> None:
        try:
            if type(message) is Act:
                seq = await self._hub.act(self._room, self._seat(), message, self._watcher, self._work)
                self._watcher.send(encode(Done(message.id, seq)))
            else:
                await self._look(message)
        except Unavailable:
            # Neither `done` nor `refused` would be known to be true. The resend will find out.
            self.close()
            self._watcher.wire.hang_up(Closing.AWAY, "The database is away.")
        except WouldEnd:
            await self._refuse(getattr(message, "id", None), ServerError(WOULD_END))
        except Exception as error:
            await self._refuse(getattr(message, "id", None), error)

    def _seat(self) -> Seat:
        if self._watcher.grant.seat is None:
            raise ServerError(FORBIDDEN)
        return self._watcher.grant.seat

    async def _look(self, message: Incoming) -> None:
        """The messages that change nothing."""
        room, watcher = self._room, self._watcher
        match message:
            case AskMenu():
                async with room as game:
                    with self._work.charging_time():
                        watcher.send(encode(answer_menu(game, watcher.grant.seat, message)))
                # Not at once, since a teammate's question often comes in the same moment.
                asyncio.get_running_loop().call_soon(game.forget_whole_menus)
            case Ping():
                watcher.send(encode(Pong(room.feed.seq)))
            case Signal():
                if watcher.grant.role not in (Role.SEAT, Role.UMPIRE) and message.kind != "lead":
                    raise ServerError(FORBIDDEN)
                message.seat = watcher.grant.seat
                if len(signal := encode(message)) > SIGNAL_BYTES:
                    raise ServerError(TOO_LARGE, size=f"{SIGNAL_BYTES // KIB} kB")
                with self._work.charging_time():
                    room.feed.relay(signal, watcher)
            case AskPreview() | Foresee():
                seat = self._seat()
                async with room as game:
                    with self._work.charging_time():
                        if isinstance(message, AskPreview):
                            preview = game.preview(seat, message.offer, message.draft, message.acting_for)
                            watcher.send(encode(Previewed(message.id, preview)))
                        else:
                            foresight = game.foresee(seat, message.challenge)
                            dice_stand = would_reverse_dice(game.history, message.challenge)
                            watcher.send(encode(Foreseen(message.id, foresight, dice_stand)))
            case _:
                raise malformed("second-hello")

    async def _refuse(self, id: str | None, error: Exception) -> None:
        metrics.REFUSALS.inc()
        if not isinstance(error, Refusal | ServerError) or (isinstance(error, RuleError) and error.__cause__):
            metrics.ERRORS.inc()
            log.error("a frame failed", extra={"game": self._room.id}, exc_info=error)
        if isinstance(error, Refusal):
            feed = self._room.feed
            words = explain(error.text, self._language, feed.view_of(self._watcher.grant.seat), feed.scenario)
            refused = Refused(id, error.rule, words, error.text, may_insist=isinstance(error, Doubted))
        else:
            failure = error if isinstance(error, ServerError) else ServerError(ERROR)
            refused = _refused(id, failure, self._language)
        self._watcher.send(encode(refused))
        await asyncio.sleep(TOO_FAST_PAUSE if self._frames.level() < 1 else 0)
