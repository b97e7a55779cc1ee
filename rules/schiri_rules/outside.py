"""Loads the scenarios that `SCHIRI_SCENARIOS` and installed packages' entry points name."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Container, Iterator
from contextlib import redirect_stdout
from functools import lru_cache, partial
from hashlib import sha256
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import NamedTuple

import msgspec

from schiri_events.wording import LANGUAGES, WordedError
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.kernel.engine.layouts import layout_objections
from schiri_rules.kernel.scenario import MODES, Scenario

VARIABLE = "SCHIRI_SCENARIOS"
ENTRY_POINTS = "schiri.scenarios"
_SCENARIO_KEY = re.compile(
    rb"^(\xef\xbb\xbf)?[ \t]*(game[ \t]*=|\[\[(score|marker|area|site)\]\])", re.MULTILINE
)
_CASE_KEY = re.compile(rb"^(\xef\xbb\xbf)?[ \t]*(scenario[ \t]*=|\[\[step\]\])", re.MULTILINE)
_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


class Broken(NamedTuple):
    source: str
    cause: str

    def __str__(self) -> str:
        return f"The scenario {self.source} is left out: {self.cause}"


class Outside(NamedTuple):
    scenarios: dict[str, Scenario]
    broken: list[Broken]


class _Unfit(Exception):
    """A scenario is left out. The message is the whole cause."""


@lru_cache(maxsize=64)
def read_text(text: str) -> Scenario:
    """The scenario of a file's text. The blocks stand above the kernel, so they are found by name."""
    scenario: Scenario = import_module("schiri_rules.blocks").read_scenario(text.encode("utf-8", "replace"))
    return scenario


def read_file(file: Path) -> Scenario:
    reading = import_module("schiri_rules.blocks.reading")
    with file.open("rb") as stream:
        return read_text(reading.text_of(stream.read(reading.LARGEST_FILE + 1)))


def _is_scenario(file: Path) -> bool:
    """Case files and rule texts are TOML too, and so may be whatever else a club keeps in the folder."""
    if file.suffix.lower() == ".toml":
        content = file.read_bytes()
        return bool(_SCENARIO_KEY.search(content)) and not _CASE_KEY.search(content)
    return file.suffix == ".py" and bool(re.search(rb"\bSCENARIO\b", file.read_bytes()))


def _files_in(path: Path) -> list[Path]:
    """The files to load: a package's `__init__.py`, or the scenarios in a folder."""
    if not path.is_dir():
        return [path]
    if (path / "__init__.py").exists():
        return [path / "__init__.py"]
    files = []
    for entry in sorted(path.glob("[!._]*")):
        if entry.is_dir():
            files += _files_in(entry)
        elif _is_scenario(entry):
            files.append(entry)
    return files


def _run(file: Path) -> object:
    if not file.exists():
        raise _Unfit("there is no such file or folder.")
    if file.suffix.lower() == ".toml":
        return read_file(file)
    # Named by its path, so that two files of one name, or one called `random.py`, do no harm.
    name = f"schiri_scenario_{sha256(os.fsencode(file)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise _Unfit("it is neither a Python file nor a scenario file.")
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _sources(broken: list[Broken]) -> Iterator[tuple[str, Callable[[], object]]]:
    files: list[Path] = []
    for written in filter(None, os.environ.get(VARIABLE, "").split(os.pathsep)):
        try:
            found = _files_in(Path(written).expanduser().resolve())
        except (OSError, RuntimeError) as error:
            broken.append(Broken(written, _cause(error, written)))
            continue
        if not found:
            broken.append(Broken(written, "no file in this folder defines SCENARIO."))
        files += found
    yield from ((str(file), partial(_run, file)) for file in dict.fromkeys(files))
    yield from ((f"{point.name} ({point.value})", point.load) for point in entry_points(group=ENTRY_POINTS))


def _checked(loaded: object, *taken: Container[str]) -> Scenario:
    """The scenario, once all that the start page and a new game need of it has been tried."""
    scenario = getattr(loaded, "SCENARIO", loaded)
    if not isinstance(scenario, Scenario):
        raise _Unfit("it defines no SCENARIO that is a Scenario.")
    if not _ID.fullmatch(scenario.id):
        raise _Unfit(f"its id {scenario.id!r} is not made of up to 64 small letters, digits and hyphens.")
    if any(scenario.id in ids for ids in taken):
        raise _Unfit(f"another scenario has the id {scenario.id!r}.")
    fewest, most = msgspec.convert(scenario.players, tuple[int, int])
    msgspec.convert(scenario.sides, int | None)
    if not 1 <= fewest <= most <= 4:
        raise _Unfit("a game has one to four players.")
    if scenario.texts and not scenario.texts.is_dir():
        raise _Unfit(f"its folder of texts, {scenario.texts}, is missing.")
    for language in LANGUAGES:
        texts = catalogue(scenario, language)
    for mode in MODES:
        scenario.rulebooks[mode], scenario.all_settings(mode)
    for objection in layout_objections(scenario.layout, scenario, {}):
        raise _Unfit(f"its own table is refused: {texts.say(objection)}")
    return scenario


def _cause(error: BaseException, source: str) -> str:
    if isinstance(error, _Unfit | WordedError):
        return str(error)
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")


def load_outside(outside: Outside, taken: Container[str]) -> None:
    """Adds each scenario as it is loaded, so that a later one can build on it."""
    for source, load in _sources(outside.broken):
        try:
            # What a file prints must not end up in a command's JSON.
            with redirect_stdout(sys.stderr):
                scenario = _checked(load(), taken, outside.scenarios)
        except (Exception, SystemExit) as error:
            outside.broken.append(Broken(source, _cause(error, source)))
        else:
            outside.scenarios[scenario.id] = scenario
