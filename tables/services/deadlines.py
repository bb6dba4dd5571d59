"""The clock. Deadlines are rows, so a sweep that is lost, late or repeated does no harm."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from secrets import SystemRandom

from django.db.models import QuerySet
from psycopg.errors import DiskFull

from common import clock, metrics
from players.models import Player
from tables import snapshot, store
from tables.bots.strategy import decide
from tables.models import Heartbeat, Table
from tables.play import turns
from tables.play.transaction import TableTransaction
from tables.services import future_deadlines
from tables.services.locking import ChipMismatch, locked_table
from tables.state import Turn
from tables.store import TableBusy

logger = logging.getLogger("floorman.clock")

_SWEEP_SECONDS = 0.25  # tournaments' moves wait this long for the clock
_SEARCH_SECONDS, _SEARCH_AGAIN_SECONDS = 3, 0.25  # the search for deadlines in the future reads every running table
_LONGEST_BACK_OFF_SECONDS = 60
_HEARTBEAT_EVERY, _HEARTBEAT_LASTS = timedelta(seconds=1), timedelta(seconds=5)

_LATENESS = metrics.histogram("clock_lateness_seconds", "How long after its due time the clock reached a table.")
_FAILURES = metrics.counter("clock_failures", "Times that the clock's work on a table raised an error.")

_search_at = 0.0


def running_tables() -> QuerySet[Table]:
    return Table.objects.filter(status__in=("open", "paused"))


def sweep() -> None:
    """Handle each table that is due, most overdue first. When time is up, the next sweep does the rest."""
    started, now = time.monotonic(), clock.now()
    table_ids, last_sweep = store.due_table_ids(now), store.last_sweep()
    table_ids += _tables_due_too_late(now, last_sweep)
    for table_id in table_ids:
        try_at_table(table_id, tick)
        if time.monotonic() - started > _SWEEP_SECONDS:
            break
    # Last, so that a sweep which fails does not count.
    if last_sweep is None or not now - _HEARTBEAT_EVERY < last_sweep <= now:
        Heartbeat.objects.bulk_create(
            [Heartbeat(1, clock.now())], update_conflicts=True, update_fields=["at"], unique_fields=["id"]
        )


def try_at_table(table_id: str, work: Callable[[str], None]) -> None:
    """An error delays this table alone."""
    try:
        work(table_id)
    except (TableBusy, ChipMismatch):
        pass  # the next sweep tries a busy table again, and the other kind is paused now
    except Exception as error:
        if _is_disk_full(error):
            raise  # this is no table's fault, so none should wait once there is space again
        _back_off(table_id, error)  # if the database itself is down, this raises and ends the sweep


def tick(table_id: str) -> None:
    """Do what is due at one table. Deals, offers and idle seats are part of every change, so only the turn is here."""
    with locked_table(table_id, wait=False) as tx:
        future_deadlines.bring_forward(tx)
        due_at, hand = tx.table.due_at, tx.state.hand
        if due_at and due_at <= tx.now:
            _LATENESS.observe((tx.now - due_at).total_seconds())
        if hand and hand.turn:
            _handle_turn(tx, hand.turn)


def clock_is_running() -> bool:
    """A heartbeat from the future proves nothing: it may be from before the system clock was set back."""
    last_sweep = store.last_sweep()
    return last_sweep is not None and abs(clock.now() - last_sweep) < _HEARTBEAT_LASTS


def _tables_due_too_late(now: datetime, last_sweep: datetime | None) -> list[str]:
    """Returns the tables left waiting when a system clock was set back. On another machine, only they show it."""
    global _search_at
    if last_sweep and last_sweep <= now + future_deadlines.TOLERANCE and time.monotonic() < _search_at:
        return []
    tables = running_tables().filter(fault="")
    last_retry = now + timedelta(seconds=_LONGEST_BACK_OFF_SECONDS) + future_deadlines.TOLERANCE
    backed_off = tables.filter(clock_failures__gt=0, due_at__gt=last_retry).values_list("id", flat=True)
    found = [*future_deadlines.find_tables(tables.filter(clock_failures=0), now), *backed_off]
    _search_at = time.monotonic() + (_SEARCH_AGAIN_SECONDS if found else _SEARCH_SECONDS)  # a sweep may not reach all
    return found


def _is_disk_full(error: Exception) -> bool:
    cause = error.__cause__
    return isinstance(cause, DiskFull) or getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"


def _handle_turn(tx: TableTransaction, turn: Turn) -> None:
    if turn.bot_acts_at and turn.bot_acts_at <= tx.now:
        bot = Player(id=tx.seat_at(turn.seat).player_id, kind=Player.Kind.BOT)
        turns.play_turn(tx, turn, *decide(snapshot.table_view(tx.loaded, bot), SystemRandom()))
    elif tx.now - turn.deadline > turns.OUTAGE and not turn.restarted:
        turns.start_clock(tx, turn.id, turn.seat, restarted=True)
    elif turn.deadline <= tx.now:
        turns.play_turn(tx, turn, turns.check_or(tx, "fold"), source="timeout")


def _back_off(table_id: str, error: Exception) -> None:
    table = Table.objects.filter(id=table_id)
    failures = table.values_list("clock_failures", flat=True)[0] + 1
    logger.exception("the clock failed at a table", extra={"fields": {"table": table_id, "failures": failures}})
    _FAILURES.inc()
    wait = timedelta(seconds=min(2 ** min(failures - 1, 10), _LONGEST_BACK_OFF_SECONDS))
    # Only the error's type is kept for staff pages: its text could name a card.
    table.update(clock_failures=failures, clock_error=type(error).__name__, due_at=clock.now() + wait)
