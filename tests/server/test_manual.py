"""The reference pages name all that there is, and nothing else."""

import re
from pathlib import Path
from typing import get_args

import typer

from schiri_server import messages, troubles
from schiri_server.cli import app
from schiri_server.web.app import routes_of

DOCS = Path(__file__).parents[2] / "docs"
PROTOCOL = (DOCS / "protocol.md").read_text("utf-8")


def test_the_protocol_lists_exactly_the_routes(server):
    def documented(method, path):
        is_whole = path.startswith(("/api/", "/healthz", "/metrics"))
        return method, path if is_whole else "/api/games/{game}" + path

    listed = {documented(*route) for route in re.findall(r"`(GET|POST|PUT|DELETE) (/[^`?]+)", PROTOCOL)}
    served = {
        (method, route.path_format)
        for route in routes_of(server.hub)
        for method in getattr(route, "methods", ())
        if method != "HEAD" and route.name != "page"
    }
    assert listed == served


def test_the_protocol_names_every_error_message_and_close_code():
    errors = [cause.error for cause in vars(troubles).values() if isinstance(cause, troubles.Cause)]
    types = [kind.__struct_config__.tag for kind in get_args(messages.Incoming | messages.Outgoing)]
    names = [*errors, *types, *messages.Update.__struct_fields__]
    assert [name for name in names if f"`{name}`" not in PROTOCOL] == []
    assert [code for code in messages.Closing if str(code.value) not in PROTOCOL] == []


def test_the_manual_names_every_command_and_option():
    pages = "".join((DOCS / name).read_text("utf-8") for name in ("commands.md", "hosting.md"))
    commands = typer.main.get_command(app).commands
    options = {max(param.opts, key=len) for command in commands.values() for param in command.params}
    assert set(re.findall(r"`schiri ([a-z]+)", pages)) == commands.keys()
    assert set(re.findall(r"[`\[](--[a-z-]+)", pages)) - {"--help"} == {
        o for o in options if o.startswith("--")
    }
