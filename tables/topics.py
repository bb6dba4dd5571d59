"""The stream of a table: its snapshot, and then its events."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from common.ids import ID_PATTERN
from players.models import Player
from streams.event_log import audience_of
from streams.events import Event, Message
from streams.topics import Changes, Topic, Viewer
from tables import access, event_types, snapshot, store
from tables.event_types import EVENT_LOG
from tables.store import LoadedTable


class _State(NamedTuple):
    loaded: LoadedTable
    lists: access.ViewerLists


class TableTopic(Topic[_State]):
    name = EVENT_LOG.topic_name
    path = re.compile(f"tables/({ID_PATTERN})")

    def load(self, key: str) -> _State:
        loaded = store.load(key)
        return _State(loaded, access.viewer_lists(loaded.table))

    def check_access(self, state: _State, viewer: Viewer) -> None:
        if not access.may_see(state.loaded, state.lists, viewer.player, viewer.invite_code):
            raise store.NoSuchTable

    def last_sequence(self, state: _State) -> int:
        return state.loaded.table.sequence

    def snapshot(self, state: _State, viewer: Viewer) -> Event:
        view = snapshot.table_view(state.loaded, viewer.player)
        return Event(state.loaded.table.sequence, "snapshot", view["server_time"], view)

    def read(self, key: str, *, after: int, limit: int) -> list[Event]:
        return EVENT_LOG.read(key, after=after, batches=limit)

    def read_many(self, sequences: Mapping[str, int], *, limit: int) -> dict[str, list[Event]]:
        return EVENT_LOG.read_many(sequences, batches=limit)

    def keys_ahead_of(self, sequences: Mapping[str, int]) -> list[str]:
        return [table_id for table_id, last in store.last_sequences(sequences).items() if last > sequences[table_id]]

    def poll(self, position: int | None) -> Changes:
        return EVENT_LOG.poll(position)

    def may_end_access(self, event: Event, player: Player | None) -> bool:
        if left := event_types.SEAT_LEFT.data_of(event):
            return player is None or player.id == left["player"]["id"]
        changes = event_types.TABLE_UPDATED.data_of(event) or {}
        return "private" in changes or event.type == event_types.WAITING_LIST_UPDATED.name

    def render(self, event: Event, viewer: Viewer) -> Message:
        return event.message_for(audience_of(viewer.player))


TABLE_TOPIC = TableTopic()
