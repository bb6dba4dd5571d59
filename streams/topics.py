"""What a viewer can follow. To add a topic, subclass ``Topic`` and ``register`` it in your app's ``ready``.

A ``Topic`` has a log of events. Two kinds have none, and cannot resume: see ``state_topics`` and ``list_topics``.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from players.models import Player
from streams.events import Event, Message

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Viewer:
    player: Player | None = None
    token_id: str | None = None
    invite_code: str | None = None


class Changes(NamedTuple):
    position: int
    keys: Iterable[str]


class BaseTopic:
    name: str  # identifies the topic in wake-ups; it has no spaces or colons
    path: re.Pattern[str]  # below /api/v1/, and without /stream
    most_for_a_caller = 2000  # subscriptions in one process

    def key_for(self, path: re.Match[str], viewer: Viewer) -> str:
        """Returns the key to follow, or raises a ``Problem``. By default, the key is the path's first group."""
        return path[1] if path.lastindex else ""


class Topic(BaseTopic, ABC, Generic[State]):
    """One kind of stream. It has a log for each key, such as an object's id, with events numbered 1, 2, 3 and so on.

    ``State`` is what ``load`` returns. ``check_access``, ``may_end_access`` and ``render`` run on the event loop, so
    they must not use the database. The other methods run on threads, and may.
    """

    # Whether the event that ends a viewer's access is in this log. If not, they lost it earlier, and get nothing more.
    logs_access_changes = True

    @abstractmethod
    def load(self, key: str) -> State:
        """Raises ``NotFound`` if the key is unknown."""

    @abstractmethod
    def check_access(self, state: State, viewer: Viewer) -> None:
        """Raises a ``Problem`` if the viewer may not follow this log."""

    @abstractmethod
    def last_sequence(self, state: State) -> int:
        """Returns the sequence of the last event that the state includes."""

    @abstractmethod
    def snapshot(self, state: State, viewer: Viewer) -> Event:
        """Returns the first event for a viewer who does not resume. Its sequence is ``last_sequence``."""

    @abstractmethod
    def read(self, key: str, *, after: int, limit: int) -> list[Event]:
        """Returns the next events in order: at least ``limit`` of them, if there are that many.

        If the first is not ``after + 1``, the events between have been deleted.
        """

    @abstractmethod
    def keys_ahead_of(self, sequences: Mapping[str, int]) -> Iterable[str]:
        """Returns the keys whose logs have passed the given sequence. It is called once a second."""

    def read_many(self, sequences: Mapping[str, int], *, limit: int) -> Mapping[str, list[Event]]:
        """Like ``read``, for a topic that reads many logs faster together. A key that it leaves out is read alone."""
        return {}

    def poll(self, position: int | None) -> Changes:
        """Returns the keys that changed after ``position``, and the position for the next call. The first has None.

        It is called every 10 ms on SQLite, which cannot send wake-ups. Without it, events there can be a second late.
        """
        return Changes(0, ())

    def may_end_access(self, event: Event, player: Player | None) -> bool:
        """Returns whether access must be checked again after this event: for this player, or with None for anyone."""
        return False

    def render(self, event: Event, viewer: Viewer) -> Message | None:
        """Returns what the viewer receives, or None to skip the event."""
        return event.message_for(None)


class Log(NamedTuple):
    """Names one log of a topic."""

    topic: Topic[Any]
    key: str


class TopicMatch(NamedTuple):
    topic: BaseTopic
    path: re.Match[str]


REGISTRY: dict[str, BaseTopic] = {}


def register(topic: BaseTopic) -> None:
    REGISTRY[topic.name] = topic


def find(path: str) -> TopicMatch | None:
    for topic in REGISTRY.values():
        if match := topic.path.fullmatch(path):
            return TopicMatch(topic, match)
    return None
