"""A real `schiri serve` on loopback, which a test may kill and start again on the same port and data."""

import http.client
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.events.store.postgres import free_port

STARTING_SECONDS = 60


class ServerProcess:
    """`data` is a folder or a PostgreSQL URL; `arguments` are further options of `schiri serve`."""

    operator_key = "the-operator-key-of-the-tests"

    def __init__(self, data: Path | str, *arguments: str, port: int | None = None) -> None:
        self.data, self.arguments, self.port = data, arguments, port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process: subprocess.Popen[bytes] | None = None
        self._folder = tempfile.TemporaryDirectory(prefix="schiri-log-", ignore_cleanup_errors=True)
        self._log = Path(self._folder.name) / "log"

    def __enter__(self) -> "ServerProcess":
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._folder.cleanup()

    @property
    def log(self) -> str:
        """All that it has printed and logged, over all its lives."""
        return self._log.read_text("utf-8", errors="replace")

    def start(self) -> "ServerProcess":
        if self.process and self.process.poll() is None:
            return self
        place = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "schiri_server", "serve", *place, *self.arguments],
                env=os.environ | {"SCHIRI_OPERATOR_KEY": self.operator_key},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + STARTING_SECONDS
        while not self._is_healthy():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.03)
        return self

    def _is_healthy(self) -> bool:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=2)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()

    def kill(self) -> None:
        """SIGKILL."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def stop(self) -> int:
        """SIGTERM. Returns the exit status."""
        assert self.process
        self.process.terminate()
        return self.process.wait(30)
