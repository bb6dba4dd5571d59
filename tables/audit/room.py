from collections.abc import Iterator

from common import sql
from hands.history import sealed_hands
from hands.models import Hand
from tables.audit.table import TableAudit
from tables.models import Table

_TABLES_AT_ONCE = 500
_ACCOUNTS_THAT_DIFFER = """
SELECT id, sum(balance), sum(entered) FROM (
    SELECT id, balance, 0 AS entered FROM players_account
    UNION ALL SELECT to_account_id, 0, amount FROM players_ledgerentry
    UNION ALL SELECT from_account_id, 0, -amount FROM players_ledgerentry
) sides GROUP BY id HAVING sum(balance) <> sum(entered)
"""


def count_hands() -> int:
    return sealed_hands().count()


def audit_room() -> Iterator[str | None]:
    """Yields a sentence for each fault, and None for each hand checked, so that a caller can show progress."""
    after = ""
    while ids := list(Table.objects.filter(id__gt=after).order_by("id").values_list("id", flat=True)[:_TABLES_AT_ONCE]):
        for table_id in ids:
            with sql.consistent_read():
                yield from TableAudit(table_id).run()
        after = ids[-1]
    homeless = Hand.objects.exclude(table_id__in=Table.objects.values("id"))
    for table_id in homeless.values_list("table_id", flat=True).distinct():
        yield f"{table_id}: the table is missing, but hands were played at it."
    for account, balance, entered in sql.run(_ACCOUNTS_THAT_DIFFER):
        yield f"account {account}: balance is {balance}, but its entries add up to {entered}."
