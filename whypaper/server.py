"""gunicorn, which here also keeps the job worker running."""

import gc
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.http import message

from whypaper.logs import DiscreetFormatter
from whypaper.processes import disconnect
from whypaper.warming import warm_process, warm_shared

THREADS = 8
STOP_SECONDS = 10
RESTART_SECONDS = 3
# The longest query, percent-encoded, is past gunicorn's cap, whose only alternative is no limit.
MAX_REQUEST_LINE = message.MAX_REQUEST_LINE = 64 * 1024

logger = logging.getLogger(__name__)


class Site(BaseApplication):
    def __init__(self, listener: socket.socket, workers: int, greeting: str) -> None:
        self.greeting = greeting
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": "gthread",
            "threads": THREADS,
            "keepalive": 75,  # longer than a proxy's, so that the proxy is the one to hang up
            "timeout": 120,
            "graceful_timeout": STOP_SECONDS,
            "limit_request_line": MAX_REQUEST_LINE,
            "preload_app": True,
            "control_socket_disable": True,
            "loglevel": "warning",
            "post_worker_init": self.web_worker_started,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        for handler in logging.getLogger("gunicorn.error").handlers:
            handler.setFormatter(DiscreetFormatter())
        application = WSGIHandler()
        warm_shared()
        disconnect()
        gc.freeze()  # the collector would otherwise copy these pages into every worker
        return application

    def web_worker_started(self, worker: Any) -> None:
        # The terminal signals every process, but `Server` decides. A worker that also heard Ctrl-C
        # itself would be told to quit twice, and could deadlock in the second.
        for number in (signal.SIGHUP, signal.SIGINT):
            signal.signal(number, signal.SIG_IGN)
        warm_process()
        if worker.age == self.cfg.workers:
            print(self.greeting, flush=True)


class Server(Arbiter):
    def __init__(self, site: Site, *, run_jobs: bool) -> None:
        self.run_jobs = run_jobs
        self.job_worker: subprocess.Popen[bytes] | None = None
        self.next_start = 0.0
        self.outlives_terminal = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN  # by nohup
        super().__init__(site)

    def manage_workers(self) -> None:
        super().manage_workers()
        running = self.job_worker and self.job_worker.poll() is None
        if running or not self.run_jobs or time.monotonic() < self.next_start:
            return
        if self.job_worker:
            logger.error("The job worker ended; starting another.")
        command = [sys.executable, sys.argv[0], "worker", f"--server-pid={os.getpid()}"]
        # In a group of its own, it hears of Ctrl-C only from us.
        self.job_worker = subprocess.Popen(command, process_group=0)
        self.next_start = time.monotonic() + RESTART_SECONDS

    def handle_hup(self) -> None:
        """gunicorn would reload, and so run on unseen after its terminal closed."""
        if not self.outlives_terminal:
            self.handle_term()

    def stop(self, graceful: bool = True) -> None:
        if self.job_worker:
            self.job_worker.terminate()
        super().stop(graceful)
        if self.job_worker:
            try:
                self.job_worker.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.job_worker.kill()
