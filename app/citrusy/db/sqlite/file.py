"""Notices when a SQLite file is deleted or replaced, which SQLite itself does not.

It would go on writing to a file that has no name, and would apply the write-ahead log of one
database to any other that is moved to its place. So each database gets a random stamp in its
header, and a small file beside the log says whose log it is.
"""

import os
import secrets
import sqlite3
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path

from citrusy.db.session import DatabaseUnavailable
from citrusy.db.sqlite.connection import Connection
from citrusy.errors import this_user

BACKUP_MANIFEST = "backup_manifest"

_JOURNAL_KIND_AT, _ROLLBACK_JOURNAL = 18, b"\x01"  # in SQLite's header

_PAGE_BYTES = 4096


def beside(path: Path, suffix: str) -> Path:
    """SQLite keeps its side files with the file itself, and not with a link to it."""
    return Path(f"{path.resolve()}{suffix}")


def create_privately(path: Path) -> None:
    """It will hold the secret seeds. SQLite gives new side files the same permissions."""
    try:
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
        if is_blank(path):
            for file in _with_log(path):
                _make_private(file)
    except PermissionError:
        raise _no_access(path.parent) from None
    except OSError as error:
        raise DatabaseUnavailable(str(error.strerror)) from None


def is_blank(path: Path) -> bool:
    """A file without tables, as `touch` leaves it, has permissions that nobody chose for data."""
    return path.is_file() and path.stat().st_size <= _PAGE_BYTES


def _make_private(file: Path) -> None:
    with suppress(FileNotFoundError):
        status = file.stat()
        try:
            file.chmod(status.st_mode & stat.S_IRWXU)
        except OSError:
            # On a file of our own, this only means that the disk keeps no permissions.
            if status.st_mode & stat.S_IROTH and not _is_ours(status):
                raise DatabaseUnavailable(
                    f"anyone can read {file}, and {this_user()} needs to own it to change that."
                ) from None


def _is_ours(status: os.stat_result) -> bool:
    return sys.platform == "win32" or status.st_uid == os.geteuid()


def require_access(path: Path) -> None:
    """SQLite only says that it cannot open the database, whichever of these is at fault."""
    for each in (path.resolve().parent, *_with_log(path)):
        if each.exists() and not os.access(each, os.R_OK | os.W_OK):
            raise _no_access(each) from None


def _no_access(path: Path) -> DatabaseUnavailable:
    return DatabaseUnavailable(f"{this_user()} needs to read and write {path}.")


def _with_log(path: Path) -> tuple[Path, ...]:
    return path, beside(path, "-wal"), beside(path, "-shm")


def has_foreign_log(path: Path) -> bool:
    """Ask before the file is opened, since opening applies the log."""
    log, owner = beside(path, "-wal"), beside(path, "-wal-owner")
    with suppress(OSError, ValueError):
        if _stamp_in_file(path) not in (int(owner.read_bytes()), None):
            if log.exists() and log.stat().st_size and path.stat().st_size:
                return True
            owner.unlink()  # it would speak against the log that is about to be made
    return False


def tidy_up(path: Path) -> None:
    """The last connection to close has removed the log, which then needs no owner."""
    with suppress(OSError):
        if not beside(path, "-wal").exists():
            beside(path, "-wal-owner").unlink()


def add_stamp(writer: Connection) -> None:
    if writer.execute("PRAGMA application_id") == [(0,)]:
        writer.execute(f"PRAGMA application_id = {1 + secrets.randbelow(2**31 - 1)}")


def _stamp_in_file(path: Path) -> int | None:
    """What the file itself says, without its log. A checkpoint can make it briefly unreadable.

    Only SQLite may open the file: closing any other handle would drop this process's locks.
    """
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True)) as file:
            return int(file.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.Error as error:
        return 0 if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB else None


class OpenFiles:
    """A database and its side files, as they were when they were opened."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._identities = {file: _identity(file) for file in _with_log(path)}
        self.stamp: int | None = None
        self.loss: str | None = None
        """What happened to them. It is never taken back."""
        self.overwritten = False

    def check_names(self) -> None:
        """Raise `DatabaseUnavailable` unless each name still leads to the file that is open."""
        for file, identity in self._identities.items():
            if not self.loss and (now := _identity(file)) != identity:
                self.loss = f"{file} was {'replaced' if now else 'deleted or moved'} while in use"
        if self.loss:
            raise DatabaseUnavailable(self.loss)

    def check_content(self) -> None:
        """As `check_names`, and also notice another database that was copied over this one."""
        found = _stamp_in_file(self._path)
        self.check_names()
        if self.stamp is None and found:
            self.stamp = found
            with suppress(OSError):  # a full disk must not stop a start, or a backup
                beside(self._path, "-wal-owner").write_bytes(b"%d\n" % found)
        elif self.stamp is not None and found not in (self.stamp, None):
            self.overwritten = True
            self.loss = f"{self._path} was overwritten while in use"
            raise DatabaseUnavailable(self.loss)


def _identity(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def is_backup(path: Path) -> bool:
    """Looks without writing. A backup that was once served from has become a database: it has a
    write-ahead log, and since release 1.1.0 a stamp."""
    try:
        with closing(
            sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)
        ) as file:
            file.execute(f"SELECT 1 FROM {BACKUP_MANIFEST}")
            if file.execute("PRAGMA application_id").fetchone() != (0,):
                return False
    except (sqlite3.Error, UnicodeDecodeError):
        return False
    # Last, because closing this handle would drop the locks of a database that is in use here.
    with path.open("rb") as header:
        header.seek(_JOURNAL_KIND_AT)
        return header.read(1) == _ROLLBACK_JOURNAL
