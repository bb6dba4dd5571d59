"""Migrating safely when several commands start at once."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from common import sql

_ADVISORY_LOCK = int.from_bytes(b"floorman", "big")


def migrate_once() -> None:
    with alone():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def alone() -> Iterator[None]:
    """Wait until no other process is setting up this database."""
    if not sql.IS_POSTGRESQL:
        with (settings.DATA_DIR / "setup.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    sql.run("SET lock_timeout = 0")
    sql.run("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
    try:
        yield
    finally:
        sql.run("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
        sql.run("RESET lock_timeout")
