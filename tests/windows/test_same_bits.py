"""Set SCHIRI_WINDOWS_PYTHON to a command that runs Windows' Python on this checkout, as under Wine."""

import os
import shlex
import subprocess

import pytest

from tests.windows.fingerprints import fingerprints

WINDOWS = shlex.split(os.environ.get("SCHIRI_WINDOWS_PYTHON", ""))


@pytest.mark.skipif(not WINDOWS, reason="SCHIRI_WINDOWS_PYTHON is not set")
def test_geometry_has_the_same_bits_on_windows():
    command = [*WINDOWS, "-m", "tests.windows.fingerprints"]
    run = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300)
    assert run.stdout.splitlines() == fingerprints()
