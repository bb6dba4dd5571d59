"""Every change to a tournament happens under its lock: by ``locked_tournament``, or inside a table's transaction.

Lock at most one table, then the tournament, then a player's row, then accounts. So nothing deadlocks.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from tables.play.transaction import TableTransaction
from tables.services.deadlines import try_at_table
from tables.services.locking import locked_table
from tournaments import store
from tournaments.models import Tournament, TournamentTable
from tournaments.play import table_sync
from tournaments.play.advance import advance, begin
from tournaments.play.transaction import TournamentTransaction

# After a commit, the same thread brings this many tables up to date. The clock does the rest.
_TABLES_AFTER_A_HAND, _TABLES_AFTER_A_REQUEST = 3, 24
# With more players than this, the lock is often busy. So no player's action waits for it twice, and the clock does all.
_MOST_PLAYERS_FOR_SYNCS_AFTER_A_HAND = 30


@dataclass
class LockedFromTable:
    """The tournament, as one transaction of one of its tables holds it."""

    tx: TournamentTransaction
    row: TournamentTable
    has_everyone: bool | None = None  # None until the table is synced
    tables_to_sync_after: int = 0


@contextmanager
def locked_tournament(
    tournament_id: str, *, wait: bool = True, sync_after: bool = True
) -> Iterator[TournamentTransaction]:
    """Lock the tournament, let the caller change it, advance it as far as it can go, and commit."""
    with transaction.atomic():
        tx = begin(store.lock_and_load(tournament_id, wait=wait))
        yield tx
        advance(tx)
        _save(tx, _TABLES_AFTER_A_REQUEST if sync_after else 0)


def lock_from_table(table_tx: TableTransaction) -> LockedFromTable:
    """The first call in a table's transaction takes the lock. The tournament is saved after the table."""
    if isinstance(table_tx.policy_data, LockedFromTable):
        return table_tx.policy_data
    tx = begin(store.lock_and_load(table_tx.table.tournament_id or ""))
    table_tx.policy_data = locked = LockedFromTable(tx, tx.tables.get(table_tx.table.id))
    if tx.tournament.players_left <= _MOST_PLAYERS_FOR_SYNCS_AFTER_A_HAND:
        locked.tables_to_sync_after = _TABLES_AFTER_A_HAND
    table_tx.after_saving.append(lambda: _save(tx, locked.tables_to_sync_after))
    return locked


def peek_from_table(table_tx: TableTransaction) -> tuple[Tournament, TournamentTable]:
    """Takes no lock. Use it only for what is fixed at the start, or is changed only by the table itself."""
    if isinstance(locked := table_tx.policy_data, LockedFromTable):
        return locked.tx.tournament, locked.row
    tournament = store.load(table_tx.table.tournament_id or "")
    return tournament, store.Tables(tournament.id).get(table_tx.table.id)


def synced(table_tx: TableTransaction) -> LockedFromTable:
    """Like ``lock_from_table``, and the table agrees with the tournament."""
    locked = lock_from_table(table_tx)
    if locked.has_everyone is None or locked.row.needs_sync:
        locked.has_everyone = table_sync.sync(table_tx, locked.tx, locked.row)
    return locked


def sync_table(table_id: str) -> None:
    with locked_table(table_id, wait=False, despite_fault=True) as table_tx:
        synced(table_tx).tables_to_sync_after = 0


def _save(tx: TournamentTransaction, tables_to_sync: int) -> None:
    tx.save()
    if tables_to_sync and any(table.needs_sync for table in tx.tables.by_id.values()):
        transaction.on_commit(lambda: _sync_some_tables(tx.tournament.id, tables_to_sync), robust=True)


def _sync_some_tables(tournament_id: str, most: int) -> None:
    """Only a hint. A table that gives a player up makes another need a sync, so this looks twice."""
    waiting = TournamentTable.objects.filter(tournament_id=tournament_id, needs_sync=True)
    for _ in range(2):
        for table_id in waiting.order_by("is_open", "id").values_list("id", flat=True)[:most]:
            try_at_table(table_id, sync_table)
            most -= 1
