"""Storing the facts of ended hands, a batch of the hands' feed at a time. No table's transaction does any of this.

Only full batches are stored, so a row never changes, and two writers can only write the same one.
"""

import time
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator

import orjson
from django.db.models import Max

from common.errors import Unavailable
from feeds.models import HandPosition
from feeds.numbering import number_queued_rows
from hands.models import IN_THE_BOOKS, Hand, HandPlayer
from hands.records import digest_of
from reports.books.periods import Period
from reports.chip_flow.facts import EndedHand, Facts, facts_of
from reports.models import FlowBatch

BATCH_SIZE = 200
# The most that is spent at once on a backlog, as after an upgrade.
BACKGROUND_SECONDS, REQUEST_SECONDS = 15, 15
_LOADED_AT_ONCE = 25


def store_new_batches(seconds: float = BACKGROUND_SECONDS) -> int:
    """Returns how many hands are still waiting in full batches when the time is up."""
    deadline = time.monotonic() + seconds
    number_queued_rows(HandPosition)
    last = HandPosition.objects.aggregate(last=Max("number"))["last"] or 0
    while last - (stored := _last_stored()) >= BATCH_SIZE:
        if time.monotonic() >= deadline:
            return last - stored
        hands = _read_hands(stored)
        ends = [hand.record["ended_at"] for hand in hands]
        batch = FlowBatch(
            last_position=stored + BATCH_SIZE,
            first_ended_at=min(ends, default=None),
            last_ended_at=max(ends, default=None),
            facts=zlib.compress(orjson.dumps(tuple(facts_of(hands)))),
        )
        FlowBatch.objects.bulk_create([batch], ignore_conflicts=True)
    return 0


def facts_around(period: Period) -> Iterator[Facts]:
    """Covers every hand that ended in the period, and some that ended near it."""
    if waiting := store_new_batches(REQUEST_SECONDS):
        raise Unavailable(
            f"The report is still reading earlier hands, and has {waiting:,} to go. Try again in a minute.",
            retry_after=60,
        )
    stored = _last_stored()
    batches = FlowBatch.objects.filter(last_ended_at__gte=period.since, first_ended_at__lt=period.until)
    rows = batches.filter(last_position__lte=stored).order_by("last_position").values_list("last_position", "facts")
    after = 0
    while some := list(rows.filter(last_position__gt=after)[:_LOADED_AT_ONCE]):
        yield from (Facts(*orjson.loads(zlib.decompress(facts))) for _, facts in some)
        after = some[-1][0]
    yield facts_of(_read_hands(stored))


def hand_ids_at(positions: Iterable[int]) -> dict[int, str]:
    return dict(HandPosition.objects.filter(number__in=set(positions)).values_list("number", "row_id"))


def _last_stored() -> int:
    return FlowBatch.objects.aggregate(last=Max("last_position"))["last"] or 0


def _read_hands(after: int) -> list[EndedHand]:
    """The next batch's hands that were played to the end for wallet chips."""
    in_batch = HandPosition.objects.filter(number__gt=after, number__lte=after + BATCH_SIZE)
    positions = dict(in_batch.values_list("row_id", "number"))
    hole_cards: defaultdict[str, dict[int, list[str]]] = defaultdict(dict)
    dealt = HandPlayer.objects.filter(hand_id__in=positions).values_list("hand_id", "seat", "hole_cards")
    for hand_id, seat, cards in dealt:
        hole_cards[hand_id][seat] = cards.split()
    return [
        EndedHand(positions[hand.id], hand.record, hole_cards[hand.id])
        for hand in Hand.objects.filter(IN_THE_BOOKS, id__in=positions)
        # One damaged record must not stop the report for ever. The audit names it.
        if digest_of((hand.record_json or "").encode()) == hand.digest
    ]
