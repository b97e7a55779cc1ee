"""House rules: the numbers of a scenario and the readings that players may choose."""

from collections.abc import Iterable, Mapping

from schiri_events.values import CM, INCH, Frozen, Mode, RuleId, Scalar
from schiri_projections.table import Table

from .offers import Refusal

DISPUTES = "disputes"
PATIENCE = "patience"
ACT_FOR_OTHERS = "act-for-others"
CLOCK = "clock"
CLOSING_TIME = "closing-time"


class Setting(Frozen, frozen=True):
    """A yes or no, one of `choices`, or a number from `least` to `most`, as `default` is.

    Its phrases are `setting.<id>`, `setting.<id>.help` and `setting.<id>.<choice>`. Rulings under `rules`
    cite it, and a dispute over one of them can change it.
    """

    id: str
    default: Scalar
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 0
    unit: str = ""
    """How a number is shown: "length", "time" (seconds since 1970), or plain."""
    rules: tuple[RuleId, ...] = ()
    prominent: bool = False
    """Shown up front at set-up rather than among the house rules."""

    def allows(self, value: object) -> bool:
        if isinstance(self.default, bool):
            return isinstance(value, bool)
        if isinstance(self.default, int):
            return type(value) is int and self.least <= value <= self.most
        return value in self.choices


def flag(name: str, default: bool, *rules: RuleId) -> Setting:
    return Setting(name, default, rules=rules)


def pick(name: str, choices: tuple[str, ...], *rules: RuleId, prominent: bool = False) -> Setting:
    """The first choice is the default."""
    return Setting(name, choices[0], choices, rules=rules, prominent=prominent)


def number(
    name: str, default: int, least: int, most: int, *rules: RuleId, prominent: bool = False
) -> Setting:
    return Setting(name, default, least=least, most=most, rules=rules, prominent=prominent)


def in_inches(name: str, default: float, least: float, most: float, *rules: RuleId) -> Setting:
    return _length(INCH, name, default, least, most, rules)


def in_centimetres(name: str, default: float, least: float, most: float, *rules: RuleId) -> Setting:
    return _length(CM, name, default, least, most, rules)


def _length(
    unit: int, name: str, default: float, least: float, most: float, rules: tuple[RuleId, ...]
) -> Setting:
    return Setting(name, round(default * unit), (), round(least * unit), round(most * unit), "length", rules)


def declared_in(module: Mapping[str, object]) -> tuple[Setting, ...]:
    """Given `globals()`, the settings that a module has named so far, in their order."""
    return tuple(value for value in module.values() if isinstance(value, Setting))


def value_of(table: Table, setting: Setting) -> Scalar:
    """A game that is older than the setting plays by its default."""
    return table.settings.get(setting.id, setting.default)


def amount(table: Table, setting: Setting) -> int:
    return int(table.settings.get(setting.id, setting.default))


def holds(table: Table, setting: Setting) -> bool:
    return bool(table.settings.get(setting.id, setting.default))


def by_default(table: Table, setting: Setting) -> bool:
    return value_of(table, setting) == setting.default


def kernel_settings(mode: Mode) -> tuple[Setting, ...]:
    return (
        Setting(DISPUTES, "umpire", ("umpire", "vote", "roll-off")),
        Setting(PATIENCE, 180, least=5, most=7 * 24 * 3600),
        Setting(ACT_FOR_OTHERS, mode == "table"),
        Setting(CLOCK, 0, most=600),
        Setting(CLOSING_TIME, 0, most=2**40, unit="time"),
    )


def check_settings(known: Iterable[Setting], values: Mapping[str, object]) -> None:
    settings = {setting.id: setting for setting in known}
    for name, value in values.items():
        if name not in settings:
            raise Refusal("kernel.settings", "kernel.no-such-setting", setting=name[:80])
        if not settings[name].allows(value):
            raise Refusal("kernel.settings", "kernel.bad-setting", setting=name, value=str(value)[:80])
