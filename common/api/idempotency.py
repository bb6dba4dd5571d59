"""``Idempotency-Key``: the key and the first answer commit with the work, so a refusal keeps neither."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import Any

import orjson
from django.db import transaction

from common import clock
from common.errors import Invalid, Unprocessable
from common.models import IdempotencyKey
from common.text import is_one_line

KEPT_FOR = timedelta(hours=24)
REPLAYED = {"Idempotent-Replayed": "true"}


def once(*, account_id: str, key: str, request: Any, work: Callable[[], bytes]) -> tuple[bytes, bool]:
    """Gives the answer, and whether it is a repeat of an earlier one."""
    if not 1 <= len(key) <= 255 or not is_one_line(key):
        raise Invalid.field("Idempotency-Key", "Give 1 to 255 printable characters.")
    digest = sha256(orjson.dumps(request, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS)).hexdigest()
    now = clock.now()
    with transaction.atomic():
        IdempotencyKey.objects.filter(account_id=account_id, key=key, created_at__lte=now - KEPT_FOR).delete()
        # A twin that is still running holds this row, so the insert waits for its outcome.
        kept, is_first = IdempotencyKey.objects.get_or_create(
            account_id=account_id, key=key, defaults={"request_digest": digest, "created_at": now, "answer": b""}
        )
        if is_first:
            kept.answer = work()
            kept.save(update_fields=["answer"])
        elif kept.request_digest != digest:
            raise Unprocessable(
                "This Idempotency-Key was used for another request. Use a new key.", code="idempotency_key_reused"
            )
    return bytes(kept.answer), not is_first
