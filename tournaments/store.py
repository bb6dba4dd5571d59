"""Reading and writing a tournament's rows. Each hand, sweep or player's poll runs these, so they are plain SQL."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, Generic, TypeVar

import orjson
from django.db.models import F, Q, QuerySet

from common import sql
from common.errors import NotFound
from hands.models import Finish
from players.models import summary_array
from tables.store import HOST_VALUES, set_host_values
from tournaments.models import OUT, PLAYING, Entry, Step, Tournament, TournamentTable

Row = TypeVar("Row", Entry, TournamentTable)

_TOURNAMENTS, _STEPS, _FINISHES = sql.Columns(Tournament), sql.Columns(Step), sql.Columns(Finish)
_ENTRIES, _TABLES = sql.Columns(Entry), sql.Columns(TournamentTable)

_LOAD = f"SELECT {_TOURNAMENTS.select('t')}, {HOST_VALUES} FROM {_TOURNAMENTS.table} t WHERE id = %s"
_LOCK_AND_LOAD = f"{_LOAD} {sql.FOR_UPDATE}"
_LOCK_IF_FREE_AND_LOAD = f"{_LOCK_AND_LOAD} SKIP LOCKED" if sql.IS_POSTGRESQL else _LOAD
_STATE_COLUMNS = [field.attname for field in Tournament._meta.concrete_fields if field.name not in ("id", "settings")]
_SAVE_STATE = f"UPDATE {_TOURNAMENTS.table} SET {', '.join(f'{name} = %s' for name in _STATE_COLUMNS)} WHERE id = %s"
_DUE = f"""
SELECT id FROM {_TOURNAMENTS.table} WHERE status IN ('registering', 'running', 'paused') AND due_at <= %s
ORDER BY due_at LIMIT 100
"""
_TO_SYNC = f"""
SELECT t.id FROM {_TABLES.table} t JOIN tables_table ON tables_table.id = t.id
WHERE needs_sync AND (clock_failures = 0 OR due_at IS NULL OR due_at <= %s) ORDER BY number, t.id LIMIT 200
"""
_COUNT_BIGGER_STACKS = f"""
SELECT count(*) FROM {_ENTRIES.table} WHERE tournament_id = %s AND status = 'playing' AND stack > %s
"""
_OPEN_TABLE_SEATS = f"SELECT id, taken_seats FROM {_TABLES.table} WHERE tournament_id = %s AND is_open ORDER BY number"
_PLAYER_COLUMNS: dict[str, F | Q] = {
    "username": F("player__username"),
    "display_name": F("player__display_name"),
    "avatar_url": F("player__avatar_url"),
    "is_bot": Q(player__kind="bot"),
    "is_suspended": F("player__suspended"),
    "excluded_until": F("player__excluded_until"),
}

_state_of = attrgetter(*_STATE_COLUMNS)


class NoSuchTournament(NotFound):
    def __init__(self) -> None:
        super().__init__("There is no such tournament, or it is private and needs its invite_code.")


class TournamentBusy(Exception):
    """Another transaction has the tournament, and the caller chose not to wait."""


def due_tournament_ids(now: datetime) -> list[str]:
    return [tournament_id for (tournament_id,) in sql.run(_DUE, [now])]


def table_ids_to_sync(now: datetime) -> list[str]:
    """By number, so that a large tournament does not hold up the small ones. A table that just failed is left out."""
    return [table_id for (table_id,) in sql.run(_TO_SYNC, [now])]


def count_bigger_stacks(entry: Entry) -> int:
    count: int = sql.run(_COUNT_BIGGER_STACKS, [entry.tournament_id, entry.stack])[0][0]
    return count


def open_table_seats(tournament_id: str) -> list[tuple[str, int]]:
    """Returns each open table's id and ``taken_seats``, by number."""
    return sql.run(_OPEN_TABLE_SEATS, [tournament_id])


def load(tournament_id: str) -> Tournament:
    if tournament := _read(_LOAD, tournament_id):
        return tournament
    raise NoSuchTournament


def lock_and_load(tournament_id: str, *, wait: bool = True) -> Tournament:
    if tournament := _read(_LOCK_AND_LOAD if wait else _LOCK_IF_FREE_AND_LOAD, tournament_id):
        return tournament
    raise NoSuchTournament if wait else TournamentBusy


def save_settings(tournament: Tournament) -> None:
    Tournament.objects.filter(id=tournament.id).update(settings=tournament.settings)


def update_state(tournament: Tournament, before: Tournament) -> list[sql.Statement]:
    state = _state_of(tournament)
    return [(_SAVE_STATE, [*state, tournament.id])] if state != _state_of(before) else []


def insert_steps(steps: list[Step]) -> list[sql.Statement]:
    return _STEPS.insert_any_number(steps)


def insert_finishes(finishes: list[Finish]) -> list[sql.Statement]:
    return _FINISHES.insert_any_number(finishes)


def with_hosts(tournaments: QuerySet[Tournament]) -> QuerySet[Any]:
    return tournaments.annotate(host_values=summary_array("host"))


def with_players(entries: QuerySet[Entry]) -> QuerySet[Any]:
    """For readers that take no lock."""
    return entries.annotate(**_PLAYER_COLUMNS)


def _read(statement: str, tournament_id: str) -> Tournament | None:
    for row in sql.run(statement, [tournament_id]):
        tournament = _TOURNAMENTS.load(row)
        tournament.settings = orjson.loads(tournament.__dict__["settings"])
        set_host_values(tournament, row[-1])
        return tournament
    return None


class _Rows(Generic[Row]):
    """The rows that one transaction has read, each as one object.

    The tournament's lock keeps the stored rows as they are. So a search reads them once, and then looks at these
    objects, where it sees the changes made so far.
    """

    def __init__(self, columns: sql.Columns[Row], tournament_id: str) -> None:
        self.by_id: dict[str, Row] = {}
        self._columns: sql.Columns[Row] = columns
        self._tournament_id = tournament_id
        self._stored: dict[str, tuple[object, ...]] = {}
        self._searches: set[tuple[object, ...]] = set()

    def add(self, rows: Iterable[Row]) -> None:
        self.by_id |= {row.id: row for row in rows}

    def changes(self) -> list[sql.Statement]:
        """Returns the statements that save the new and the changed rows."""
        values_of = self._columns.values_of
        changed = [row for row_id, row in self.by_id.items() if values_of(row) != self._stored.get(row_id)]
        return self._columns.upsert_any_number(changed)

    def _select_once(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        if (statement, *values) in self._searches:
            return []
        self._searches.add((statement, *values))
        return sql.run(statement, values)

    def _remember(self, row: Row) -> None:
        self.by_id[row.id], self._stored[row.id] = row, self._columns.values_of(row)


class Tables(_Rows[TournamentTable]):
    _SELECT = f"SELECT {_TABLES.select('t')} FROM {_TABLES.table} t"

    def __init__(self, tournament_id: str) -> None:
        super().__init__(_TABLES, tournament_id)

    def get(self, table_id: str) -> TournamentTable:
        if table_id not in self.by_id:
            self._read("id = %s", table_id)
        return self.by_id[table_id]

    def every(self) -> list[TournamentTable]:
        self._read("tournament_id = %s", self._tournament_id)
        return list(self.by_id.values())

    def still_open(self) -> list[TournamentTable]:
        """By number."""
        self._read("tournament_id = %s AND is_open", self._tournament_id)
        return sorted((table for table in self.by_id.values() if table.is_open), key=attrgetter("number"))

    def _read(self, condition: str, value: str) -> None:
        for row in self._select_once(f"{self._SELECT} WHERE {condition}", value):
            if row[0] not in self.by_id:
                self._remember(_TABLES.load(row))


class Entries(_Rows[Entry]):
    """Each search returns them in the order that they entered."""

    _SELECT = (
        f"SELECT {_ENTRIES.select('e')}, player.excluded_until, player.display_name, player.avatar_url, "
        "player.external_id, player.username, player.kind, player.suspended "
        f"FROM {_ENTRIES.table} e JOIN players_player player ON player.id = e.player_id"
    )

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(_ENTRIES, tournament.id)
        self._tournament = tournament
        self.as_first_read: dict[str, Entry] = {}

    def every(self) -> list[Entry]:
        self._read_in_tournament("TRUE")
        return self._matching(lambda entry: True)

    def of_player(self, player_id: str) -> Entry | None:
        if all(entry.player_id != player_id for entry in self.by_id.values()):
            self._read_in_tournament("player_id = %s", player_id)
        return next((entry for entry in self.by_id.values() if entry.player_id == player_id), None)

    def still_in(self) -> list[Entry]:
        self._read_in_tournament("status = 'playing'")
        return self._matching(lambda entry: entry.status == PLAYING)

    def out_with_no_place(self) -> list[Entry]:
        self._read_unplaced("TRUE")
        return self._matching(_is_unplaced)

    def out_with_a_bounty(self) -> list[Entry]:
        self._read_unplaced("bounty > 0")
        return self._matching(lambda entry: _is_unplaced(entry) and entry.bounty > 0)

    def offered_a_rebuy(self) -> list[Entry]:
        self._read_in_tournament("rebuy_ends_ms IS NOT NULL")
        return self._matching(lambda entry: entry.rebuy_ends_ms is not None)

    def barred(self, now: datetime) -> list[Entry]:
        self._read_in_tournament("(player.suspended OR player.excluded_until > %s)", now)
        return self._matching(lambda entry: entry.is_suspended or (entry.excluded_until or now) > now)

    def belonging_at(self, table_id: str) -> list[Entry]:
        return [entry for entry in self.belonging_or_seated_at(table_id) if entry.table_id == table_id]

    def belonging_or_seated_at(self, table_id: str) -> list[Entry]:
        self._read("table_id = %s OR seated_at = %s", table_id, table_id)
        return self._matching(lambda entry: table_id in (entry.table_id, entry.seated_at))

    def delete(self, entry: Entry) -> None:
        del self.by_id[entry.id]
        Entry.objects.filter(id=entry.id).delete()

    def _matching(self, is_wanted: Callable[[Entry], bool]) -> list[Entry]:
        return sorted(filter(is_wanted, self.by_id.values()), key=attrgetter("entered_step"))

    def _read_unplaced(self, condition: str) -> None:
        """Usually they all went out in this transaction, and there is nothing to read."""
        if sum(map(_is_unplaced, self.by_id.values())) != self._tournament.unplaced_count:
            self._read_in_tournament(f"status = 'out' AND place IS NULL AND {condition}")

    def _read_in_tournament(self, condition: str, *values: object) -> None:
        self._read(f"tournament_id = %s AND {condition}", self._tournament_id, *values)

    def _read(self, condition: str, *values: object) -> None:
        for row in self._select_once(f"{self._SELECT} WHERE {condition} ORDER BY entered_step", *values):
            if row[0] not in self.by_id:
                self._remember(_entry_from(row))
                self.as_first_read[row[0]] = _entry_from(row)


def _is_unplaced(entry: Entry) -> bool:
    return entry.status == OUT and entry.place is None


def _entry_from(row: Sequence[Any]) -> Entry:
    entry = _ENTRIES.load(row)
    entry.username, entry.is_bot, entry.is_suspended = row[-3], row[-2] == "bot", bool(row[-1])
    entry.display_name, entry.avatar_url, entry.external_id = row[-6:-3]
    excluded_until = row[len(_ENTRIES.names)]
    entry.excluded_until = excluded_until and sql.as_utc(excluded_until)
    return entry
