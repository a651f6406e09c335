"""Bringing the database up to this version before serving it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from combat_site.database_file import database_path, hold_for_serving, safe_place, save_copy
from rules.refused import Refused

STARTING = 0x4465636C  # the key of PostgreSQL's advisory lock


@contextmanager
def alone_at_the_database() -> Iterator[None]:
    """Processes that start together on PostgreSQL take turns, so that only one migrates.

    It connects past the pool, which would hide why a database cannot be reached, and keep trying.
    """
    if connection.vendor != "postgresql":
        yield
        return
    postgresql: Any = connection
    with connection.wrap_database_errors:
        direct = postgresql.Database.connect(autocommit=True, **postgresql.get_connection_params())
    with closing(direct):
        direct.execute("SELECT pg_advisory_lock(%s)", [STARTING])
        yield


def open_database() -> None:
    """Migrate, after a backup if there is anything to lose; or `Refused`."""
    database = database_path()
    hold_for_serving(database)
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    refuse_newer("The database", applied)
    if database and applied and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        kept = safe_place("before-upgrade")
        try:
            save_copy(database, kept)
        except sqlite3.Error as error:
            raise Refused(f"Cannot back up the database, so it is not upgraded: {error}.") from None
        print(f"Upgrading the database. A backup from before is in {kept}", flush=True)
    call_command("migrate", verbosity=0)


def refuse_newer(what: str, applied: Iterable[tuple[str, str]]) -> None:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = (key for migration in on_disk.values() for key in migration.replaces)
    if unknown := set(applied) - {*on_disk, *squashed}:
        name = ".".join(min(unknown))
        raise Refused(f"{what} is from a newer version of Declare Up ({name}). Upgrade to open it.")
