"""A real PostgreSQL of the tests' own, on loopback, in a temporary folder."""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import psycopg

USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Program Files/PostgreSQL/*/bin",
)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def programs() -> Path:
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = [folder for place in USUAL_PLACES for folder in sorted(Path("/").glob(place))]
    assert found, "These tests need PostgreSQL's initdb and pg_ctl. Install PostgreSQL, or put them on PATH."
    return found[-1]


class Postgres:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="schiri-postgres-"))
        self.port = free_port()
        self._numbers = count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            "initdb", "--username=schiri", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        with (self.folder / "postgresql.conf").open("a") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n")
        self.start()

    def _run(self, program: str, *arguments: str, check: bool = True) -> None:
        command = [programs() / program, "-D", self.folder, *arguments]
        subprocess.run(command, check=check, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log", str(self.folder / "log"))

    def crash(self) -> None:
        """Stops without a checkpoint, so the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def snapshot(self) -> Path:
        """A copy of its folder, taken while it is stopped."""
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")
        copy = self.folder.with_name(f"{self.folder.name}-copy")
        subprocess.run(["cp", "-a", self.folder, copy], check=True)
        self.start()
        return copy

    def return_from(self, snapshot: Path) -> None:
        self.crash()
        shutil.rmtree(self.folder)
        snapshot.rename(self.folder)
        self.start()

    def url(self, database: str) -> str:
        return f"postgresql://schiri@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        name = f"games{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def remove(self) -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate", check=False)
        shutil.rmtree(self.folder, ignore_errors=True)


@cache
def shared_postgres() -> Postgres:
    """One for the whole test process, started when it is first needed."""
    postgres = Postgres()
    atexit.register(postgres.remove)
    return postgres


DATABASES = ("sqlite", "postgres")


def empty_place(database: str, folder: Path) -> str:
    """What `--data` takes."""
    return shared_postgres().new_database() if database == "postgres" else str(folder / "data")
