"""A real ``floorman serve``, or its parts, in processes of their own."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import httpx
import psutil

from tests.support.preloaded import PreloadedProcess
from tests.support.room import Room
from tests.support.services import free_port, wait_for

FLOORMAN = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]
_CRASH = "Traceback (most recent call last)"


def clean_environment(**settings):
    """Nothing of a developer's own room can reach a test."""
    own = ("FLOORMAN_", "DATABASE_URL", "REDIS_URL", "DJANGO_", "PROMETHEUS_", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return {**inherited, **{name: str(value) for name, value in settings.items() if value is not None}}


class Server:
    program = FLOORMAN

    def __init__(self, *flags, database_url=None, redis_url=None, admin_token=None, preloaded=False, **settings):
        self.flags, self.port, self.process, self.preloaded = flags, free_port(), None, preloaded
        self.folder = Path(tempfile.mkdtemp(prefix="floorman-test-"))
        self.url, self.database_url = f"http://127.0.0.1:{self.port}", database_url
        defaults = {"FLOORMAN_DATA_DIR": self.folder / "data", "FLOORMAN_RATE_LIMITS": "off"}
        self.environment = clean_environment(**{**defaults, **settings}, DATABASE_URL=database_url, REDIS_URL=redis_url)
        # The server has no TLS, and loading the certificate authorities is slow.
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        self._spawned, self._admin_token = [], admin_token

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._spawned:
            kill_tree(process)
        self.http.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def spawn(self, *arguments, **settings):
        return self._launch(arguments, settings, [os.devnull, self.folder / "log", self.folder / "log"])

    def run(self, *arguments, stdin="", timeout=120, **settings):
        with tempfile.TemporaryDirectory() as folder:
            given, output, errors = streams = [Path(folder, name) for name in ("input", "output", "errors")]
            given.write_text(stdin)
            status = self._launch(arguments, settings, streams).wait(timeout)
            return subprocess.CompletedProcess(arguments, status, output.read_text(), errors.read_text())

    def _launch(self, arguments, settings, streams):
        command, environment = [*self.program, *map(str, arguments)], {**self.environment, **settings}
        for path in streams[1:]:
            path.touch()
        if self.preloaded and "LD_PRELOAD" not in environment:
            process = PreloadedProcess(command, environment, streams)
        else:
            with open(streams[0]) as given, streams[1].open("a") as output, streams[2].open("a") as errors:
                process = subprocess.Popen(command, env=environment, stdin=given, stdout=output, stderr=errors)
        self._spawned.append(process)
        return process

    def start(self):
        self.process = self.spawn("serve", "--port", self.port, *self.flags)
        self.wait_until_ready()
        return self

    def start_web(self, workers=1):
        """Start only the web server. It does not migrate, and nothing runs the clock or sends webhooks."""
        self.process = self.spawn("web", "--port", self.port, f"--workers={workers}")
        self._wait_for_page("/healthz")
        return self

    def start_web_and_clock(self, workers=1):
        self.spawn("worker", "clock", "--with-beat")
        self.start_web(workers).wait_until_ready()
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(20)

    def kill(self):
        kill_tree(self.process)

    def status_of(self, path):
        with suppress(httpx.TransportError):
            return self.http.get(path).status_code

    def wait_until_ready(self):
        self._wait_for_page("/readyz")

    def _wait_for_page(self, path):
        try:
            wait_for(lambda: self.status_of(path) == 200 or _CRASH in self.log, 60, "the server")
        except TimeoutError:
            raise TimeoutError(f"The server did not get ready:\n{self.log}") from None
        assert _CRASH not in self.log, self.log

    def child(self, name):
        """The supervisor's child with this in its title: "web", "clock" or "background"."""
        [child] = [each for each in self.children() if name in " ".join(each.cmdline())]
        return child

    def children(self):
        return psutil.Process(self.process.pid).children()

    def staff_token(self, name, roles=(), password=None):
        options = [*(f"--role={role}" for role in roles), *(["--password-stdin"] if password else [])]
        result = self.run("createadmin", name, *options, stdin=password or "")
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @cached_property
    def room(self):
        return Room(self.http, self.staff_token, self._admin_token)


def is_gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def kill_tree(process):
    if process.poll() is None:
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()
