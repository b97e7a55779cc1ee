"""What one game, or many that are over, can cost the rest."""

import asyncio
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from schiri_events.store import Store, open_store
from schiri_rules.kernel.offers import Draft
from schiri_server.hub.room import IDLE_SECONDS
from tests.rules.infinity.staged import ORDER, battle, pose, scenery, trooper
from tests.server import test_hub

from .referee import milliseconds
from .rig import Rig, Row

GAMES_A_STEP = 200


def walled_yard(_: Rig | None) -> Iterator[Row]:
    walls = [(24, 43, 7, 1), (24, 37, 7, 1), (21, 40, 1, 7), (27, 40, 1, 7)]
    for pieces in 20, 60, 200:
        crates = [(2 + 2.2 * (n % 20), 8 + 2.5 * (n // 20), 0.5, 0.5) for n in range(pieces - len(walls))]
        solid = [replace(scenery("wall", *place), id=f"T{n}") for n, place in enumerate([*walls, *crates])]  # type: ignore[no-untyped-call]
        stage = battle(trooper("A1", 24, 3), *solid)  # type: ignore[no-untyped-call]
        drag = partial(stage.preview, "A", ORDER, "A1", Draft(target=pose(24, 40).point))  # type: ignore[no-untyped-call]
        first, later = milliseconds(drag, 1), milliseconds(drag, 5)
        work = f"an Infinity drag into a walled yard, among {pieces} terrain pieces"
        yield Row(work, f"{later:.0f} ms; the first on that table {first:.0f} ms")


async def _open_and_close(store: Store, megabytes: list[float]) -> None:
    hub = test_hub.hub_on(store)  # type: ignore[no-untyped-call]
    for _ in range(5):
        for _ in range(GAMES_A_STEP):
            _, phones = await test_hub.table(hub)  # type: ignore[no-untyped-call]
            await test_hub.play(phones, 8)  # type: ignore[no-untyped-call]
            for phone in phones:
                phone.session.close()
                del phone.session
            await asyncio.sleep(2 * IDLE_SECONDS)
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        megabytes.append(pages * os.sysconf("SC_PAGE_SIZE") / 1e6)


def closed_games(rig: Rig) -> Iterator[Row]:
    megabytes: list[float] = []
    with open_store(rig.folder("closed")) as store:
        test_hub.run(_open_and_close(store, megabytes))  # type: ignore[no-untyped-call]
    each = 1000 * (megabytes[-1] - megabytes[-3]) / (2 * GAMES_A_STEP)
    measured = f"{', '.join(f'{size:.0f}' for size in megabytes)} MB; at the end {each:.1f} kB a game"
    yield Row(
        f"memory after every {GAMES_A_STEP} games that were opened and left", measured, "levels off", each < 5
    )
