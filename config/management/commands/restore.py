from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from config.room_copies import restore


class Command(BaseCommand):
    help = "Put a backup into an empty database, and migrate it."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore(file)
        self.stdout.write("Restored. Check it with `floorman audit`.")
