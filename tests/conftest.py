import gc
import os
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from functools import cache

import httpx
import pytest
from django.conf import settings
from django.core import signals
from django.core.management import call_command
from django.db import close_old_connections

import tables.services.deadlines
import tournaments.services.deadlines
from common import clock, metrics
from common.wsgi import WsgiApplication
from operations import tasks
from players import tokens
from players.hashers import Argon2Hasher
from players.staff import set_up_staff
from tables.models import Heartbeat
from tests.support.database import empty_the_database
from tests.support.documents import FRONT_END
from tests.support.room import Room
from tests.support.shared import Shared
from tests.support.stack import server_on_this_stack

Argon2Hasher.memory_cost, Argon2Hasher.time_cost = 8, 1  # in this process only; real servers keep the real cost
metrics._SAVE_SECONDS = 3600  # likewise: this process counts hundreds of routes, and saving them each second is slow
# Likewise: here a test runs one sweep, which must do all that is due, however slow the machine is.
tables.services.deadlines._SWEEP_SECONDS = tournaments.services.deadlines._SWEEP_SECONDS = 60

_NEED_A_DATABASE = {"django_db_setup", "new_server", "server"}


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """The PostgreSQL run leaves out tests that no database can change, and the SQLite run those marked for it."""

    def belongs(item):
        if not settings.TEST_POSTGRESQL:
            return not item.get_closest_marker("postgresql")
        uses_database = _NEED_A_DATABASE & set(item.fixturenames) or item.get_closest_marker("postgresql")
        return uses_database and not item.get_closest_marker("once")

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = sorted(filter(belongs, items), key=_place_in_the_run)


def _place_in_the_run(item):
    """Slow tests go first, so that no worker is left with one at the end. Tests that share something stay together."""
    uses = set(item.fixturenames)
    if item.get_closest_marker("xdist_group"):
        return 0
    if "browser" in uses:
        return 3 if "server" in uses else 2
    return 4 if "server" in uses else 1 if "new_server" in uses else 5 if "committed_room" in uses else 6


def pytest_collection_finish():
    gc.freeze()  # the imported modules stay alive, so searching them for garbage is wasted time
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """With TEST_EVERYTHING set, a test that lacks a program fails. Only the reference files may be absent."""
    report = yield
    if report.skipped and os.environ.get("TEST_EVERYTHING") and "FLOORMAN_REFERENCE_DIR" not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", str(report.longrepr[2])
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_blocker):
    """The settings already name a throwaway database, so it only needs its tables."""
    with django_db_blocker.unblock():
        call_command("migrate", verbosity=0)


@cache
def _handler():
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)  # it would end the test's transaction
    return WsgiApplication()


def _room_in_this_process():
    def staff_token(name, roles):
        return tokens.issue(set_up_staff(username=name, roles=roles, password=None), lasting=True).text

    transport, hooks = httpx.WSGITransport(_handler()), {"response": [_check_error_code_is_documented]}
    return Room(httpx.Client(transport=transport, base_url="http://testserver", event_hooks=hooks), staff_token)


def _check_error_code_is_documented(response):
    if response.headers.get("Content-Type") == "application/problem+json" and response.read():
        code = response.json()["code"]
        is_documented = f"`{code}`" in FRONT_END
        assert is_documented, f"docs/front-end.md does not list the error code {code}."


@pytest.fixture
def room(db, django_db_setup):
    """A sandbox room in this process, inside a transaction that is rolled back. Its clock runs only by ``time``."""
    return _room_in_this_process()


@pytest.fixture
def committed_room(django_db_setup, django_db_blocker):
    """Like ``room``, but transactions really commit, so that threads can race."""
    with django_db_blocker.unblock():
        yield _room_in_this_process()
        empty_the_database()


class FakeTime:
    def __init__(self):
        self.now = clock.now()

    def jump(self, seconds):
        """Time passes with the clock stopped."""
        self.now += timedelta(seconds=seconds)

    def advance(self, seconds):
        """Time passes, and then the clock sweeps."""
        self.jump(seconds)
        tasks.sweep_clock()

    def run(self, seconds):
        """Time passes with the service up. To a tournament's level clock, a long ``advance`` is an outage."""
        self.jump(seconds)
        Heartbeat.objects.update_or_create(id=1, defaults={"at": self.now})
        tasks.sweep_clock()


@pytest.fixture
def time(monkeypatch):
    fake = FakeTime()
    monkeypatch.setattr(clock, "now", lambda: fake.now)
    return fake


@pytest.fixture
def new_server():
    """Makes real servers with ``server_on_this_stack``, and ends them after the test."""
    with ExitStack() as servers:
        yield lambda *flags, **options: servers.enter_context(server_on_this_stack(*flags, **options))


@contextmanager
def _sandbox_server():
    with server_on_this_stack(
        FLOORMAN_SANDBOX="on",
        FLOORMAN_GUESTS="on",
        FLOORMAN_HOME_GAMES="on",
        FLOORMAN_LEADERBOARD="on",
        FLOORMAN_SIGN_UP="on",
        FLOORMAN_STARTING_CHIPS=10_000,
        FLOORMAN_BOT_PAUSE_MS=0,
        FLOORMAN_CORS_ORIGINS="https://front.example",
    ) as server:
        yield server.start_web_and_clock(workers=2 if settings.TEST_POSTGRESQL else 1)


@pytest.fixture(scope="session")
def _shared_server():
    with closing(Shared(_sandbox_server)) as shared:
        yield shared


@pytest.fixture
def server(_shared_server, request):
    """A real sandbox server with guests on, which a worker's tests share. It sends no webhooks.

    A test finds no open table there, but it does find the accounts, hands and closed tables of earlier tests.
    """
    with _shared_server.used_by(request) as running:
        admin = running.room.admin
        for table in list(admin.every("/tables", status="open")):
            for step in ("close", "void"):  # a table with no hand in play refuses the second
                admin.send("POST", f"/tables/{table['id']}/{step}", {"reason": "A new test"})
        yield running


@pytest.fixture(autouse=True)
def _stop_the_unused_server(_shared_server, request):
    """Even an idle server takes a tenth of a core."""
    if "server" not in request.fixturenames:
        _shared_server.close()
