"""Reading the new events of many tables at once."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from streams import log_reading
from streams.topics import Log
from tables.models import EventBatch
from tables.topics import TABLE_TOPIC
from tests.support.database import triggers_off


@pytest.fixture
def table_ids(room):
    games = [room.table([1000, 1000]) for _ in range(3)]
    for game in games:
        game.deal()
        game.finish()
    return [game.id for game in games]


def read_update(sequences):
    update = log_reading.read_update({Log(TABLE_TOPIC, key): after for key, after in sequences.items()}, set())
    return {log.key: events for log, events in update.events.items()}


@pytest.mark.parametrize("limit", [1, 50])
def test_tables_read_together_give_what_each_gives_alone(table_ids, limit):
    in_the_middle_of_the_deal = next(
        event.sequence for event in TABLE_TOPIC.read(table_ids[1], after=0, limit=50) if event.type == "hand_started"
    )
    sequences = {**dict(zip(table_ids, (0, in_the_middle_of_the_deal, 10**12), strict=True)), "tbl_unknown": 0}
    together = TABLE_TOPIC.read_many(sequences, limit=limit)
    assert together == {key: TABLE_TOPIC.read(key, after=after, limit=limit) for key, after in sequences.items()}
    assert [events[0].sequence for events in together.values() if events] == [1, in_the_middle_of_the_deal + 1]


@pytest.mark.postgresql
def test_the_tables_that_changed_take_one_statement(table_ids):
    with CaptureQueriesContext(connection) as queries:
        assert all(read_update(dict.fromkeys(table_ids, 0)).values())
    assert sum(EventBatch._meta.db_table in query["sql"] for query in queries) == 1


def test_a_damaged_log_holds_back_no_other_table(table_ids):
    whole = read_update(dict.fromkeys(table_ids[1:], 0))
    with triggers_off():
        EventBatch.objects.filter(table_id=table_ids[0]).update(events="[")
    assert read_update(dict.fromkeys(table_ids, 0)) == whole != {}
