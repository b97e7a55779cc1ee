"""Starts Schiri from this folder: `python run.py [FLAGS]` serves, `python run.py COMMAND ...` runs any other.

The first start needs the internet, to install Schiri into `.venv`. Later ones install only what has changed.
It needs nothing but Python.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
if sys.version_info < OLDEST_PYTHON:
    sys.exit(f"Schiri needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
CLIENT = ROOT / "client"
PAGE = ROOT / "server" / "schiri_server" / "static" / "index.html"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
PACKAGE_FILES = (ROOT / "pyproject.toml", ROOT / "constraints.txt", CLIENT / "package.json")
SEARCH_PATH = os.pathsep.join([str(BIN), os.environ.get("PATH", os.defpath)])


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def find(program: str) -> str | None:
    return shutil.which(program, path=SEARCH_PATH)


def succeeds(*command: object, folder: Path = ROOT, quietly: bool = False) -> bool:
    """What set-up prints goes to stderr, so that stdout stays Schiri's own."""
    program, *arguments = map(str, command)
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        finished = subprocess.run(
            [find(program) or program, *arguments],
            cwd=folder,
            env={**os.environ, "PATH": SEARCH_PATH},
            stdout=output,
            stderr=output,
        )
    except OSError:
        return False
    return finished.returncode == 0


class Stamp:
    """Remembers from which files, and in which folder, something was last made."""

    def __init__(self, name: str, *sources: Path) -> None:
        self.file = VENV / f"{name}.stamp"
        digest = hashlib.sha256()
        for source in sources:
            digest.update(os.fsencode(source) + source.read_bytes())
        self.digest = digest.hexdigest()

    def is_fresh(self) -> bool:
        return self.file.exists() and self.file.read_text() == self.digest

    def renew(self) -> None:
        self.file.write_text(self.digest)


def pip_install(*arguments: str) -> bool:
    quiet = ("--quiet", "--disable-pip-version-check")
    return succeeds(PYTHON, "-m", "pip", "install", *quiet, "--constraint", "constraints.txt", *arguments)


def make_venv() -> None:
    if succeeds(PYTHON, "-c", "import pip", quietly=True):
        return
    # An environment whose Python has been removed or upgraded is of no more use.
    afresh = () if succeeds(PYTHON, "--version", quietly=True) else ("--clear",)
    if not succeeds(sys.executable, "-m", "venv", *afresh, VENV):
        sys.exit(f"Could not make {VENV}. On Debian and Ubuntu, install the package python3-venv first.")


def set_up(extra: str = "") -> bool:
    """Installs the package and builds the client, each if it is stale. Tells whether both are fresh."""
    make_venv()
    sources = sorted(
        file for part in ("src", "public") for file in (CLIENT / part).rglob("*") if file.is_file()
    )
    client = Stamp("client", CLIENT / "build.mjs", *sources)
    package = Stamp(f"package-{extra}".rstrip("-"), *PACKAGE_FILES)
    if package.is_fresh() and client.is_fresh() and PAGE.exists():
        return True
    if not (package.is_fresh() and succeeds("node", CLIENT / "build.mjs", quietly=True)):
        say(f"Installing Schiri into {VENV}. This needs the internet and takes about a minute.")
        # Installing also builds the client, with a Node from PyPI if this machine has none.
        if not pip_install("--editable", f".[{extra}]" if extra else "."):
            return False
    for stamp in (client, package, Stamp("package", *PACKAGE_FILES)):
        stamp.renew()
    return True


def main(arguments: list[str]) -> int:
    with_postgres = any("postgres://" in word or "postgresql://" in word for word in arguments)
    if not set_up("postgres" if with_postgres else ""):
        if not Stamp("package").file.exists() or not PAGE.exists():
            sys.exit("Installing failed; the lines above say why. The first start needs the internet.")
        say("Updating failed, so Schiri starts with what is installed.")
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    command = [str(PYTHON), "-m", "schiri_server", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl+C reaches the server too, which then shuts down in order.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
