"""What `schiri serve` says when it starts, and when it cannot."""

import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
import typer

from schiri_events.store import open_store
from schiri_server.cli import app
from tests.server.client import Match, call

SERVE = [sys.executable, "-m", "schiri_server", "serve", "--host", "127.0.0.1"]
AS_ON_WINDOWS = "import sys; sys.modules['uvloop'] = None; from schiri_server.cli import main; main()"


def refusal(*arguments):
    done = subprocess.run([*SERVE, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=60)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stderr


def options_of(*arguments):
    """Parses them, and serves nothing."""
    return typer.main.get_command(app).commands["serve"].make_context("serve", list(arguments)).params


def test_it_prints_its_address_and_a_key_that_works_and_plays_without_uvloop(tmp_path):
    command = [sys.executable, "-c", AS_ON_WINDOWS, *SERVE[3:], "--port", "0", "--data", str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            greeting = ""
            while "Ctrl+C" not in greeting:
                line = process.stdout.readline()
                assert line, greeting
                greeting += line
            url, key = re.search(r"(http://\S+)/operator#key=(\S+)", greeting).groups()
            server = SimpleNamespace(url=url)
            assert "█" in greeting
            with Match(server) as match:
                match.play(10)
                match.check()
            assert [
                game["game"] for game in call(server, "GET", "/api/operator/games", key).json()["games"]
            ] == [match.game]
        finally:
            process.kill()


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, message = refusal("--port", port, "--data", tmp_path)
    assert (status, f"Port {port} is in use" in message) == (1, True)


def test_a_store_of_a_newer_format_is_not_served(tmp_path):
    with open_store(tmp_path), closing(sqlite3.connect(tmp_path / "schiri.sqlite")) as connection:
        connection.execute("PRAGMA user_version=2")
    status, message = refusal("--port", 0, "--data", tmp_path)
    assert (status, "format 2" in message) == (1, True)


@pytest.mark.parametrize(
    "option",
    [
        ("--public-url", "games.example/schiri"),
        ("--operator-key", "short"),
        ("--allowed-host", "games.example:8000"),
        ("--webhook-host", "https://hooks.example"),
        ("--trusted-proxy", "caddy"),
    ],
)
def test_a_bad_option_is_wrong_usage(option):
    with pytest.raises(typer.BadParameter):
        options_of(*option)


def test_an_option_with_several_values_is_repeated_or_takes_commas_or_spaces(monkeypatch):
    monkeypatch.setenv("SCHIRI_TRUSTED_PROXIES", "10.0.0.0/8, ::1 192.0.2.1")
    options = options_of("--webhook-host", "A.example,b.example:81", "--webhook-host", "c.example")
    assert list(options["trusted_proxy"]) == ["10.0.0.0/8", "::1", "192.0.2.1"]
    assert list(options["webhook_host"]) == ["a.example", "b.example:81", "c.example"]
