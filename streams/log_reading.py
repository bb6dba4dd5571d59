"""Reading the new events of many logs at once, and passing them to their subscriptions."""

import logging
from collections import defaultdict
from typing import Any, NamedTuple

from common.errors import Problem, Unavailable
from players import tokens
from streams.events import Event
from streams.failures import failing_alone
from streams.subscriptions import LogSubscription
from streams.topics import Log, Topic

logger = logging.getLogger("floorman.streams")

READ_LIMIT = 50

_CANNOT_DELIVER = Unavailable("The server could not send the next event. Connect again.")


class Update(NamedTuple):
    events: dict[Log, list[Event]]  # without the logs that could not be read, which a later poll finds again
    states: dict[Log, object]  # only where the events may have changed who has access
    revoked_token_ids: set[str]


def read_update(sequences: dict[Log, int], token_ids: set[str]) -> Update:
    events: dict[Log, list[Event]] = {}
    states: dict[Log, object] = {}
    together = _read_together(sequences)
    for log, after in sequences.items():
        with failing_alone(log.topic.name, log.key):
            found = together[log] if log in together else log.topic.read(log.key, after=after, limit=READ_LIMIT)
            if any(log.topic.may_end_access(event, None) for event in found):
                states[log] = log.topic.load(log.key)
            events[log] = found  # last, so that no event is sent without the state that says who may have it
    # Tokens are checked after the read, so that one revoked before an event never gets the event's private data.
    has_private_data = any(event.private for found in events.values() for event in found)
    return Update(events, states, tokens.stopped_working(token_ids) if has_private_data else set())


def logs_ahead_of(sequences: dict[Log, int]) -> list[Log]:
    ahead: list[Log] = []
    for topic, by_key in _by_topic(sequences).items():
        with failing_alone(topic.name):
            ahead += [Log(topic, key) for key in topic.keys_ahead_of(by_key)]
    return ahead


def advance(subscription: LogSubscription, update: Update) -> None:
    log = subscription.log
    try:
        lost_access = _access_problem(subscription, update.states[log]) if log in update.states else None
        subscription.advance(update.events[log], lost_access=lost_access)
    except Exception:
        logger.exception("cannot deliver an event", extra={"fields": {"topic": log.topic.name, "key": log.key}})
        subscription.end(_CANNOT_DELIVER)  # it may have passed events that were never sent


def _read_together(sequences: dict[Log, int]) -> dict[Log, list[Event]]:
    """If a topic's read fails, its logs are left out, and ``read_update`` reads each of them alone."""
    events: dict[Log, list[Event]] = {}
    for topic, by_key in _by_topic(sequences).items():
        with failing_alone(topic.name):
            events |= {Log(topic, key): found for key, found in topic.read_many(by_key, limit=READ_LIMIT).items()}
    return events


def _by_topic(sequences: dict[Log, int]) -> dict[Topic[Any], dict[str, int]]:
    by_topic: dict[Topic[Any], dict[str, int]] = defaultdict(dict)
    for (topic, key), sequence in sequences.items():
        by_topic[topic][key] = sequence
    return by_topic


def _access_problem(subscription: LogSubscription, state: object) -> Problem | None:
    try:
        subscription.log.topic.check_access(state, subscription.viewer)
    except Problem as problem:
        return problem
    return None
