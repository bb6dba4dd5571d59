import os
import sys
from contextlib import closing
from functools import partial
from http.client import HTTPConnection, HTTPException
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connections

from common import database, migrating
from operations import broker, demo
from operations.cli import run_command
from operations.listening import add_listening_options, checked_address
from operations.supervisor import run_in_a_child, supervise

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_SHARED_MODULES = ("celery.apps.worker", "operations.tasks", "operations.web_server", "webhooks.tasks")


class Command(BaseCommand):
    help = "Migrate, then run the web server, the Celery workers and the beat until SIGINT or SIGTERM."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_listening_options(parser)
        parser.add_argument("--demo", action="store_true", help="guests, home games, sign-up, chips, and bots' tables")
        parser.add_argument("--sandbox", action="store_true", help="let staff script the cards; never for real play")

    def handle(self, *args: Any, host: str, port: int, workers: int, sandbox: bool, **options: Any) -> None:
        address = checked_address(host=host, port=port, workers=workers)
        broker.check_redis(broker.celery_app())
        _migrate_in_a_child()
        _change_setting("SANDBOX", sandbox)
        if options["demo"]:
            self._set_up_demo()
        connections.close_all()
        for module in (*_SHARED_MODULES, settings.ROOT_URLCONF, settings.ASGI_APPLICATION.rpartition(".")[0]):
            import_module(module)

        web = ["web", f"--host={address}", f"--port={port}", f"--workers={workers}"]
        commands = [web, ["worker", "clock", "--with-beat"], ["worker", "background"]]
        reachable = _LOOPBACK_FOR.get(address, address)
        jobs = {" ".join(command): partial(run_command, command) for command in commands}
        supervise(jobs, lambda: _is_up(reachable, port) and self._announce(reachable, port, sandbox))

    def _set_up_demo(self) -> None:
        with migrating.setup_lock():
            admin = demo.set_up_demo()
        _change_setting("GUESTS", True)
        _change_setting("HOME_GAMES", True)
        _change_setting("SIGN_UP", True)
        if "FLOORMAN_STARTING_CHIPS" not in os.environ:
            _change_setting("STARTING_CHIPS", demo.STARTING_CHIPS)
        if admin:
            self._print(f"Admin account: {admin[0]}, password: {admin[1]}  (shown only this once)")

    def _announce(self, address: str, port: int, sandbox: bool) -> bool:
        url = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        engine = "PostgreSQL" if database.IS_POSTGRESQL else "SQLite"
        self._print(f"Floorman is running on {engine}, with its data folder at {settings.DATA_DIR}")
        self._print(f"  Play   {url}/\n  API    {url}/api/docs\n  Admin  {url}/admin/")
        if sandbox:
            self._print("This is a sandbox: staff can choose the cards.")
        self._print(f"`{sys.argv[0]} createadmin NAME` makes a staff token. Ctrl-C stops the server.")
        return True

    def _print(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _migrate_in_a_child() -> None:
    """This process would keep the migrations' memory for ever, and each later child would copy it."""
    exit_code = run_in_a_child("migrate", partial(run_command, ["migrateonce"]))
    if exit_code < 0:
        sys.exit(f"floorman: the migration was killed by signal {-exit_code}. Start again to finish it.")
    if exit_code:
        sys.exit(exit_code)  # the child has said why


def _change_setting(name: str, value: int) -> None:
    """A forked child keeps the settings. On macOS, a child starts afresh and reads the environment."""
    setattr(settings, name, value)
    os.environ[f"FLOORMAN_{name}"] = str(value)


def _is_up(address: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(address, port, timeout=1)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
