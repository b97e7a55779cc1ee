"""Released names of Warmaster that Schiri itself does not use."""

from schiri_projections.table import Table
from schiri_rules.kernel.settings import Setting

Carriers = tuple[tuple[str, str | None], ...]


def is_on(table: Table, setting: Setting | str) -> bool:
    """Takes a setting or its id."""
    return bool(table.settings[setting] if isinstance(setting, str) else setting.of(table))
