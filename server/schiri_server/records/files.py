"""Files that exist whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

PARTIAL = ".schiri-partial-"


@contextmanager
def whole_file(file: Path) -> Iterator[Path]:
    """A path to write to. It gets the file's name if the block ends well, and is removed otherwise."""
    if not file.parent.is_dir():
        raise FileNotFoundError(2, "There is no such folder", str(file.parent))
    with TemporaryDirectory(prefix=PARTIAL, dir=file.parent, ignore_cleanup_errors=True) as folder:
        draft = Path(folder, "draft.sqlite")
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(file)
