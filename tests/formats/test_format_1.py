"""What was stored in format 1 opens, replays to the same scores and can be played on, in every release.

If a record here no longer verifies, a rule has changed without a mend: see `docs/mending-a-rule.md`.
"""

import json
import shutil
from pathlib import Path

import pytest

from schiri_events.record_file import read_record
from schiri_projections.history import History
from schiri_projections.view import view_of
from schiri_rules.bots.player import first_suggestion
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.game import Game
from schiri_server.records.archive import unpack
from tests.client.remote import RemoteGame
from tests.server.process import ServerProcess

FOLDER = Path(__file__).parent / "format-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
UNFINISHED = [stem for stem in EXPECTED if stem.endswith("-unfinished")]


def test_there_is_a_finished_and_an_unfinished_game_of_each_of_the_eight_scenarios():
    assert (len(EXPECTED), len(UNFINISHED)) == (16, 8)


@pytest.mark.parametrize("stem", EXPECTED)
def test_a_record_verifies_and_replays_to_its_scores(stem):
    lines = read_record((FOLDER / f"{stem}.jsonl").read_bytes())
    report = audit(lines, EXPECTED[stem]["head"])
    assert (report.problems, report.notes, report.superseded) == ([], [], [])
    view = view_of(History(lines), None)
    assert (view.scores, view.result is None) == (EXPECTED[stem]["scores"], stem in UNFINISHED)


@pytest.mark.parametrize("stem", UNFINISHED)
def test_an_exported_game_is_played_to_its_end(stem):
    parcel, _ = unpack((FOLDER / f"{stem}.schiri.zip").read_bytes())
    game = Game(History(parcel.lines))
    game.recover()
    while not game.ended:
        seat = game.awaited()[0].seat
        offer, answer = first_suggestion(game, seat)
        game.act(seat, offer.id, answer, f"later-{game.history.seq}")
    assert audit(game.history.lines).problems == []


def test_the_store_opens_and_its_players_play_on_with_their_old_links(tmp_path):
    shutil.copy(FOLDER / "games.sqlite", tmp_path)
    with ServerProcess(tmp_path / "games.sqlite", "--unlimited") as server:
        for stem in UNFINISHED:
            stored = read_record((FOLDER / f"{stem}.jsonl").read_bytes())
            game = RemoteGame.__new__(RemoteGame)
            game.server, game.id, game.tokens = server, EXPECTED[stem]["game"], EXPECTED[stem]["tokens"]
            assert game.view()["scores"] == EXPECTED[stem]["scores"]
            game.play_until(lambda update, stored=stored: update["seq"] > len(stored))
            assert game.lines()[: len(stored)] == [json.loads(line.data) for line in stored]
