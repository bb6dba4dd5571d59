"""A garbage collection stops every table of its process, so the usual requests must leave it nothing to free."""

import gc

import pytest
from django.core.handlers.wsgi import WSGIRequest


@pytest.fixture
def requests_in_memory():
    gc.collect()
    gc.disable()
    yield lambda: sum(type(each) is WSGIRequest for each in gc.get_objects())
    gc.enable()


@pytest.mark.once
def test_reading_a_table_and_playing_a_hand_leave_no_request_in_a_cycle(room, requests_in_memory):
    game = room.table([1000, 1000])
    before = requests_in_memory()
    game.deal()
    assert game.finish()["last_hand"]["number"] == 1
    assert requests_in_memory() == before
