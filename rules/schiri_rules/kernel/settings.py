"""House rules: the numbers of a scenario and the readings that players may choose."""

from collections.abc import Iterable, Mapping

from schiri_events.values import Frozen, Mode, RuleId, Scalar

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
