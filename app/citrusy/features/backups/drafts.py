"""Files that get their name only once they are whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from citrusy.errors import CitrusyError

_private_folders: set[str] = set()


@contextmanager
def private_folder(beside: Path | None = None) -> Iterator[str]:
    """For copies of secrets. It is on this file's disk, or else in the temporary folder."""
    prefix, parent = (".citrusy-draft-", beside.parent) if beside else ("citrusy-restore-", None)
    with TemporaryDirectory(prefix=prefix, dir=parent) as folder:
        _private_folders.add(folder)
        yield folder


def remove_private_folders() -> None:
    """For a process that is about to end without leaving its blocks."""
    for folder in _private_folders:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """A private, empty file on the target's disk. Give it its name before the block ends."""
    if not target.parent.is_dir():
        raise CitrusyError(f"There is no folder {target.parent}.")
    with private_folder(target) as folder:
        draft = Path(folder, "draft.db")
        draft.touch(mode=0o600)
        yield draft
    with suppress(OSError):  # not every system can sync a folder
        handle = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
