"""Puts a new SQLite database in the place of an old one, which is kept under another name."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from citrusy.db.sqlite.file import beside, has_foreign_log, is_blank, tidy_up
from citrusy.errors import CitrusyError
from citrusy.features.backups.drafts import draft_beside


class Replacement(NamedTuple):
    draft: Path
    old: Path | None
    """Where the old database will be, if there is one."""


@contextmanager
def replacing(path: Path) -> Iterator[Replacement]:
    """Fill the draft and close it. If the block fails, the old database stays where it is."""
    path = path.resolve()
    if path.is_dir():
        raise CitrusyError(f"{path} is a folder. Check CITRUSY_DATABASE_URL.")
    _refuse_if_in_use(path)
    names = (Path(f"{path}.replaced-{number}") for number in count(1))
    old = next(name for name in names if not any(map(os.path.lexists, _with_side_files(name))))
    with draft_beside(path) as draft:
        yield Replacement(draft, old if path.exists() else None)
        if beside(draft, "-wal").exists():  # SQLite closes in silence if the log does not fit
            raise CitrusyError(
                f"The new database could not be completed in {path.parent}. Check that the disk "
                "has room for it twice. Nothing was changed."
            )
        _refuse_if_in_use(path)
        tidy_up(path)
        beside(path, "-shm").unlink(missing_ok=True)  # SQLite makes it again from the log
        if path.exists():
            _copy_ownership(path, draft)
        for file, new_name in zip(_with_side_files(path), _with_side_files(old), strict=True):
            with suppress(FileNotFoundError):
                file.rename(new_name)
        draft.rename(path)


def _with_side_files(path: Path) -> list[Path]:
    return [path, *(beside(path, suffix) for suffix in ("-wal", "-wal-owner", "-journal"))]


def _refuse_if_in_use(path: Path) -> None:
    """Every connection, however idle, holds a lock that keeps an exclusive one out."""
    if not path.exists() or has_foreign_log(path):
        return
    try:
        with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as file:
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.execute("BEGIN EXCLUSIVE")
    except (sqlite3.Error, UnicodeDecodeError) as error:  # damage is why it is being replaced
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            raise CitrusyError(
                f"{path} is in use. Stop the server, and any other program that has it open. "
                "Nothing was changed."
            ) from None


def _copy_ownership(old: Path, new: Path) -> None:
    """Or else a restore by root would lock the server's own user out."""
    if sys.platform != "win32":
        status = old.stat()
        if not is_blank(old):
            new.chmod(status.st_mode)
        with suppress(PermissionError):
            os.chown(new, status.st_uid, status.st_gid)
