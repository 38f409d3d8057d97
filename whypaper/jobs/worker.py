"""The job worker. Each task with work to do gets a process, so a long job holds up no other."""

import logging
import os
import secrets
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.context import ForkProcess

from django.db import Error as DatabaseError

from common.discovery import app_modules
from whypaper.jobs.queue import ready_tasks, recover_jobs, run_jobs
from whypaper.jobs.schedule import enqueue_due
from whypaper.processes import disconnect

POLL_SECONDS = 0.3
RETRY_SECONDS = 2
NICENESS = 10  # readers' requests come first
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

logger = logging.getLogger(__name__)


class JobProcess(ForkProcess):
    """Leads a process group, so that whatever a job starts ends with it."""

    def __init__(self, task_path: str) -> None:
        super().__init__(name=secrets.token_hex(8))
        self.task_path = task_path
        self.worker_pid = os.getpid()

    def run(self) -> None:
        os.setpgid(0, 0)  # no new session: Linux would give that its own share of the CPU
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        threading.Thread(target=self._end_with_worker, daemon=True).start()
        run_jobs(self.task_path, worker_id=self.name)
        disconnect()

    def end(self) -> None:
        self.kill()
        with suppress(ProcessLookupError, PermissionError):
            assert self.pid
            os.killpg(self.pid, signal.SIGKILL)
        self.join()

    def _end_with_worker(self) -> None:
        while os.getppid() == self.worker_pid:
            time.sleep(POLL_SECONDS)
        os.killpg(0, signal.SIGKILL)


class JobWorker:
    def __init__(self, server_pid: int | None = None) -> None:
        self.server_pid = server_pid
        self.processes: dict[str, JobProcess] = {}
        self.stopping = False

    def run(self) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, self._stop)
        os.nice(NICENESS)
        app_modules("tasks")
        try:
            while not self.stopping and self.server_pid in (None, os.getppid()):
                self._look_for_work()
                time.sleep(POLL_SECONDS)
        finally:
            for process in self.processes.values():
                process.end()
        recover_jobs(stopped=[process.name for process in self.processes.values()])

    def _stop(self, *_: object) -> None:
        self.stopping = True

    def _look_for_work(self) -> None:
        for path, process in list(self.processes.items()):
            if not process.is_alive():
                self.processes.pop(path).end()
                if process.exitcode == 1:  # not a job's failure, but the database's or the disk's
                    time.sleep(RETRY_SECONDS)
        try:
            recover_jobs()
            enqueue_due()
            for path in ready_tasks() - self.processes.keys():
                disconnect()
                process = JobProcess(path)
                process.start()
                self.processes[path] = process
        except (DatabaseError, OSError) as error:
            logger.error("Cannot start jobs just now: %s", error)
            disconnect()
            time.sleep(RETRY_SECONDS)
