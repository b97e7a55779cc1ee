"""What `schiri report` writes. It needs the client's build; `test_replay.py` opens one in a browser."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from schiri_events.record_file import read_record, write_record
from schiri_projections.history import History
from schiri_rules.bots.simulation import Simulation
from schiri_rules.registry import find_scenario
from schiri_server.cli import app
from schiri_server.records.report import render_report

pytestmark = pytest.mark.usefixtures("server")


def running(scenario: str, players: int) -> History:
    return Simulation(find_scenario(scenario), 1, players, "screen").play(most_actions=30).history


def test_the_secrets_of_a_running_game_leave_no_trace() -> None:
    history = running("zombies", 2)
    assert history.table.pieces != history.table_for(None).pieces
    public = History(read_record(write_record(history.lines)))
    assert render_report(history, "en") == render_report(public, "en")


def test_it_overwrites_nothing_unasked_and_refuses_a_changed_record(tmp_path: Path) -> None:
    record, page = tmp_path / "game.jsonl", tmp_path / "game.html"
    record.write_bytes(write_record(running("treasure-hunt", 3).lines))

    def report(*options: str) -> tuple[int, str]:
        result = CliRunner().invoke(app, ["report", str(record), *options])
        return result.exit_code, result.output

    page.write_text("mine")
    assert report() == (1, f"{page} exists already. Name another file with --out, or add --force.\n")
    assert report("--force", "--out", str(record))[0] == 1
    assert page.read_text() == "mine"
    assert report("--force", "--lang", "de")[0] == 0
    assert "<title>Schatzjagd: Bot " in page.read_text("utf-8")

    page.unlink()
    record.write_bytes(record.read_bytes().replace(b'"name":"Bot ', b'"name":"Not ', 1))
    status, message = report()
    assert status == 1
    assert "ine " in message
    assert not page.exists()
