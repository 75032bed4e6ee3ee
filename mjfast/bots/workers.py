"""Numbered hands, played here or in worker processes that never outlive the call.

``ProcessPoolExecutor`` cannot stop a busy worker, does not notice that its parent was killed, and
hangs if its shutdown is interrupted.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing import connection, resource_tracker
from typing import Any, Protocol

from mjfast._util.limits import MOST_PROCESSES
from mjfast.bots.failures import Failure, add_note
from mjfast.bots.signals import HeldSignal

_NUMBERS_A_TASK = 16
# In seconds: how long a worker has to finish the file that it is writing, and how often each side
# looks for the other, whose pipes a forked process may be holding open.
_GRACE = 1.0
_POLL = 0.25


class Job(Protocol):
    """Work in parts that are numbered from 1."""

    def play(self, number: int) -> Any:
        """Do one part, and return what came of it."""

    def place(self, number: int) -> str:
        """Name that part for an error."""


def run(job: Job, count: int, processes: int, collect: Callable[[Any], object]) -> None:
    """Pass what came of each part to ``collect``, in any order.

    Raises the exception of the lowest number to fail, so the same one in any number of processes.
    """
    processes = min(processes, MOST_PROCESSES, -(-count // _NUMBERS_A_TASK))
    if processes == 1:
        for number in range(1, count + 1):
            collect(job.play(number))
        return
    pool = _Pool(job, count, collect)
    with HeldSignal(signal.SIGINT) as ctrl_c:
        try:
            for _ in range(processes):
                if not pool.add_worker():
                    break
                ctrl_c.let_through(lambda: None)
            ctrl_c.let_through(pool.share_work)
        finally:
            pool.stop()


class _Worker:
    """The parent's end of one process. ``owed`` are the numbers that it has yet to answer."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.owed = range(0)
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end, os.getpid()), daemon=True)
        with far_end, HeldSignal(signal.SIGTERM), _children_deaf_to_ctrl_c():
            self.process.start()

    def receive(self) -> Any:
        """Its next message. Raises ``EOFError`` or ``OSError`` if it has died."""
        if not self.pipe.poll():
            raise EOFError
        return self.pipe.recv()

    def send(self, message: object) -> None:
        with suppress(OSError):  # It has died, as the next receive() will tell.
            self.pipe.send(message)

    def cause_of_death(self) -> str:
        self.process.join(_GRACE)
        status = self.process.exitcode or 0
        return f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"


class _Pool:
    """A worker speaks once when it has started, and then once for each number that it is sent."""

    def __init__(self, job: Job, count: int, collect: Callable[[Any], object]) -> None:
        self.job, self.pickled_job, self.collect = job, pickle.dumps(job), collect
        self.unsent = range(1, count + 1)
        self.workers: list[_Worker] = []
        self.busy: list[_Worker] = []
        self.failures: dict[int, BaseException] = {}

    def add_worker(self) -> bool:
        """Whether the system had room for it. The results do not depend on how many there are."""
        try:
            worker = _Worker()
        except OSError:
            if not self.workers:
                raise
            return False
        self.workers.append(worker)
        self.busy.append(worker)
        return True

    def share_work(self) -> None:
        while self.busy:
            spoken = connection.wait([worker.pipe for worker in self.busy], _POLL)
            for worker in tuple(self.busy):
                if worker.pipe in spoken or not (spoken or worker.process.is_alive()):
                    self._listen_to(worker)
            if self.failures:
                first = min(self.failures)
                self.busy = [w for w in self.busy if w.owed and w.owed[0] < first]
        if self.failures:
            raise self.failures[min(self.failures)]
        for worker in self.workers:
            worker.process.join()

    def stop(self) -> None:
        for worker in self.workers:
            worker.process.terminate()
        deadline = time.monotonic() + _GRACE
        for worker in self.workers:
            worker.process.join(max(0.0, deadline - time.monotonic()))
            worker.process.kill()
            worker.process.join()
            worker.pipe.close()
        # A KeyboardInterrupt inside their finalizers would be printed, and then lost.
        self.workers.clear()
        self.busy.clear()

    def _listen_to(self, worker: _Worker) -> None:
        try:
            message = worker.receive()
        except (EOFError, OSError):
            self._fail(worker, self._death_of(worker))
            return
        if isinstance(message, Failure):
            self._fail(worker, message.exception())
            return
        if worker.owed:
            self.collect(message)
            worker.owed = worker.owed[1:]
        else:
            worker.send(self.pickled_job)
        if not worker.owed:
            worker.owed, self.unsent = self.unsent[:_NUMBERS_A_TASK], self.unsent[_NUMBERS_A_TASK:]
            worker.send(worker.owed)
            if not worker.owed:
                self.busy.remove(worker)

    def _fail(self, worker: _Worker, error: BaseException) -> None:
        self.failures[worker.owed[0] if worker.owed else 0] = error
        self.busy.remove(worker)

    def _death_of(self, worker: _Worker) -> BrokenProcessPool:
        died = f"a worker process {worker.cause_of_death()}"
        if not worker.owed:
            guard = "a script must start it under if __name__ == '__main__'"
            return BrokenProcessPool(f"{died} as it started; {guard}")
        error = BrokenProcessPool(died)
        add_note(error, self.job.place(worker.owed[0]))
        return error


@contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """A child inherits blocked signals, so Ctrl-C cannot reach it even as its Python starts."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting this helper would unblock the signal again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: connection.Connection, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    multiprocessing.current_process().daemon = False  # A player may start processes of its own.
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    with suppress(EOFError, OSError):  # The parent has gone.
        pipe.send(None)
        pickled_job = pipe.recv()
        while numbers := pipe.recv():
            job = None
            for number in numbers:
                try:
                    job = job or _load(pickled_job)
                    message = job.play(number)
                except BaseException as error:
                    message = Failure(error)
                _flush_output()
                pipe.send(message)
                if isinstance(message, Failure):
                    return


def _load(pickled_job: bytes) -> Any:
    try:
        return pickle.loads(pickled_job)
    except (AttributeError, ImportError) as error:
        raise cannot_be_sent("a player", error) from error


def cannot_be_sent(who: str, error: Exception) -> TypeError:
    return TypeError(
        f"{who} cannot be sent to another process; "
        f"define it at the top of a module, or use processes=1 ({error})"
    )


def _flush_output() -> None:
    """What a player printed must not be lost if the worker is stopped."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()


def _end_with(parent: int) -> None:
    process = multiprocessing.parent_process()
    assert process is not None
    while process.is_alive() and (os.name == "nt" or os.getppid() == parent):
        process.join(_POLL)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_GRACE)
    os._exit(1)
