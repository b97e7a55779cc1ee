"""Secrets: the chain holds a salted hash, and the plain text is stored beside it until it is revealed."""

from .chain import digest
from .outcomes import Event
from .proceedings import Revealed, Sealed
from .reasons import Input
from .values import Side
from .vocabulary import decode_event, encode

SALT_LENGTH = 32


def seal(event: Event, side: Side, topic: str, salt: str) -> tuple[Sealed, bytes]:
    secret = salt.encode() + encode(event)
    if isinstance(event, Input):
        return Sealed(side, digest(secret), topic, event.id, event.entropy), secret
    return Sealed(side, digest(secret), topic), secret


def unseal(secret: bytes) -> Event:
    return decode_event(secret[SALT_LENGTH:])


def reveal(seq: int, secret: bytes) -> Revealed:
    return Revealed(seq, secret[:SALT_LENGTH].decode(), secret[SALT_LENGTH:].decode())


def secret_of(revealed: Revealed) -> bytes:
    return (revealed.salt + revealed.text).encode()
