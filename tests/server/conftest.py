import pytest

from tests.events.store.postgres import DATABASES, empty_place
from tests.server.client import Match
from tests.server.embedded import EmbeddedServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with EmbeddedServer(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="module", params=DATABASES)
def either_server(request, tmp_path_factory):
    """Runs a test on both databases."""
    with EmbeddedServer(empty_place(request.param, tmp_path_factory.mktemp("data"))) as server:
        yield server


@pytest.fixture
def match(server):
    with Match(server) as match:
        yield match
