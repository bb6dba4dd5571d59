"""Plain, parameterised SQL for the few statements that every action runs. Elsewhere, use the ORM."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from operator import attrgetter
from typing import Any, Generic, TypeVar

import orjson
import psycopg
from django.conf import settings
from django.db import connections, models, transaction

Model = TypeVar("Model", bound=models.Model)
Statement = tuple[str, Sequence[Any]]

IS_POSTGRESQL = settings.DATABASES["default"]["ENGINE"].endswith("postgresql")
# A list of any length as one parameter, so that the statement stays the same.
IN_JSON_ARRAY = (
    "= ANY(ARRAY(SELECT json_array_elements_text(%s::json)))"
    if IS_POSTGRESQL
    else "IN (SELECT value FROM json_each(%s))"
)


def run(sql: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement and give its rows, if it has any."""
    database = connections["default"]
    if not IS_POSTGRESQL:
        adapt = database.ops.adapt_datetimefield_value
        with database.cursor() as cursor:
            cursor.execute(sql, [adapt(value) if isinstance(value, datetime) else value for value in params])
            return cursor.fetchall()
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        # Unlike the ORM's cursor, this one binds on the server, which then plans each statement once.
        raw: Any = psycopg.Cursor(database.connection)
        wrapped = database.make_debug_cursor(raw) if database.queries_logged else database.make_cursor(raw)
        wrapped.execute(sql, params)
        return [] if raw.rownumber is None else raw.fetchall()


def json_array(values: Iterable[str]) -> str:
    """The parameter for ``IN_JSON_ARRAY``."""
    return orjson.dumps(list(values)).decode()


def write_together(statements: Sequence[Statement]) -> None:
    """Run writes whose order does not matter. PostgreSQL gets them as one statement, in one round trip."""
    if not IS_POSTGRESQL or len(statements) < 2:
        for sql, params in statements:
            run(sql, params)
        return
    *steps, last = (sql for sql, _ in statements)
    named = ", ".join(f"step{number} AS ({sql})" for number, sql in enumerate(steps))
    run(f"WITH {named} {last}", [value for _, params in statements for value in params])


@contextmanager
def consistent_read() -> Iterator[None]:
    """See the database as it was at one moment, without holding up any writer."""
    database = connections["default"]
    if database.in_atomic_block:
        yield
    elif IS_POSTGRESQL:
        with transaction.atomic():
            run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        run("BEGIN DEFERRED")  # atomic() would take the write lock
        try:
            yield
        finally:
            run("ROLLBACK")


class Columns(Generic[Model]):
    """Reads and writes a model's rows by plain SQL, from the model's own list of fields."""

    def __init__(self, model: type[Model]) -> None:
        fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
        self.model = model
        self.table = model._meta.db_table
        self.names = [f'"{field.column}"' for field in fields]
        self.values_of: Callable[[Model], tuple[Any, ...]] = attrgetter(*(field.attname for field in fields))
        self._times = [index for index, field in enumerate(fields) if isinstance(field, models.DateTimeField)]
        self._flags = [index for index, field in enumerate(fields) if isinstance(field, models.BooleanField)]

    def select(self, alias: str) -> str:
        return ", ".join(f"{alias}.{name}" for name in self.names)

    def load(self, row: Sequence[Any]) -> Model:
        """An instance from a row of ``select``, as a driver or a JSON array gives it."""
        values = list(row[: len(self.names)])
        for index in self._times:
            if values[index] is not None:
                values[index] = as_utc(values[index])
        if not IS_POSTGRESQL:
            for index in self._flags:
                values[index] = bool(values[index])
        instance = self.model(*values)
        instance._state.adding = False
        return instance

    def insert(self, instances: Iterable[Model]) -> Statement:
        return self.insert_rows([self.values_of(instance) for instance in instances])

    def insert_rows(self, rows: Sequence[Sequence[Any]]) -> Statement:
        marks = ", ".join([f"({', '.join(['%s'] * len(self.names))})"] * len(rows))
        sql = f"INSERT INTO {self.table} ({', '.join(self.names)}) VALUES {marks}"
        return sql, [value for row in rows for value in row]

    def update(self, instance: Model, stored: Sequence[Any]) -> list[Statement]:
        """The statement, if one is needed, that writes what differs from ``stored``, an earlier ``values_of``."""
        current = self.values_of(instance)
        if current == stored:
            return []
        changed = {name: new for name, new, old in zip(self.names, current, stored, strict=True) if new != old}
        assignments = ", ".join(f"{name} = %s" for name in changed)
        return [(f"UPDATE {self.table} SET {assignments} WHERE id = %s", [*changed.values(), instance.pk])]


def as_utc(value: datetime | str) -> datetime:
    moment = datetime.fromisoformat(value) if isinstance(value, str) else value
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
