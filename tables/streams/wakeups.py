"""Hints that a table has new events. The log is the truth: the hub also checks it every second."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import psycopg
from django.db import DatabaseError, InterfaceError, connections, transaction

from common import sql

logger = logging.getLogger("floorman.streams")

Wake = Callable[[str], None]
InThread = Callable[..., Awaitable[Any]]

_CHANNEL = "floorman_events"
_POLL_SECONDS = 0.01


def send_after_commit(table_id: str) -> None:
    # Inside the transaction, NOTIFY would take a lock that makes every commit wait for the one before.
    if sql.IS_POSTGRESQL:
        transaction.on_commit(lambda: _notify(table_id))


async def listen(wake: Wake, in_thread: InThread) -> None:
    """Call ``wake`` with the id of each table that changes, until cancelled."""
    while True:
        try:
            await (_listen_to_postgresql(wake) if sql.IS_POSTGRESQL else _poll_sqlite(wake, in_thread))
        except (psycopg.Error, DatabaseError, InterfaceError) as error:
            logger.warning("cannot listen for events", extra={"fields": {"cause": str(error).partition("\n")[0]}})
            await asyncio.sleep(1)


def _notify(table_id: str) -> None:
    with suppress(DatabaseError, InterfaceError):  # the work is committed, and must be reported as done
        sql.run("SELECT pg_notify(%s, %s)", [_CHANNEL, table_id])


async def _listen_to_postgresql(wake: Wake) -> None:
    parameters = connections["default"].get_connection_params()
    parameters.pop("cursor_factory")
    async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as listener:
        await listener.execute(f"LISTEN {_CHANNEL}")
        async for notice in listener.notifies():
            wake(notice.payload)


async def _poll_sqlite(wake: Wake, in_thread: InThread) -> None:
    """SQLite has one writer at a time, so batches become visible in the order of their ids."""
    [(last_id,)] = await in_thread(sql.run, "SELECT coalesce(max(id), 0) FROM tables_eventbatch")
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        rows = await in_thread(sql.run, "SELECT id, table_id FROM tables_eventbatch WHERE id > %s", [last_id])
        for batch_id, table_id in rows:
            last_id = max(last_id, batch_id)
            wake(table_id)
