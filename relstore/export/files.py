"""Write a file so that a failure leaves what was there."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from relstore.errors import RelstoreError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the file's place once the block ends well. A pipe or a device is written directly."""
    if path.is_dir() or not path.parent.is_dir():
        raise RelstoreError(f"{path} cannot be written: {'it is a folder' if path.is_dir() else 'no such folder'}.")
    if path.exists() and not path.is_file():
        yield path
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft") as folder:
        yield (draft := Path(folder) / path.name)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
