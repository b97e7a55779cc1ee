"""Writes the fixtures of a new format, once: `python -m tests.formats.make_fixtures`.

Those of a released format are never written again. They stand for what users have stored.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from schiri_events.proceedings import FORMAT
from schiri_events.record_file import write_record
from schiri_events.store import open_store
from schiri_projections.history import History
from schiri_rules.registry import find_scenario, scenario_ids
from schiri_server.records.archive import Parcel, pack
from tests.rules.rough_play import RoughPlay

FOLDER = Path(__file__).parent / f"format-{FORMAT}"


def finished(name, mode):
    play = RoughPlay(find_scenario(name), 1, mode, style="objective", trouble=0.04)
    play.play(actions=110)
    return play.close().history


def unfinished(name, mode):
    """It stops in the middle of a question, during play if one comes up soon, else during the set-up."""
    play = RoughPlay(find_scenario(name), 2, mode, dice="physical", style="objective", trouble=0.04)
    lines = []
    while not play.game.ended and play.simulation.actions < 200:
        history = play.play(actions=play.simulation.actions + 1).history
        if history.table.awaiting:
            lines = list(history.lines)
            if history.table.round:
                break
    return History(lines)


def main():
    if FOLDER.exists():
        sys.exit(f"{FOLDER} exists. The fixtures of a format are written once.")
    FOLDER.mkdir()
    expected = {}
    with tempfile.TemporaryDirectory() as scratch:
        with open_store(Path(scratch) / "games.sqlite") as store:
            for number, name in enumerate(scenario_ids()):
                modes = ("screen", "table") if number % 2 == 0 else ("table", "screen")
                for make, mode in zip((finished, unfinished), modes, strict=True):
                    history, stem = make(name, mode), f"{name}-{make.__name__}"
                    (FOLDER / f"{stem}.jsonl").write_bytes(write_record(history.lines))
                    scores = {side: history.table.total(side) for side in history.table.sides}
                    expected[stem] = {"game": history.ledger.game, "head": history.head, "scores": scores}
                    if make is unfinished:
                        parcel = Parcel(history.lines)
                        expected[stem]["tokens"] = [t for _, seat, t in parcel.admit_players(history) if seat]
                        store.commit(parcel.as_change(history))
                        (FOLDER / f"{stem}.schiri.zip").write_bytes(pack(parcel, private=True))
        with closing(sqlite3.connect(Path(scratch) / "games.sqlite")) as database:
            database.execute("VACUUM INTO ?", [str(FOLDER / "games.sqlite")])
    (FOLDER / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
