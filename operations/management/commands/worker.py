import sys
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management.base import BaseCommand, CommandParser

from common.metrics import process_name, start_saving
from operations import broker, file_broker, scheduler

# The clock needs no more than one thread. In the background, a long pruning task must not delay the next task.
_POOLS: dict[str, dict[str, Any]] = {
    "clock": {"pool_cls": "solo"},
    "background": {"pool_cls": "threads", "concurrency": 3},
}


class Command(BaseCommand):
    help = "Run a Celery worker for the clock, or for webhooks and pruning."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=broker.QUEUES)
        parser.add_argument("--with-beat", action="store_true", help="run the beat too, which saves a process")

    def handle(self, *args: Any, queue: str, with_beat: bool, **options: Any) -> None:
        # Only JSON is accepted, so running as root is no greater risk here than in the web server.
        warnings.simplefilter("ignore", SecurityWarning)
        app = broker.celery_app()
        broker.set_key_prefix(app)
        start_saving()
        if with_beat:
            file_broker.delete_leftovers()
            scheduler.start_in_a_thread(app)
        # Not through Celery's command line, whose imports take over 10 MB.
        worker = app.Worker(
            queues=[queue],
            hostname=f"{queue}@{process_name()}",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
            **_POOLS[queue],
        )
        worker.start()
        sys.exit(worker.exitcode)
