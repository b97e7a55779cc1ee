"""What all routes share: the hub, the gatekeeper, and the way to the game or scenario that a path names."""

from starlette.requests import Request

from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import UnknownScenario, find_scenario, scenario_ids

from ..errors import UNKNOWN_SCENARIO, ServerError
from ..hub.hub import Hub
from ..hub.room import Room
from .gatekeeper import Gatekeeper


def scenario_named(name: str) -> Scenario:
    try:
        return find_scenario(name)
    except UnknownScenario as error:
        raise ServerError(UNKNOWN_SCENARIO, name=repr(name[:80]), known=", ".join(scenario_ids())) from error


class RequestContext:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.gate = Gatekeeper(hub.options)

    def room(self, request: Request) -> Room:
        return self.hub.room(request.path_params["game"])
