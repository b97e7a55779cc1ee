"""Seeded games of a release, to show that a later change leaves rulings, offers and bots as they were.

    python -m tests.released.corpus write FOLDER    # with the release's packages first on PYTHONPATH
    python -m tests.released.corpus check FOLDER    # the records verify, and each step offers the same
    python -m tests.released.corpus replay FOLDER   # the same seeds give the same heads

Further arguments narrow the games by name: `check FOLDER 'hill-*' 'raid-table-*'`. This file uses only
released names, so that it runs on a release too.
"""

import json
import lzma
import sys
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import Path
from random import Random
from unittest.mock import patch

from schiri_events.chain import Line
from schiri_events.vocabulary import encode
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel import version
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Draft, Refusal
from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import find_scenario, scenario_ids
from tests.rules.rough_play import RoughPlay
from tests.rules.warhammer.menagerie import ARMIES

ASPECTS = ("play", "offers", "barred", "outlook", "previews")
"""What is noted after each action. `play` is the kind, subject and suggestions of what carries play on."""
RELEASED_SCENARIOS = 8
STYLES = [("objective", 0, 900), ("objective", 0.04, 400), ("random", 0.12, 200), ("objective", 0.02, 600)]
"""The bots' style, the share of actions followed by a dispute or a restart, and the most actions."""
SEEDS, HUNT_SEEDS = 12, 36
PREVIEW_EVERY = 5


def _other_value(setting, random):
    if isinstance(setting.default, bool):
        return not setting.default
    if setting.choices:
        return random.choice([choice for choice in setting.choices if choice != setting.default])
    step = max(1, setting.default // 6)
    return random.choice([v for v in (setting.default - step, setting.default + step) if setting.allows(v)])


def recipes():
    """By name. The first four seeds keep the default settings; the others change a third each."""
    for name in scenario_ids()[:RELEASED_SCENARIOS]:
        scenario = find_scenario(name)
        for mode in "screen", "table":
            known = [setting for setting in scenario.all_settings(mode) if setting.unit != "time"]
            for seed in range(HUNT_SEEDS if name == "treasure-hunt" else SEEDS):
                random = Random(f"{name}:{mode}:{seed}")
                style, trouble, actions = STYLES[seed % len(STYLES)]
                changed = known[seed % 3 :: 3] if seed >= len(STYLES) else ()
                yield (
                    f"{name}-{mode}-{seed}",
                    {
                        "scenario": name,
                        "mode": mode,
                        "seed": seed,
                        "players": random.randint(*scenario.players),
                        "dice": "physical" if seed % 3 == 2 else "server",
                        "style": style,
                        "trouble": trouble,
                        "actions": actions,
                        "settings": {setting.id: _other_value(setting, random) for setting in changed},
                        "every_troop": name == "treasure-hunt" and seed % 5 in (0, 2, 3),
                    },
                )


def play(recipe):
    """A bot that fails ends its game there."""
    scenario, seed, mode = find_scenario(recipe["scenario"]), recipe["seed"], recipe["mode"]
    rough = RoughPlay(scenario, seed, mode, trouble=recipe["trouble"])
    armies = ARMIES if recipe["every_troop"] else ()
    rough.simulation = Simulation(
        scenario, seed, recipe["players"], mode, recipe["style"], armies, recipe["settings"], recipe["dice"]
    )
    rough.random = rough.simulation.random
    with suppress(ValueError):
        rough.play(recipe["actions"])
        if seed % 2:
            rough.close()
    return rough.game.history


def _previews(game, seat):
    table, random = game.history.table, Random(game.history.seq)
    dragged = [offer for offer in game.menu(seat).offers if offer.previews and not offer.aside]
    for offer in random.sample(dragged, min(2, len(dragged))):
        piece = table.pieces.get(offer.subject)
        x, y = piece.pose.point if piece and piece.pose else (table.width // 2, table.depth // 2)
        target = x + random.randint(-2500, 2500), y + random.randint(-2500, 2500)
        for draft in Draft(), Draft(target=target):
            try:
                yield game.preview(seat, offer.id, draft)
            except Refusal as refusal:
                yield refusal.rule


def glance(game, with_previews):
    """Each aspect in full."""
    seats = [player.seat for player in game.history.ledger.players]
    offers = [game.menu(seat).offers for seat in seats]
    return (
        [[(o.kind, o.subject, o.suggestions) for o in menu if not o.aside] for menu in offers],
        offers,
        [game.menu(seat).barred for seat in seats],
        [game.outlook(), game.awaited()],
        [list(_previews(game, seat)) for seat in seats] if with_previews else [],
    )


@contextmanager
def watching(previews=True):
    """Collects a short hash of each aspect after each action, by line."""
    trace, act = {}, Game.act

    def watched(game, *args, **kwargs):
        seq = act(game, *args, **kwargs)
        seen = glance(game, previews and len(trace) % PREVIEW_EVERY == 0)
        trace[str(game.history.seq)] = [sha256(encode(aspect)).hexdigest()[:4] for aspect in seen]
        return seq

    with patch.object(Game, "act", watched):
        yield trace


def lines_of(stored):
    rows = enumerate(stored["lines"], 1)
    return [Line(seq, data.encode(), secret and bytes.fromhex(secret)) for seq, (data, secret) in rows]


def load(file):
    return json.loads(lzma.decompress(file.read_bytes()))


def write(file, recipe):
    history = play(recipe)
    with watching() as trace:
        report = audit(history.lines)
    assert (report.problems, report.notes) == ([], []), report
    lines = [(line.data.decode(), line.secret and line.secret.hex()) for line in history.lines]
    stored = {"recipe": recipe, "head": history.head, "trace": trace, "lines": lines}
    file.write_bytes(lzma.compress(json.dumps(stored).encode(), preset=2))


def check(stored, aspects=ASPECTS):
    """What differs from the release, in words."""
    with watching("previews" in aspects) as trace:
        report = audit(lines_of(stored), stored["head"])
    for finding in report.problems + report.notes:
        yield f"line {finding.seq}: {finding.message}"
    if report.unchecked or report.unchecked_from:
        yield f"lines are unchecked: {report.unchecked or report.unchecked_from}"
    for place, aspect in enumerate(ASPECTS):
        differing = [seq for seq, seen in trace.items() if seen[place] != stored["trace"][seq][place]]
        if differing and aspect in aspects:
            yield f"{aspect} differ after {len(differing)} actions, first after line {differing[0]}"


def replay(stored):
    """Under the release's version of the rules, and with the settings that it had."""
    recorded = lines_of(stored)
    header = json.loads(recorded[0].data)
    with (
        patch.object(version, "RULES", header["rules"]),
        patch.object(
            Scenario, "with_defaults", lambda _, chosen, *__: header["settings"] | chosen, create=True
        ),
    ):
        history = play(stored["recipe"])
    if history.head != stored["head"]:
        pairs = zip(recorded, history.lines, strict=False)
        was, now = next(((a, b) for a, b in pairs if a.data != b.data), (recorded[-1], history.lines[-1]))
        yield f"line {was.seq} was {was.data[80:500]}, and is {now.data[80:500]}"


def main(command, folder, *patterns):
    def is_wanted(name):
        return any(fnmatch(name, pattern) for pattern in patterns or "*")

    if command == "write":
        Path(folder).mkdir(exist_ok=True)
        for name, recipe in recipes():
            if is_wanted(name):
                write(Path(folder) / f"{name}.xz", recipe)
        return 0
    files, failed = [file for file in sorted(Path(folder).glob("*.xz")) if is_wanted(file.stem)], set()
    for file in files:
        for difference in {"check": check, "replay": replay}[command](load(file)):
            failed.add(file)
            print(f"{file.stem}: {difference}", flush=True)
    print(f"{len(files) - len(failed)} of {len(files)} games are as they were.")
    return 1 if failed or not files else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
