"""Prometheus figures. Each process writes its own to a file in the data folder, and ``/metrics`` adds them up."""

import os
import socket
import time
from pathlib import Path

from prometheus_client import Counter, Histogram, values

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_STALE_SECONDS = 5
_HOST = socket.gethostname().replace("_", "-")  # the library splits file names at "_"
_FOLDER = os.environ.get("PROMETHEUS_MULTIPROC_DIR")


def process_name() -> str:
    # Containers that share the folder have the same process ids.
    return f"{_HOST}-{os.getpid()}"


if _FOLDER:
    values.ValueClass = values.MultiProcessValue(process_name)

REQUEST_SECONDS = Histogram(
    "floorman_request_seconds", "Time to answer a request.", ["route", "method", "status"], buckets=SECONDS
)


def counter(name: str, description: str, *labels: str) -> Counter:
    return Counter(f"floorman_{name}", description, labels)


def histogram(name: str, description: str) -> Histogram:
    return Histogram(f"floorman_{name}", description, buckets=SECONDS)


class LiveCount:
    """A sum over running processes. Unlike a gauge's, a killed process's share lapses by itself."""

    def __init__(self, name: str) -> None:
        self.name = name

    def report(self, count: int) -> None:
        """Call this about once a second."""
        if _FOLDER:
            draft = Path(_FOLDER, f"{self.name}_{process_name()}.draft")
            draft.write_text(str(count))
            draft.replace(draft.with_suffix(".count"))

    def total(self) -> int:
        reports = Path(_FOLDER).glob(f"{self.name}_*.count") if _FOLDER else []
        return sum(int(path.read_text()) for path in reports if time.time() - path.stat().st_mtime < _STALE_SECONDS)


def forget_dead_processes(folder: Path) -> None:
    """Delete the files of this host's earlier runs. Prometheus takes that as the restart that it is."""
    for path in folder.iterdir():
        host, _, pid = path.stem.rpartition("_")[2].rpartition("-")
        if host == _HOST and pid.isdigit():
            try:
                os.kill(int(pid), 0)
            except OSError:
                path.unlink(missing_ok=True)
