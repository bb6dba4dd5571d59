from django.db import models
from django.db.models import Q

from common.ids import IdField

EVENT_TYPES = ("hand.finished", "hand.voided", "seat.taken", "seat.left")


class Webhook(models.Model):
    id = IdField(primary_key=True)
    url = models.CharField(max_length=2000)
    events = models.JSONField()
    secret = models.CharField(max_length=64)
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.url


class Delivery(models.Model):
    """One message to one webhook, written in the transaction that caused it."""

    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    id = IdField(primary_key=True)
    # No constraint in the database: deleting a webhook must never fail a hand that is ending at that moment.
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_constraint=False, db_index=False)
    type = models.CharField(max_length=40)
    payload = models.TextField()
    created_at = models.DateTimeField(db_index=True)
    status = models.CharField(max_length=16, choices=Status, default="pending")
    next_attempt_at = models.DateTimeField(null=True)
    sending = models.BooleanField(default=False)  # claimed by a worker, until next_attempt_at
    failures = models.IntegerField(default=0)  # since it was made or last sent again by staff
    attempts = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["webhook", "id"], name="deliveries_by_webhook"),
            models.Index(fields=["webhook", "next_attempt_at"], condition=Q(status="pending"), name="deliveries_due"),
        ]
