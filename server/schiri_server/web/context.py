"""What all routes share: the hub, the gatekeeper, and the way to the game or scenario that a path names."""

from functools import partial

from starlette.requests import Request

from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import UnknownScenario, find_scenario, scenario_ids

from ..errors import UNKNOWN_SCENARIO, ServerError
from ..hub.hub import Hub
from ..hub.room import Room
from ..workshop.shelf import Cover, Shelf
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
        self.shelf = Shelf(hub.storage.store)

    def room(self, request: Request) -> Room:
        return self.hub.room(request.path_params["game"])

    async def uploaded(self) -> list[Cover]:
        return await self.hub.storage.read(lambda _: self.shelf.covers())

    async def scenario(self, name: str) -> Scenario:
        """By its id, or as `GAME.EDITION` the version that a game holds."""
        if name in scenario_ids():
            return scenario_named(name)
        game, is_of_game, edition = name.rpartition(".")
        find = partial(self.shelf.of_game, game, edition) if is_of_game else partial(self.shelf.find, name)
        return await self.hub.storage.read(lambda _: find() or scenario_named(name))
