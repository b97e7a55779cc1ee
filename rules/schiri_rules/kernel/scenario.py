"""What a base game and a scenario tell the kernel about themselves."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec.structs import replace

from schiri_events.values import Army, Layout, Mode, RuleId, Scalar, Side, Text

from .mends import Mend
from .offers import Offer, Prospect, Question
from .picture import Exhibit
from .rulebook import Decision, Rulebook, Situation
from .settings import Setting, kernel_settings

if TYPE_CHECKING:
    from .catalogue import Texts

MODES: tuple[Mode, ...] = ("screen", "table")
Settings = Mapping[str, Scalar]


class Strategy(Protocol):
    """Plays every bot seat of one game, so at the table it can keep one hidden board for all.

    `offers` ends with the rules' asides, if any. It may be made anew at any point of a game. Returning
    None sends the first suggestion.
    """

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None: ...


def _no_objections(*_: object) -> Iterable[Text]:
    return ()


@dataclass(frozen=True, eq=False)
class BaseGame:
    id: str
    prefix: str
    """Of its rule ids."""
    unit: Literal["inch", "cm"]
    texts: Path
    """A folder of catalogue files."""
    rules: Mapping[Mode, Rulebook]
    samples: Mapping[str, Army]
    terrain_kinds: tuple[str, ...]
    conditions: tuple[str, ...] = ()
    """Those that a player may set or clear by an adjustment."""
    settings: tuple[Setting, ...] = ()
    secret_armies: bool = False
    check_army: Callable[[Army, Mode], None] = lambda army, mode: None
    """Raises a Refusal for an army that cannot be played at all in that mode."""
    mends: tuple[Mend, ...] = ()


@dataclass(frozen=True, eq=False)
class Scenario:
    id: str
    game: BaseGame
    prefixes: tuple[str, ...]
    """Of its clauses' ids."""
    players: tuple[int, int]
    sides: int | None
    """None gives each seat a side of its own; otherwise seats beyond that number form teams."""
    rules: Rulebook
    layout: Layout
    bot: Callable[[Mode, Random], Strategy]
    settings: tuple[Setting, ...] = ()
    army_objections: Callable[[Army, Settings], Iterable[Text]] = _no_objections
    """How an army breaks the scenario's limits. The others may accept it all the same."""
    layout_objections: Callable[[Layout, Settings], Iterable[Text]] = _no_objections
    """Which of the scenario's measurements a table breaks. Such a table is refused."""
    samples: Mapping[str, Army] | None = None
    """In place of the base game's."""
    texts: Path | None = None
    """A further folder of catalogue files."""
    rules_by_mode: Mapping[Mode, Rulebook] = field(default_factory=dict)
    """For automata and reports that exist in one mode only."""
    mends: tuple[Mend, ...] = ()
    tracks: tuple[tuple[RuleId, ...] | None, ...] = (None,)
    """The rules that score on each track; a later track only breaks ties. None stands for all other rules.

    Without a None those do not score at all. The phrase `track.<n>` names a track, from 0.
    """
    definition: str | None = None
    """The text of the file that it was read from. Each of its games records that."""
    own_texts: "Texts | None" = None
    """Rule texts and phrases that are in no folder."""
    as_played: Callable[[Layout, Settings], Layout] = lambda layout, settings: layout
    """The table that a layout comes to under the settings when the game starts, for the lobby to show."""

    @cached_property
    def rulebooks(self) -> dict[Mode, Rulebook]:
        return {mode: Rulebook(self.game.rules[mode], self._own_rules(mode)) for mode in MODES}

    def _own_rules(self, mode: Mode) -> Rulebook:
        """A scenario that paints no picture shows its status lines in the picture's place."""
        own = Rulebook(self.rules, self.rules_by_mode.get(mode, Rulebook()))
        if not own.painters:

            @own.picture
            def status_lines(situation: Situation) -> Iterator[Exhibit]:
                for reporter in reversed(own.reporters):
                    yield from (Exhibit(line.key, "reminder", line) for line in reporter(situation))

        return own

    @property
    def sample_armies(self) -> Mapping[str, Army]:
        return self.samples or self.game.samples

    def all_settings(self, mode: Mode) -> tuple[Setting, ...]:
        """A scenario's setting replaces a base game's of the same id."""
        every = (*self.game.settings, *self.settings, *kernel_settings(mode))
        return tuple({setting.id: setting for setting in every}.values())

    def track_of(self, rule: RuleId) -> int | None:
        for track, rules in enumerate(self.tracks):
            if rules and rule in rules:
                return track
        return self.tracks.index(None) if None in self.tracks else None

    def on_their_tracks(self, prospects: Iterable[Prospect]) -> Iterator[Prospect]:
        for prospect in prospects:
            if (track := self.track_of(prospect.rule)) is not None:
                yield prospect if prospect.track == track else replace(prospect, track=track)

    def with_defaults(self, settings: Settings, mode: Mode = "screen") -> dict[str, Scalar]:
        return {setting.id: setting.default for setting in self.all_settings(mode)} | dict(settings)

    @cached_property
    def readings(self) -> dict[RuleId, tuple[str, ...]]:
        """The settings that bear on each rule."""
        bearing: dict[RuleId, tuple[str, ...]] = {}
        for setting in self.all_settings("screen"):
            for rule in setting.rules:
                bearing[rule] = (*bearing.get(rule, ()), setting.id)
        return bearing

    def seating(self, players: int) -> tuple[Side, ...]:
        return tuple("ABCD"[seat % (self.sides or players)] for seat in range(players))
