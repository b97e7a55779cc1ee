"""What is stored beside a game and is no part of its record: who may enter, webhooks, and its photos' names.

It is a stream of its own, so a seat and its token land in one commit and other servers hear of a revocation.
"""

from collections.abc import Iterable
from enum import StrEnum
from hashlib import sha256

import msgspec
from msgspec import Struct

from ..values import Seat


class Role(StrEnum):
    INVITATION = "invitation"
    SPECTATOR = "spectator"
    TV = "tv"
    SEAT = "seat"
    UMPIRE = "umpire"


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class Granted(_Entry, frozen=True, tag="granted"):
    digest: str
    role: Role
    seat: Seat | None = None


class Revoked(_Entry, frozen=True, tag="revoked"):
    digest: str


class CodeIssued(_Entry, frozen=True, tag="code-issued"):
    """The game's join code from now on. A hash would not protect anything this short."""

    code: str


class WebhookSet(_Entry, frozen=True, tag="webhook-set"):
    seat: Seat
    url: str | None
    language: str = "en"
    address: str = ""
    """Where that player reaches the server."""


class PhotoAdded(_Entry, frozen=True, tag="photo-added"):
    digest: str


Entry = Granted | Revoked | CodeIssued | WebhookSet | PhotoAdded
decode_entry = msgspec.json.Decoder(Entry).decode


def token_digest(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()


class Annex:
    """The fold of a game's entries."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.version = 0
        self.grants: dict[str, Granted] = {}
        self.revoked: set[str] = set()
        self.code: str | None = None
        self.webhooks: dict[Seat, WebhookSet] = {}
        self.photos: list[str] = []
        self.extend(entries)

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.version += 1
            match entry:
                case Granted():
                    self.grants[entry.digest] = entry
                case Revoked():
                    self.grants.pop(entry.digest, None)
                    self.revoked.add(entry.digest)
                case CodeIssued():
                    self.code = entry.code
                case WebhookSet(url=None):
                    self.webhooks.pop(entry.seat, None)
                case WebhookSet():
                    self.webhooks[entry.seat] = entry
                case PhotoAdded():
                    self.photos.append(entry.digest)

    def grant_of(self, token: str) -> Granted | None:
        return self.grants.get(token_digest(token))
