"""Sums over the ledger."""

from datetime import UTC
from typing import Any

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import TruncDate

from players.models import LedgerEntry


def rake_by_table_and_day(entries: QuerySet[LedgerEntry]) -> QuerySet[Any]:
    """Rows of ``day`` (UTC), ``table_id``, ``rake`` and ``hands``, newest day first."""
    by_day = entries.filter(kind=LedgerEntry.Kind.RAKE).annotate(day=TruncDate("at", tzinfo=UTC))
    return by_day.values("day", "table_id").annotate(rake=Sum("amount"), hands=Count("id")).order_by("-day", "table_id")
