"""`declareup backup` and `declareup restore`."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import django
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from combat_site import crossing
from combat_site.database_file import (
    copy_of,
    database_path,
    no_server_on,
    refuse_missing,
    safe_place,
    save_copy,
)
from combat_site.upgrading import alone_at_the_database, refuse_newer
from rules import saving
from rules.refused import Refused

SQLITE_HEADER = b"SQLite format 3\0"


def run(command: str, file: str) -> None:
    try:
        django.setup()
        database, path = database_path(), Path(file).expanduser().resolve()
        if database and path.exists() and database.exists() and path.samefile(database):
            raise Refused(f"{path} is the database itself. Name another file.")
        with alone_at_the_database():
            print(back_up(database, path) if command == "backup" else restore(database, path))
    except Refused as refusal:
        sys.exit(refusal.sentence)
    except (OSError, sqlite3.Error, DatabaseError, ImproperlyConfigured) as error:
        sys.exit(f"The {command} failed: {' '.join(str(error).split())}.")


def back_up(database: Path | None, target: Path) -> str:
    """With no `database` file, it is of PostgreSQL."""
    refuse_missing(database)
    if not target.parent.is_dir():
        raise Refused(f"There is no folder {target.parent}.")
    if target.exists() and not (
        target.is_file() and (not target.stat().st_size or _is_sqlite(target))
    ):
        raise Refused(f"{target} exists and is not a backup. Name another file.")
    if database:
        save_copy(database, target)
    else:
        crossing.dump(target)
    return f"Backed up to {target}. It holds every link and password hash, so keep it private."


def restore(database: Path | None, source: Path) -> str:
    if not source.is_file():
        raise Refused(f"There is no file {source}.")
    if not _is_sqlite(source):
        raise Refused(f"{source} is not a backup. An exported campaign goes in at the home page.")
    with no_server_on(database):
        try:
            with copy_of(source, database.parent if database else settings.DATA_DIR) as copy:
                _check(copy, source)
                kept = _replace_file(database, copy) if database else _replace_rows(copy)
        except sqlite3.DatabaseError as error:
            raise Refused(f"Cannot read {source} whole, so nothing changed: {error}.") from None
    return f"Restored {source}." + (f" What it replaced is in {kept}" if kept else "")


def _replace_file(database: Path, copy: Path) -> Path | None:
    kept = _keep(database) if database.exists() else None
    # A log that was left behind would be played into the restored file.
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    copy.replace(database)
    return kept


def _replace_rows(copy: Path) -> Path | None:
    kept = safe_place("before-restore") if crossing.has_tables() else None
    if kept:
        crossing.dump(kept)
    crossing.load(copy)
    return kept


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def _check(copy: Path, source: Path) -> None:
    with closing(sqlite3.connect(copy)) as backup:
        tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master")}
        if not {"django_migrations", "encounters_campaign"} <= tables:
            raise Refused(f"{source} is a database, but not one of Declare Up.")
        refuse_newer(str(source), backup.execute("SELECT app, name FROM django_migrations"))
        if backup.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError("some rows name others that are missing")
        for table in tables & {m._meta.db_table for m in apps.get_models() if hasattr(m, "format")}:
            (newest,) = backup.execute(f"SELECT max(format) FROM {table}").fetchone()
            if (newest or 0) > saving.FORMAT:
                raise Refused(f"{source} is from a newer version of Declare Up. Upgrade first.")


def _keep(database: Path) -> Path:
    kept = safe_place("before-restore")
    try:
        save_copy(database, kept)
    except sqlite3.DatabaseError:
        # Damage is the usual reason to restore, so it is kept as it lies.
        for suffix in ("", "-wal"):
            if Path(f"{database}{suffix}").exists():
                shutil.copy(f"{database}{suffix}", f"{kept}{suffix}")
    return kept
