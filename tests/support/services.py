"""A throwaway PostgreSQL, PgBouncer and Redis on loopback, for tests and benchmarks."""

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
    """Poll until ``condition()`` returns something true, and return that."""
    started = time.monotonic()
    while not (result := condition()):
        if (waited := time.monotonic() - started) > seconds:
            raise TimeoutError(f"Gave up waiting for {what} after {seconds} s.")
        time.sleep(min(0.2, max(0.05, waited / 10)))  # polling takes CPU from what is awaited
    return result


def postgresql_bin():
    """The folder of PostgreSQL's programs, or None. Debian keeps them off the PATH."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


def system_program(name):
    """The path of a program, or None. Debian keeps servers in a folder that only root has on the PATH."""
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _without_root(folder):
    """Options for ``Popen``, for a program that refuses to run as root. Its user becomes the folder's owner."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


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


class Databases:
    """The databases of a PostgreSQL server, which another process may have started."""

    def __init__(self, port):
        self.port = port

    def url(self, name="postgres"):
        return f"postgresql://floorman@127.0.0.1:{self.port}/{name}"

    def new_database(self, name=None, *, template=None):
        name = name or f"room_{token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template or 'template1'}")
        return self.url(name)


class PostgreSQL(Service, Databases):
    """With its default settings, so every commit is flushed to disk, unless it need not be ``durable``."""

    def __init__(self, *, durable=True):
        super().__init__(free_port())
        self._settings = [] if durable else ["--fsync=off", "--full_page_writes=off", "--max_connections=300"]
        self.folder = Path(tempfile.mkdtemp(prefix="floorman-postgresql-"))
        self._as_user = _without_root(self.folder)
        options = ["--username=floorman", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        assert self._run("initdb", *options).wait() == 0, (self.folder / "log").read_text()

    def start(self):
        self.process = self._run("postgres", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", *self._settings)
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


class PgBouncer(Service):
    """In front of every database of a ``PostgreSQL``, with its default settings, of which session mode is one."""

    def __init__(self, postgresql):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="floorman-pgbouncer-")), free_port()
        (self.folder / "users").write_text('"floorman" ""\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgresql.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\n"
        )

    def url(self, name):
        return f"postgresql://floorman@127.0.0.1:{self.port}/{name}"

    def start(self):
        command = [system_program("pgbouncer"), "--quiet", "pgbouncer.ini"]
        self.process = subprocess.Popen(command, cwd=self.folder, **_without_root(self.folder))
        wait_for(lambda: is_listening(self.port), 20, "PgBouncer")

    def stop(self):
        self._end(signal.SIGKILL)


class Redis(Service):
    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="floorman-redis-")), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port), 20, "Redis")

    def stop(self):
        self._end(signal.SIGKILL)


if __name__ == "__main__":  # `make test` asks whether both are installed
    sys.exit(not (postgresql_bin() and shutil.which("redis-server")))
