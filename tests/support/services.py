"""A throwaway PostgreSQL and Redis on loopback, for tests and benchmarks."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from secrets import token_hex

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=20, what="the condition"):
    """Poll until ``condition()`` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what} after {seconds} s.")
        time.sleep(0.05)
    return result


def postgresql_bin():
    """The folder of PostgreSQL's programs, or None. Debian keeps them off the PATH."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


class Service:
    process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _end(self, number):
        if self.process:
            self.process.send_signal(number)
            self.process.wait(60)
            self.process = None


class PostgreSQL(Service):
    """With its default settings, so every commit is flushed to disk."""

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="floorman-postgresql-")), free_port()
        self._as_user = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self._as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        options = ["--username=floorman", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        assert self._run("initdb", *options).wait() == 0, (self.folder / "log").read_text()

    def url(self, name="postgres"):
        return f"postgresql://floorman@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"room_{token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        self.process = self._run("postgres", "-h", "127.0.0.1", "-p", str(self.port), "-k", "")
        wait_for(self._answers, 60, "PostgreSQL")

    def stop(self, *, crash=False):
        """A crash skips the last checkpoint, so the next start must recover from the write-ahead log."""
        self._end(signal.SIGQUIT if crash else signal.SIGINT)

    def _run(self, program, *arguments):
        with (self.folder / "log").open("a") as log:
            command = [postgresql_bin() / program, "-D", self.folder / "data", *arguments]
            return subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self._as_user)

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="floorman-redis-")), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(self._answers, 20, "Redis")

    def stop(self):
        self._end(signal.SIGKILL)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


if __name__ == "__main__":  # `make test` asks whether both are installed
    sys.exit(not (postgresql_bin() and shutil.which("redis-server")))
