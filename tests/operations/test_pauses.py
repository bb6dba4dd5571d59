import os
import signal
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from operations import pauses


@pytest.fixture
def waits(monkeypatch):
    """This process is its own child, on a clock that only its waits move."""
    waited, handler = [], signal.getsignal(signal.SIGURG)
    monkeypatch.setattr(pauses, "time", SimpleNamespace(sleep=waited.append, monotonic=lambda: sum(waited)))
    yield waited
    signal.signal(signal.SIGURG, handler)


def listening(most_seconds):
    shared = pauses.Pauses()
    shared.listen(most_seconds=most_seconds)
    shared.working_pids.add(os.getpid())
    return shared


def test_a_child_waits_for_play_but_only_so_long_in_all(waits):
    shared = listening(0.05)
    for _ in range(3):
        with shared.pause():
            assert sum(waits) == pytest.approx(0.05, abs=0.002)


def test_it_goes_on_when_play_has_ended(waits, monkeypatch):
    shared = listening(60)
    action = shared.pause()
    shared.working_pids.clear()
    action.__enter__()
    monkeypatch.setattr(
        pauses.time, "sleep", lambda seconds: (waits.append(seconds), action.__exit__(None, None, None))
    )
    signal.raise_signal(signal.SIGURG)
    assert len(waits) == 1


def test_it_never_waits_with_sqlites_write_lock(waits, committed_room):
    with transaction.atomic(), listening(0.05).pause():
        assert bool(waits) == (connection.vendor == "postgresql")
