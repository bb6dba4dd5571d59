import resource
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from config.listening import add_listening_options, free_address
from tables.streams.app import MAX_STREAMS

_MAX_CONNECTIONS = 2 * MAX_STREAMS
_DRAIN_SECONDS = 6


class Command(BaseCommand):
    help = "Run the web server alone."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_listening_options(parser)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        _allow_many_connections()
        server = Server(
            "config.asgi:Application",
            factory=True,
            address=free_address(host=host, port=port, workers=workers),
            port=port,
            workers=workers,
            interface=Interfaces.ASGI,
            http=HTTPModes.http1,
            websockets=False,
            backlog=4096,
            backpressure=_MAX_CONNECTIONS,
            respawn_failed_workers=True,
            respawn_interval=0.1,
            workers_kill_timeout=_DRAIN_SECONDS,
            log_level=LogLevels.warning,
            log_dictconfig=settings.LOGGING,
        )
        server.serve()


def _allow_many_connections() -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MAX_CONNECTIONS + 100
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(wanted, most) if most > 0 else wanted), most))
