"""A topic's events in the database. Each is stored once, together with the data that only some viewers may see."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta

import orjson
from django.conf import settings
from django.db import models

from common import clock, sql
from common.errors import Gone
from common.housekeeping import BATCH_SIZE, MAX_BATCHES
from players.models import Player
from streams.event_types import NewEvent
from streams.events import Event
from streams.topics import Changes

STAFF = "staff"  # the audience of an event's private data is STAFF, or a player's id


def audience_of(viewer: Player | None) -> str | None:
    if viewer is None:
        return None
    return STAFF if viewer.is_staff else viewer.id


class EventLog:
    """The model has one row for each batch of events. Its columns are a key, last_sequence, at and events."""

    def __init__(self, topic_name: str, model: type[models.Model]) -> None:
        self.topic_name = topic_name
        self._rows, self._columns = model._default_manager, sql.Columns(model)
        table, key = self._columns.table, self._columns.names[0]
        self._events_after = (
            f"SELECT last_sequence, at, events FROM {table} "
            f"WHERE {key} = %s AND last_sequence > %s ORDER BY last_sequence LIMIT %s"
        )
        self._events_of_many = (
            "SELECT wanted.key, batch.* FROM json_each_text(%s::json) wanted, LATERAL ("
            f"SELECT last_sequence, at, events FROM {table} "
            f"WHERE {key} = wanted.key AND last_sequence > wanted.value::bigint ORDER BY last_sequence LIMIT %s"
            ") batch ORDER BY last_sequence"
        )
        self._batches_after = f"SELECT id, {key} FROM {table} WHERE id > %s"

    def append(self, key: str, events: Sequence[NewEvent], *, last_sequence: int, at: datetime) -> sql.Statement:
        """Returns the statement that stores the events."""
        return self._columns.insert_rows([(key, last_sequence, at, orjson.dumps(events).decode())])

    def read(self, key: str, *, after: int, batches: int) -> list[Event]:
        """Returns the events that follow ``after``. The first is not ``after + 1`` if some have been pruned."""
        rows = sql.run(self._events_after, [key, after, batches])
        return [event for row in rows for event in _events_in(*row, after=after)]

    def read_many(self, sequences: Mapping[str, int], *, batches: int) -> dict[str, list[Event]]:
        """Like ``read`` for each key. PostgreSQL gets one statement, as a round trip costs more than a read."""
        if not sql.IS_POSTGRESQL:
            return {key: self.read(key, after=after, batches=batches) for key, after in sequences.items()}
        events: dict[str, list[Event]] = {key: [] for key in sequences}
        for key, *row in sql.run(self._events_of_many, [orjson.dumps(dict(sequences)).decode(), batches]):
            events[key] += _events_in(*row, after=sequences[key])
        return events

    def read_without_gap(self, key: str, *, after: int, last_sequence: int, limit: int) -> list[Event]:
        events = self.read(key, after=after, batches=limit)[:limit]
        if after < last_sequence and (not events or events[0].sequence != after + 1):
            detail = f"Those events have been pruned. Read the {self.topic_name}, and go on from its sequence."
            raise Gone(detail, code="events_pruned")
        return events

    def poll(self, position: int | None) -> Changes:
        """For ``Topic.poll``. Only on SQLite do batches commit in the order of their ids."""
        if position is None:
            return Changes(self._rows.order_by("pk").values_list("pk", flat=True).last() or 0, ())
        keys = dict(sql.run(self._batches_after, [position]))
        return Changes(max(keys, default=position), keys.values())

    def prune(self) -> None:
        """Delete the oldest events that have expired."""
        cutoff = clock.now() - timedelta(hours=settings.EVENT_RETENTION_HOURS)
        for _ in range(MAX_BATCHES):
            last_old_id = None
            for batch_id, at in self._rows.order_by("pk").values_list("pk", "at")[:BATCH_SIZE]:
                if at >= cutoff:
                    break
                last_old_id = batch_id
            if last_old_id is None:
                return
            self._rows.filter(pk__lte=last_old_id).delete()


def _events_in(last_sequence: int, at: datetime | str, stored: str, *, after: int) -> Iterator[Event]:
    batch, moment = orjson.loads(stored), clock.rfc3339(sql.as_utc(at))
    for sequence, (kind, data, private) in enumerate(batch, last_sequence - len(batch) + 1):
        if sequence > after:
            yield Event(sequence, kind, moment, data, private)
