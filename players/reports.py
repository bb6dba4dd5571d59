"""Sums over the ledger."""

from typing import Any

from django.db.models import Count, DateField, Func, QuerySet, Sum

from players.models import LedgerEntry


def rake_by_table_and_day(entries: QuerySet[LedgerEntry]) -> QuerySet[Any]:
    """Rows of ``day`` (UTC), ``table_id``, ``rake`` and ``hands``, newest day first."""
    # Connections work in UTC. On SQLite, Django's TruncDate would call into Python for every row.
    day = Func("at", function="DATE", output_field=DateField())
    by_day = entries.filter(kind=LedgerEntry.Kind.RAKE).annotate(day=day)
    return by_day.values("day", "table_id").annotate(rake=Sum("amount"), hands=Count("id")).order_by("-day", "table_id")
