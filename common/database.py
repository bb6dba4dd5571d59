"""What differs between PostgreSQL and SQLite, and a way to run the few statements that the ORM cannot write."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import connections, transaction

IS_POSTGRESQL = settings.DATABASES["default"]["ENGINE"].endswith("postgresql")

_is_only_reading = ContextVar("is_only_reading", default=False)


def execute(statement: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement on Django's cursor. Returns its rows, if it has any."""
    connection = connections["default"]
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(statement, [adapt(value) if isinstance(value, datetime) else value for value in params])
        return cursor.fetchall() if cursor.description else []


def lock_name(name: str, *, shared: bool = False) -> None:
    """Hold a lock that needs no row, until the transaction ends. On SQLite it already holds the one write lock."""
    if IS_POSTGRESQL:
        execute(f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}(hashtextextended(%s, 0))", [name])


@contextmanager
def consistent_read() -> Iterator[None]:
    """See the database as it was at one moment, without blocking any writer."""
    if connections["default"].in_atomic_block:
        yield
        return
    token = _is_only_reading.set(True)
    try:
        with _read_only_transaction():
            yield
    finally:
        _is_only_reading.reset(token)


def may_hold_locks() -> bool:
    """Whether this thread is in a transaction that can write. Django's own flag misses its first and last moments."""
    if (driver := connections["default"].connection) is None or _is_only_reading.get():
        return False
    return not driver.autocommit if IS_POSTGRESQL else bool(driver.in_transaction)


@contextmanager
def _read_only_transaction() -> Iterator[None]:
    if IS_POSTGRESQL:
        with transaction.atomic():
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        execute("BEGIN DEFERRED")  # atomic() would take the write lock
        try:
            yield
        finally:
            execute("ROLLBACK")
