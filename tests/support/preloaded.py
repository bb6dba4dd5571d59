"""Starting ``floorman`` by forking a process that has imported the libraries, which is most of a start's work.

The child is a real process with its own environment. It imports Floorman's code and reads its settings as usual.
"""

import multiprocessing
import os
import subprocess
import sys

from setproctitle import setproctitle

# None of these reads Django's settings when it is imported.
_LIBRARIES = """
    django.contrib.admin django.contrib.postgres.fields django.core.handlers.wsgi django.db.migrations.executor
    django.test psycopg requests yaml pygments.lexers prometheus_client rich.progress httpx
    celery.apps.beat celery.apps.worker celery.worker.consumer kombu.transport.redis
    uvloop uvicorn.protocols.http.httptools_impl uvicorn.protocols.websockets.websockets_sansio_impl
""".split()  # noqa: SIM905
_FORK_SERVER = multiprocessing.get_context("forkserver")
_FORK_SERVER.set_forkserver_preload([*_LIBRARIES, __name__])


class PreloadedProcess:
    """As much of ``subprocess.Popen`` as the tests use."""

    def __init__(self, command, environment, streams):
        """``streams`` has the paths of the standard input, output and error."""
        self._command = command
        self._process = _FORK_SERVER.Process(target=_run, args=(command, environment, list(map(str, streams))))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._command, timeout)
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(command, environment, streams):
    for number, (path, mode) in enumerate(zip(streams, "raa", strict=True)):
        with open(path, mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin, sys.argv = os.fdopen(0), command[1:]
    setproctitle(" ".join(command))  # its first call needs the environment that the process started with
    os.environ.clear()
    os.environ.update(environment)
    multiprocessing.set_start_method(None, force=True)  # back to the platform's own
    from operations.cli import main

    main()
