"""The hash chain: each line names the SHA-256 of the line before it."""

from hashlib import sha256

from msgspec import Struct

from .outcomes import Event
from .vocabulary import encode

GENESIS = "0" * 64


class Line(Struct, frozen=True, gc=False):
    """A line as it is stored. `secret` is kept beside it and is no part of the record.

    Beside a sealed line it is the salt and the plain text; beside the line that created or branched a game
    it is the key from which dice chains and salts derive.
    """

    seq: int
    data: bytes
    secret: bytes | None = None

    def with_secret(self, secret: bytes | None) -> "Line":
        return Line(self.seq, self.data, secret)


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def chain(seq: int, prev: str, event: Event) -> bytes:
    return b'{"seq":%d,"prev":"%b",%b' % (seq, prev.encode(), encode(event)[1:])
