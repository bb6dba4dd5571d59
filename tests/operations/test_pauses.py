import os
import signal
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from common.database import consistent_read
from operations import pauses
from players.models import Player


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


def test_a_report_that_starts_during_an_action_waits_at_once(waits):
    shared = pauses.Pauses()
    with shared.pause():
        shared.listen(most_seconds=0.05)
    assert sum(waits) == pytest.approx(0.05, abs=0.002)


def test_it_waits_while_it_reads_but_never_while_it_may_hold_a_lock(waits, committed_room, monkeypatch):
    def signal_and_run(execute, *statement):
        signal.raise_signal(signal.SIGURG)
        return execute(*statement)

    shared, commit = pauses.Pauses(), connection.commit
    shared.listen(most_seconds=0.05)
    monkeypatch.setattr(connection, "commit", lambda: signal_and_run(commit))
    with shared.pause():
        with transaction.atomic(), connection.execute_wrapper(signal_and_run):
            Player.objects.count()
        assert waits == []
        with consistent_read(), connection.execute_wrapper(signal_and_run):
            Player.objects.count()
        assert waits
