from typing import Any

from django.core.management.base import BaseCommand

from operations import broker, file_broker
from operations.scheduler import SCHEDULER


class Command(BaseCommand):
    help = "Run Celery's beat, which tells the workers when to look for due work. Two at once do no harm."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        app = broker.celery_app()
        broker.set_key_prefix(app)
        file_broker.delete_leftovers()
        app.Beat(scheduler=SCHEDULER, quiet=True).run()
