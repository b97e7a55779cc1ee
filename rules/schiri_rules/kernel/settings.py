"""House rules: the numbers of a scenario and the readings that players may choose."""

from collections.abc import Iterable, Mapping
from typing import Generic

from typing_extensions import TypeVar

from schiri_events.values import CM, INCH, Frozen, Mode, RuleId, Scalar
from schiri_projections.table import Table

from .offers import Refusal

DISPUTES = "disputes"
PATIENCE = "patience"
ACT_FOR_OTHERS = "act-for-others"
CLOCK = "clock"
CLOSING_TIME = "closing-time"

V = TypeVar("V", bound=Scalar, covariant=True, default=Scalar)


class Setting(Frozen, Generic[V], frozen=True):
    """A yes or no, one of `choices`, or a number from `least` to `most`, as `default` is.

    Its phrases are `setting.<id>`, `setting.<id>.help` and `setting.<id>.<choice>`. Rulings under `rules`
    cite it, and a dispute over one of them can change it. A new setting's default must be how the game
    was played before it.
    """

    id: str
    default: V
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 0
    unit: str = ""
    """How a number is shown: "length", "time" (seconds since 1970), or plain."""
    rules: tuple[RuleId, ...] = ()
    prominent: bool = False
    """Shown up front at set-up rather than among the house rules."""

    def of(self, game: Table | Mapping[str, Scalar]) -> V:
        """Its value in a game. A game that is older than the setting plays by the default."""
        values = game.settings if isinstance(game, Table) else game
        return values.get(self.id, self.default)  # type: ignore[return-value]

    def allows(self, value: object) -> bool:
        if isinstance(self.default, bool):
            return isinstance(value, bool)
        if isinstance(self.default, int):
            return type(value) is int and self.least <= value <= self.most
        return value in self.choices


def flag(name: str, default: bool, *rules: RuleId) -> Setting[bool]:
    return Setting(name, default, rules=rules)


def pick(name: str, choices: tuple[str, ...], *rules: RuleId, prominent: bool = False) -> Setting[str]:
    """The first choice is the default."""
    return Setting(name, choices[0], choices, rules=rules, prominent=prominent)


def number(
    name: str, default: int, least: int, most: int, *rules: RuleId, prominent: bool = False
) -> Setting[int]:
    return Setting(name, default, least=least, most=most, rules=rules, prominent=prominent)


def in_inches(name: str, default: float, least: float, most: float, *rules: RuleId) -> Setting[int]:
    return _length(INCH, name, default, least, most, rules)


def in_centimetres(name: str, default: float, least: float, most: float, *rules: RuleId) -> Setting[int]:
    return _length(CM, name, default, least, most, rules)


def _length(
    unit: int, name: str, default: float, least: float, most: float, rules: tuple[RuleId, ...]
) -> Setting[int]:
    return Setting(name, round(default * unit), (), round(least * unit), round(most * unit), "length", rules)


def declared_in(module: Mapping[str, object]) -> tuple[Setting, ...]:
    """Given `globals()`, the settings that a module has named so far, in their order."""
    return tuple(value for value in module.values() if isinstance(value, Setting))


WHO_DECIDES = pick(DISPUTES, ("umpire", "vote", "roll-off"))
SECONDS_TO_VOTE = number(PATIENCE, 180, 5, 7 * 24 * 3600)
MINUTES_A_SIDE = number(CLOCK, 0, 0, 600)
CLOSES_AT = Setting(CLOSING_TIME, 0, most=2**40, unit="time")


def acting_for_others(mode: Mode) -> Setting[bool]:
    return flag(ACT_FOR_OTHERS, mode == "table")


def kernel_settings(mode: Mode) -> tuple[Setting, ...]:
    return WHO_DECIDES, SECONDS_TO_VOTE, acting_for_others(mode), MINUTES_A_SIDE, CLOSES_AT


def check_settings(known: Iterable[Setting], values: Mapping[str, object]) -> None:
    settings = {setting.id: setting for setting in known}
    for name, value in values.items():
        if name not in settings:
            raise Refusal("kernel.settings", "kernel.no-such-setting", setting=name[:80])
        if not settings[name].allows(value):
            raise Refusal("kernel.settings", "kernel.bad-setting", setting=name, value=str(value)[:80])
