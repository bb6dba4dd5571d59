"""Fast, parameterised SQL for the few statements that every action runs.

It belongs in an app's store module, and in ``streams``. docs/architecture.md names the few exceptions.
Elsewhere use the ORM, or ``common.database`` for what the ORM cannot write.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any, Generic, TypeVar

import orjson
import psycopg
from django.db import connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.base import ModelState

from common.database import IS_POSTGRESQL, execute

Model = TypeVar("Model", bound=models.Model)
Statement = tuple[str, Sequence[Any]]

# A list of any length as one parameter, so that the statement stays the same.
IN_JSON_ARRAY = (
    "= ANY(ARRAY(SELECT json_array_elements_text(%s::json)))"
    if IS_POSTGRESQL
    else "IN (SELECT value FROM json_each(%s))"
)
FOR_UPDATE = "FOR NO KEY UPDATE" if IS_POSTGRESQL else ""  # on SQLite, a transaction holds the one write lock
# Django replaces psycopg's compiled loader with one in Python.
_FAST_TIME_LOADER: Any = psycopg.adapters.get_loader(psycopg.adapters.types["timestamptz"].oid, psycopg.pq.Format.TEXT)
_MAX_CURSORS = 100
_BATCH = 200


def run(sql: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement. Returns its rows, if it has any."""
    database = connections["default"]
    if database.connection is None:
        database.ensure_connection()
    is_watched = database.queries_logged or database.execute_wrappers
    if not IS_POSTGRESQL:
        return execute(sql, params) if is_watched else _run_on_sqlite(database, sql, params)
    cursor, numbered = _cursor_for(database.connection, sql)
    try:
        (database._prepare_cursor(cursor) if is_watched else cursor).execute(numbered, params)  # type: ignore[attr-defined]
    except psycopg.Error:
        with database.wrap_database_errors:
            raise
    return [] if cursor.rownumber is None else cursor.fetchall()


def _run_on_sqlite(database: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Django's cursor takes longer than SQLite does for most of these statements."""
    database.validate_no_broken_transaction()
    adapt = database.ops.adapt_datetimefield_value
    values = [adapt(value) if isinstance(value, datetime) else value for value in params]
    with database.wrap_database_errors:
        return database.connection.execute(_with_question_marks(sql), values).fetchall()


@lru_cache(maxsize=_MAX_CURSORS)
def _with_question_marks(sql: str) -> str:
    return sql % (("?",) * sql.count("%s"))


def _cursor_for(connection: psycopg.Connection, sql: str) -> tuple[Any, str]:
    """Returns the cursor that is cached for this statement, and the statement with PostgreSQL's placeholders.

    Unlike the ORM's cursors it binds on the server, which then plans the statement only once.
    """
    cursors = connection.__dict__.setdefault("plain_cursors", {})
    if sql not in cursors:
        if len(cursors) >= _MAX_CURSORS:
            cursors.clear()
        cursor = psycopg.RawCursor(connection)
        cursor.adapters.register_loader("timestamptz", _FAST_TIME_LOADER)
        cursors[sql] = cursor, sql % tuple(f"${n}" for n in range(1, sql.count("%s") + 1))
    return cursors[sql]


def json_array(values: Iterable[str]) -> str:
    """Returns the parameter for ``IN_JSON_ARRAY``."""
    return orjson.dumps(list(values)).decode()


def json_rows(columns: str) -> str:
    """Returns the expression for all the selected rows as one JSON array of arrays."""
    if IS_POSTGRESQL:
        return f"json_agg(json_build_array({columns}))::text"
    return f"json_group_array(json_array({columns}))"


def write_each(statements: Iterable[Statement]) -> None:
    for sql, params in statements:
        run(sql, params)


def write_together(statements: Sequence[Statement]) -> None:
    """Run writes whose order does not matter. PostgreSQL gets them as one statement, in one round trip."""
    if not IS_POSTGRESQL or len(statements) < 2:
        write_each(statements)
        return
    texts, params = zip(*statements, strict=True)
    run(_as_one_statement(texts), [*chain(*params)])


@lru_cache(maxsize=500)
def _as_one_statement(texts: tuple[str, ...]) -> str:
    named = ", ".join(f"step{number} AS ({sql})" for number, sql in enumerate(texts[:-1]))
    return f"WITH {named} {texts[-1]}"


def write_all_or_none(update: Statement, conditions: Sequence[Statement], others: Sequence[Statement]) -> str | None:
    """On PostgreSQL, as one statement: ``update`` if the conditions hold, and the others only if it finds its row.

    Each of the others is an ``insert`` or an ``update`` of ``Columns``. Returns that row's new ``xmin``, or None.
    """
    texts, params = zip(update, *conditions, *others, strict=True)
    rows = run(_as_conditional_statement(texts, 1 + len(conditions)), [*chain(*params)])
    return rows[0][0] if rows else None


@lru_cache(maxsize=500)
def _as_conditional_statement(texts: tuple[str, ...], others_start: int) -> str:
    steps = []
    for text in texts[others_start:]:
        insert, _, rows = text.partition(" VALUES ")
        if rows:  # a step for each row, because only then do parameters take the types of their columns
            steps += [f"{insert} SELECT {row} FROM found" for row in re.findall(r"\((.*?)\)", rows)]
        else:
            steps.append(f"{text} AND EXISTS (SELECT FROM found)")
    named = "".join(f", step{number} AS ({step})" for number, step in enumerate(steps))
    return f"WITH found AS ({' AND '.join(texts[:others_start])} RETURNING xmin){named} SELECT * FROM found"


class Columns(Generic[Model]):
    """Reads and writes a model's rows by plain SQL, from the model's own list of fields."""

    def __init__(self, model: type[Model]) -> None:
        fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
        self.model = model
        self.table = model._meta.db_table
        self.names = [f'"{field.column}"' for field in fields]
        self._attributes = [field.attname for field in fields]
        self.values_of: Callable[[Model], tuple[Any, ...]] = attrgetter(*self._attributes)
        listed = ", ".join(self.names)
        self._insert = f"INSERT INTO {self.table} ({listed}) VALUES "
        self._insert_json = (
            f"INSERT INTO {self.table} ({listed}) SELECT {listed} FROM json_populate_recordset(NULL::{self.table}, %s)"
        )
        replaced = ", ".join(f"{name} = excluded.{name}" for name in self.names if name != '"id"')
        self._on_conflict = f" ON CONFLICT (id) DO UPDATE SET {replaced}"
        self._placeholders = f"({', '.join(['%s'] * len(fields))})"
        self._times = [field.attname for field in fields if isinstance(field, models.DateTimeField)]
        self._flags = [field.attname for field in fields if isinstance(field, models.BooleanField)]

    def select(self, alias: str) -> str:
        return ", ".join(f"{alias}.{name}" for name in self.names)

    def load(self, row: Sequence[Any]) -> Model:
        """Returns an instance from a row of ``select``. The row may come from the driver or from a JSON array."""
        values = dict(zip(self._attributes, row, strict=False))
        for name in self._times:
            if values[name] is not None:
                values[name] = as_utc(values[name])
        if not IS_POSTGRESQL:
            for name in self._flags:
                values[name] = bool(values[name])
        # Skip the model's __init__, as unpickling does. It sets each field through a descriptor and sends two signals.
        instance = self.model.__new__(self.model)
        instance.__dict__ = values
        instance._state = ModelState()
        instance._state.adding, instance._state.db = False, "default"
        return instance

    def insert(self, instances: Iterable[Model]) -> Statement:
        return self.insert_rows([self.values_of(instance) for instance in instances])

    def insert_in_batches(self, instances: Sequence[Model]) -> list[Statement]:
        """A statement takes a limited number of parameters."""
        return [self.insert(instances[start : start + _BATCH]) for start in range(0, len(instances), _BATCH)]

    def insert_any_number(self, instances: Sequence[Model]) -> list[Statement]:
        """On PostgreSQL the rows are one parameter, so the statement stays the same and is planned only once."""
        if not IS_POSTGRESQL or not instances:
            return self.insert_in_batches(instances)
        rows = [dict(zip(self._attributes, self.values_of(each), strict=True)) for each in instances]
        return [(self._insert_json, [orjson.dumps(rows).decode()])]

    def upsert_any_number(self, instances: Sequence[Model]) -> list[Statement]:
        return [(insert + self._on_conflict, params) for insert, params in self.insert_any_number(instances)]

    def insert_dicts(self, rows: Iterable[Mapping[str, object]]) -> Statement:
        return self.insert_rows([*map(itemgetter(*self._attributes), rows)])

    def insert_rows(self, rows: Sequence[Sequence[Any]]) -> Statement:
        return self._insert + ", ".join([self._placeholders] * len(rows)), [*chain(*rows)]

    def update(self, instance: Model, stored: Sequence[Any]) -> list[Statement]:
        """Returns the statement that writes what differs from ``stored``, an earlier ``values_of``, if any does."""
        current = self.values_of(instance)
        if current == stored:
            return []
        changed = {name: new for name, new, old in zip(self.names, current, stored, strict=True) if new != old}
        assignments = ", ".join(f"{name} = %s" for name in changed)
        return [(f"UPDATE {self.table} SET {assignments} WHERE id = %s", [*changed.values(), instance.pk])]


def as_utc(value: datetime | str) -> datetime:
    moment = datetime.fromisoformat(value) if isinstance(value, str) else value
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
