"""Celery's tasks. None carries state: each looks in the database for what is due."""

from celery import shared_task

from tables import housekeeping
from tables.services import ticking
from tables.webhooks import sending


@shared_task(name="sweep_clock")
def sweep_clock() -> None:
    ticking.sweep()


@shared_task(name="start_webhook_senders")
def start_webhook_senders() -> None:
    for webhook_id in sending.senders_needed():
        send_webhooks.apply_async((webhook_id,), expires=2)


@shared_task(name="send_webhooks")
def send_webhooks(webhook_id: str) -> None:
    sending.send_due(webhook_id)


@shared_task(name="prune")
def prune() -> None:
    housekeeping.prune()
