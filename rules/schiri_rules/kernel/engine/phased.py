"""Hooks that are called in some phases only."""

from collections.abc import Iterable
from typing import Self, TypeVar

Phases = frozenset[str] | None
"""None for a hook that is always called."""
H = TypeVar("H")


class Phased(list[tuple[H, Phases]]):
    """Hooks with their phases, in the order of registration. They are also filed by phase."""

    def __init__(self) -> None:
        self._always: list[H] = []
        self._by_phase: dict[str | None, list[H]] = {}

    def append(self, entry: tuple[H, Phases]) -> None:
        super().append(entry)
        hook, phases = entry
        for phase in self._by_phase if phases is None else phases:
            self._by_phase[phase] = [*self.during(phase), hook]
        if phases is None:
            self._always = [*self._always, hook]

    def __iadd__(self, entries: Iterable[tuple[H, Phases]]) -> Self:  # type: ignore[misc, override]
        for entry in entries:
            self.append(entry)
        return self

    def during(self, phase: str | None) -> list[H]:
        """The list must not be changed."""
        return self._by_phase.get(phase, self._always)
