"""Adding and deleting webhooks, and sending a delivery again."""

from base64 import b64encode
from collections.abc import Sequence
from secrets import token_bytes

from django.db import transaction

from common import clock
from common.errors import Conflict, Invalid, NotFound
from common.ids import new_id
from players.staff_log import Staff
from tables.webhooks import transport
from tables.webhooks.models import Delivery, Webhook

MAX_WEBHOOKS = 20


def find_webhook(webhook_id: str) -> Webhook:
    webhook = Webhook.objects.filter(id=webhook_id).first()
    if webhook is None:
        raise NotFound("There is no such webhook.")
    return webhook


@transaction.atomic
def create_webhook(*, url: str, events: Sequence[str], by: Staff) -> Webhook:
    try:
        transport.check_url(url)
    except transport.Refused as refusal:
        raise Invalid.field("url", str(refusal)) from None
    if Webhook.objects.count() >= MAX_WEBHOOKS:
        raise Conflict(f"There are {MAX_WEBHOOKS} webhooks already. Delete one first.", code="too_many_webhooks")
    webhook = Webhook.objects.create(
        id=new_id("webhook"),
        url=url,
        events=list(dict.fromkeys(events)),
        secret=f"whsec_{b64encode(token_bytes(32)).decode()}",
        created_at=clock.now(),
    )
    by.log("webhook.created", webhook.id, after=_for_the_log(webhook))
    return webhook


@transaction.atomic
def delete_webhook(*, webhook_id: str, by: Staff) -> None:
    webhook = find_webhook(webhook_id)
    by.log("webhook.deleted", webhook.id, before=_for_the_log(webhook))
    webhook.delete()


@transaction.atomic
def resend(*, webhook_id: str, delivery_id: str, by: Staff) -> Delivery:
    """Send it again now, under the same message id, with a fresh series of retries."""
    delivery = Delivery.objects.select_for_update().filter(id=delivery_id, webhook_id=webhook_id).first()
    if delivery is None:
        raise NotFound("This webhook has no such delivery.")
    by.log("webhook.resent", delivery.id, before={"status": delivery.status}, after={"status": "pending"})
    delivery.status, delivery.next_attempt_at, delivery.failures = Delivery.Status.PENDING, clock.now(), 0
    delivery.save()
    return delivery


def _for_the_log(webhook: Webhook) -> dict[str, object]:
    return {"url": webhook.url.partition("?")[0], "events": webhook.events}  # a query string may hold a key
