"""Pausing a child process while its parent serves play.

Low priority is not enough: two virtual cores often share one real core, and then any work slows the other's.
"""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.sharedctypes import RawValue

from common.database import may_hold_locks

_SIGNAL = signal.SIGURG  # a child that is still starting ignores it
_CHECK_SECONDS = 0.001


class Pauses:
    """The parent makes one, and gives it to its children. Each may ``listen``, and the parent may ``pause`` them."""

    def __init__(self) -> None:
        self.working_pids: set[int] = set()
        self._in_progress = RawValue("i")
        self._seconds_left = 0.0

    @contextmanager
    def pause(self) -> Iterator[None]:
        self._in_progress.value += 1
        if self._in_progress.value == 1:
            for pid in tuple(self.working_pids):
                with suppress(ProcessLookupError):
                    os.kill(pid, _SIGNAL)
        try:
            yield
        finally:
            self._in_progress.value -= 1

    def listen(self, *, most_seconds: float) -> None:
        """From now on, this process waits for that long in all, so that its work ends in a busy room too."""
        self._seconds_left = most_seconds
        self._wait()  # first, because its first call imports the database's driver, and a signal must not re-enter that
        signal.signal(_SIGNAL, self._wait)

    def _wait(self, *_: object) -> None:
        if may_hold_locks():
            return  # play itself may be waiting for them
        ends_at, self._seconds_left = time.monotonic() + self._seconds_left, 0  # a signal may interrupt this too
        while self._in_progress.value and time.monotonic() < ends_at:
            time.sleep(_CHECK_SECONDS)
        self._seconds_left = ends_at - time.monotonic()
