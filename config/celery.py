"""Celery: a beat that ticks, one queue for the clock, and one for everything that may be slow."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections, connections

QUEUES = ("clock", "background")


def _broker() -> dict[str, Any]:
    if not settings.REDIS_URL:
        folder = str(settings.DATA_DIR / "queue")
        folders = dict.fromkeys(("data_folder_in", "data_folder_out", "control_folder"), folder)
        return {
            "broker_url": "filesystem://localhost",
            "broker_transport": "config.file_broker:Transport",
            "broker_transport_options": {**folders, "polling_interval": 0.05},
        }
    # Rooms that share a Redis must not take each other's ticks.
    room = repr([str(settings.DATABASES["default"].get(part)) for part in ("HOST", "PORT", "NAME")])
    options = {"global_keyprefix": f"floorman:{sha256(room.encode()).hexdigest()[:8]}:", "socket_connect_timeout": 2}
    return {"broker_url": settings.REDIS_URL, "broker_transport_options": {**options, "socket_timeout": 5}}


def _every(seconds: float, task: str, *, expires: float) -> dict[str, Any]:
    # A tick that waited out an outage is worth nothing, since the next one does the same work.
    return {"task": task, "schedule": seconds, "options": {"expires": expires}}


# Celery's Django fix-up would reconnect to the database for each of five ticks a second.
app = Celery("floorman", fixups=[], include=["tables.tasks"])
app.conf.update(
    **_broker(),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    task_ignore_result=True,
    task_publish_retry=False,
    task_default_queue="background",
    task_routes={"sweep_clock": {"queue": "clock"}},
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    beat_schedule={
        "clock": _every(0.2, "sweep_clock", expires=2),
        "webhooks": _every(1, "start_webhook_senders", expires=2),
        "pruning": _every(60, "prune", expires=60),
    },
)


@signals.setup_logging.connect
def _keep_djangos_logging(**kwargs: Any) -> None:
    """Having a receiver at all stops Celery from replacing the JSON handler."""


@signals.task_postrun.connect
def _tend_connections(task: Any, **kwargs: Any) -> None:
    if task.name == "send_webhooks":
        connections.close_all()  # a burst wakes many threads, which then lie idle
    else:
        close_old_connections()


@signals.task_postrun.connect
@signals.after_task_publish.connect
def _show_life(**kwargs: Any) -> None:
    """For a container's health check: the file stays fresh only while ticks are really sent or handled."""
    if settings.ALIVE_FILE:
        Path(settings.ALIVE_FILE).touch()
