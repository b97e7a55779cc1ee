"""The real server on a thread of the test's process: quick to start, and with limits of the test's choice."""

import threading

from schiri_events.store import open_store
from schiri_server.hub.bots import Replicas
from schiri_server.hub.hub import Hub
from schiri_server.hub.storage import Storage
from schiri_server.options import Options
from schiri_server.process.serving import Server, listen


class LocalBots:
    """Bots that think on the event loop, which saves starting a process."""

    def __init__(self):
        self._replicas = Replicas()

    async def decide(self, game, lines, seat):
        return self._replicas.decide(game, lines, seat)

    async def run(self, work):
        return work()

    def close(self):
        self._replicas = Replicas()


class EmbeddedServer:
    def __init__(self, data, *, clock=None, **options):
        self.place, self.store = data, open_store(data)
        clock = {"clock": clock} if clock else {}
        self.hub = Hub(Storage(self.store), LocalBots(), Options(**options), **clock)
        self.operator_key = self.hub.options.operator_key
        self._listener = listen("127.0.0.1", 0)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        ready = threading.Event()
        self._server = Server(self.hub, ready.set)
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],), daemon=True)
        self._thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join(30)
        self.store.database.close()
        assert not self._thread.is_alive(), "The server did not stop."
