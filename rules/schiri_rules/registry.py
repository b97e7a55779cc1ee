"""The scenarios that Schiri knows. Each is imported when it is first needed."""

from importlib import import_module

from .kernel.scenario import Scenario

_MODULES = {
    "treasure-hunt": "schiri_rules.warhammer.hunt",
    "village": "schiri_rules.warmaster.village",
    "hill": "schiri_rules.warmaster.hill",
    "river": "schiri_rules.warmaster.river",
    "raid": "schiri_rules.warmaster.raid",
    "zombies": "schiri_rules.infinity.zombies",
    "data-heist": "schiri_rules.infinity.heist",
    "bunkers": "schiri_rules.infinity.bunkers",
}
_registered: dict[str, Scenario] = {}


class UnknownScenario(LookupError):
    def __init__(self, name: str) -> None:
        super().__init__(f"There is no scenario {name!r}. Known: {', '.join(scenario_ids())}.")


def register(scenario: Scenario) -> None:
    """Adds a scenario that lives outside this package."""
    _registered[scenario.id] = scenario


def scenario_ids() -> list[str]:
    return list(_MODULES | _registered)


def find_scenario(name: str) -> Scenario:
    if name in _registered:
        return _registered[name]
    if name not in _MODULES:
        raise UnknownScenario(name)
    scenario: Scenario = import_module(_MODULES[name]).SCENARIO
    return scenario
