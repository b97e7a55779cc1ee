"""Where a game's unpredictable values come from."""

from typing import Protocol

from schiri_events import dice
from schiri_events.dice import DiceState
from schiri_events.seals import SALT_LENGTH


class Chance(Protocol):
    """`seq` is the line that the value is for."""

    def anchor(self, state: DiceState, seq: int) -> str: ...

    def throw(self, state: DiceState, count: int, sides: int, seq: int) -> tuple[str | None, tuple[int, ...]]:
        """The next link, and the faces that it gives."""

    def salt(self, seq: int) -> str: ...

    def can_continue(self, state: DiceState) -> bool:
        """Whether the committed chains are ours. They are not in a game imported without its key."""


class KeyedChance:
    """Everything derives from the game's secret key."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    def anchor(self, state: DiceState, seq: int) -> str:
        if state.chains:
            return dice.reserve_anchor(self._key, state.committed)
        return dice.secret_link(self._key, state.committed, 0)

    def throw(self, state: DiceState, count: int, sides: int, seq: int) -> tuple[str | None, tuple[int, ...]]:
        chain = state.chains[0]
        link = dice.secret_link(self._key, chain.number, chain.spent + 1)
        return link, dice.faces(link, state.pool, sides, count)

    def salt(self, seq: int) -> str:
        return dice.derive(self._key, "salt", seq)[:SALT_LENGTH]

    def can_continue(self, state: DiceState) -> bool:
        if not state.chains:
            return False
        chain = state.chains[0]
        return dice.secret_link(self._key, chain.number, chain.spent) == chain.tip
