"""The SQLite database as a file: copying it whole, and knowing whether a server has it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection

from rules.refused import Refused

PATIENCE = 20  # seconds to wait for a writer

_held: list[sqlite3.Connection] = []


def database_path() -> Path | None:
    """None on any other database than SQLite."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def refuse_missing(database: Path | None) -> None:
    if database and not database.exists():
        raise Refused(f"There is no database at {database}. Give the server’s --data-dir.")


@contextmanager
def copy_of(source: Path, folder: Path) -> Iterator[Path]:
    """A copy of one moment, in one private file. It is deleted afterwards unless it was moved."""
    handle, name = tempfile.mkstemp(".partial", ".declare-up-", folder)
    os.close(handle)
    copy = Path(name)
    try:
        with (
            closing(sqlite3.connect(source, timeout=PATIENCE)) as original,
            closing(sqlite3.connect(copy)) as target,
        ):
            original.backup(target)  # in one read transaction, for which no writer waits
            target.execute("PRAGMA journal_mode=DELETE")
            if target.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("the database is damaged")
        with copy.open("r+b") as written:
            os.fsync(written.fileno())
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def save_copy(source: Path, target: Path) -> None:
    with copy_of(source, target.parent) as copy:
        copy.replace(target)


def safe_place(occasion: str) -> Path:
    """A new name in the data folder, for a backup that nobody asked for."""
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (folder / f"{stem}{f'-{n}' if n else ''}.sqlite3" for n in count())
    return next(name for name in names if not name.exists())


def hold_for_serving(database: Path | None) -> None:
    """Keep `restore` away for as long as this process lives."""
    lock = _lock(database, PATIENCE)
    try:
        lock.execute("BEGIN")
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:
        raise Refused("A backup is being restored. Start the server once that is done.") from None
    _held.append(lock)


@contextmanager
def no_server_on(database: Path | None) -> Iterator[None]:
    with closing(_lock(database, 0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Refused("A server is using the database. Stop it, then restore.") from None
        yield


def _lock(database: Path | None, patience: float) -> sqlite3.Connection:
    """An empty database, for its locks: they work on every system, and end with their process.

    For PostgreSQL it is in the data folder, which the servers of one database share.
    """
    path = Path(f"{database or settings.DATA_DIR / 'postgresql'}.lock")
    try:
        return sqlite3.connect(path, timeout=patience, isolation_level=None)
    except sqlite3.OperationalError as error:
        raise Refused(f"Cannot use the folder {path.parent}: {error}.") from None
