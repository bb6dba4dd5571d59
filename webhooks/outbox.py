"""Storing messages as deliveries, inside the transaction that causes them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import cache

import orjson

from common import clock
from common.ids import new_id
from players.models import ANY_CHIPS, WALLET_CHIPS
from webhooks import store
from webhooks.messages import Message

_read_recipients = ContextVar("read_recipients", default=store.recipients)


@contextmanager
def reading_webhooks_once() -> Iterator[None]:
    """For a save that has messages from several apps, while it holds locks that others wait for."""
    token = _read_recipients.set(cache(store.recipients))
    try:
        yield
    finally:
        _read_recipients.reset(token)


def enqueue(messages: Sequence[Message], at: datetime, *, chips: str = WALLET_CHIPS) -> None:
    """Stores one delivery of each message for each webhook that asked for its type and its kind of chips."""
    recipients = [each for each in _read_recipients.get()() if chips == WALLET_CHIPS or each.chips == ANY_CHIPS]
    times, timestamp = {"created_at": at, "next_attempt_at": at, "scheduled_at": at}, clock.rfc3339(at)
    rows = []
    for message_type, data in messages:
        if webhook_ids := [each.webhook_id for each in recipients if message_type in each.message_types]:
            payload = orjson.dumps({"type": message_type, "timestamp": timestamp, "data": data}).decode()
            shared = {"type": message_type, "payload": payload, **times}
            rows += [{"id": new_id("msg"), "webhook_id": webhook_id, **shared} for webhook_id in webhook_ids]
    store.insert_deliveries(rows)


def is_wanted(message_type: str) -> bool:
    """For a message that is costly to build."""
    return any(message_type in each.message_types for each in _read_recipients.get()())
