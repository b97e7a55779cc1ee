"""Writes the missing records of format 2, a game in each mode of each scenario file there."""

import json
from pathlib import Path

from schiri_events.record_file import write_record
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.scenario import MODES
from schiri_rules.registry import scenario_at

FOLDER = Path(__file__).parent / "format-2"
ONE_ROUND_ON_SCREEN = {"screen": {"rounds": 1}, "table": {}}


def main():
    listed = FOLDER / "expected.json"
    expected = json.loads(listed.read_text("utf-8")) if listed.exists() else {}
    for file in sorted(FOLDER.glob("*.toml")):
        for mode in MODES:
            if not (record := FOLDER / f"{file.stem}-{mode}.jsonl").exists():
                scenario = scenario_at(str(file))
                history = (
                    Simulation(scenario, 1, None, mode, settings=ONE_ROUND_ON_SCREEN[mode]).play().history
                )
                record.write_bytes(write_record(history.lines))
                totals = {side: history.table.totals(side) for side in history.table.sides}
                expected[record.stem] = {"head": history.head, "totals": totals}
    listed.write_text(json.dumps(expected, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
