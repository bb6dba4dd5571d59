"""Sending deliveries at least once, signed by the Standard Webhooks specification."""

import time
from datetime import timedelta

import httpx
from django.db.models import Count, Q, QuerySet
from standardwebhooks import Webhook as Signer

from common import clock
from tables.webhooks import transport
from tables.webhooks.models import Delivery, Webhook

RETRY_DELAYS = [
    *(timedelta(seconds=seconds) for seconds in (5, 30, 120, 600)),
    *(timedelta(hours=hours) for hours in (1, 4, 12, 24, 24, 24)),
]
KEPT_FOR = timedelta(days=30)
SENDERS_FOR_A_WEBHOOK = 4

# If the worker dies meanwhile, the delivery is due again when its claim runs out.
_CLAIM = timedelta(seconds=transport.TIMEOUT_SECONDS + 5)
_ATTEMPTS_KEPT = 30
_SHIFT_SECONDS = 30


def backlog() -> QuerySet[Delivery]:
    return Delivery.objects.filter(status=Delivery.Status.PENDING, webhook_id__in=Webhook.objects.values("id"))


def senders_needed() -> list[str]:
    """A webhook's id for each sender that should start. One slow receiver gets only its share of the threads."""
    now = clock.now()
    soon = backlog().filter(next_attempt_at__lte=now + _CLAIM).values("webhook_id")
    counts = soon.annotate(
        due=Count("id", filter=Q(next_attempt_at__lte=now)),
        busy=Count("id", filter=Q(next_attempt_at__gt=now, sending=True)),
    )
    return [row["webhook_id"] for row in counts for _ in range(min(row["due"], SENDERS_FOR_A_WEBHOOK - row["busy"]))]


def send_due(webhook_id: str) -> None:
    started = time.monotonic()
    while time.monotonic() - started < _SHIFT_SECONDS:
        now = clock.now()
        due = backlog().filter(webhook_id=webhook_id, next_attempt_at__lte=now)
        delivery = due.select_related("webhook").order_by("next_attempt_at", "id").first()
        if delivery is None:
            return
        if due.filter(id=delivery.id).update(sending=True, next_attempt_at=now + _CLAIM):
            _attempt(delivery)


def _attempt(delivery: Delivery) -> None:
    at, status_code, error = clock.now(), None, None
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Floorman",
        "webhook-id": delivery.id,
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": Signer(delivery.webhook.secret).sign(delivery.id, at, delivery.payload),
    }
    try:
        status_code = transport.post(delivery.webhook.url, headers, delivery.payload.encode())
    except TimeoutError:
        error = f"No answer within {transport.TIMEOUT_SECONDS} seconds."
    except (transport.Refused, httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as failure:
        error = (str(failure) or type(failure).__name__)[:300]

    failures, next_attempt_at = delivery.failures, None
    if status_code is not None and 200 <= status_code < 300:
        status = Delivery.Status.DELIVERED
    elif failures < len(RETRY_DELAYS):
        status, next_attempt_at, failures = Delivery.Status.PENDING, clock.now() + RETRY_DELAYS[failures], failures + 1
    else:
        status = Delivery.Status.FAILED
    attempt = {"at": clock.rfc3339(at), "status_code": status_code, "error": error}
    Delivery.objects.filter(id=delivery.id).update(
        status=status,
        next_attempt_at=next_attempt_at,
        sending=False,
        failures=failures,
        attempts=[*delivery.attempts, attempt][-_ATTEMPTS_KEPT:],
    )
