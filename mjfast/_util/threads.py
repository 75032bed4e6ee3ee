"""Work shared among threads that last for one call, so that none is lost in a fork."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from mjfast._util.limits import MOST_THREADS_A_CORE


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_tasks(
    task: Callable[[int], None], count: int, threads: int, lock: threading.RLock | None = None
) -> None:
    """Calls ``task`` on each number below ``count``, and raises the error of the lowest to fail.

    The caller's thread works too, and answers Ctrl-C between its tasks. No task is still running
    when this returns or raises.

    Ctrl-C on entering a ``with`` can leave its lock held for good. So this takes none itself, and
    frees ``lock``, which the tasks may share, before it waits for the other threads.
    """
    if min(count, threads) <= 1:
        for number in range(count):
            task(number)
        return

    numbers = deque(range(count))
    # Says who is at work, because Ctrl-C inside start() or join() leaves a Thread unsure.
    busy: set[int] = set()
    begin: SimpleQueue[None] = SimpleQueue()
    failures: dict[int, BaseException] = {}

    def work(caught: type[BaseException]) -> None:
        # Numbers are taken in order and always finished, so no lower failure can be missed.
        while True:
            try:
                number = numbers.popleft()
            except IndexError:
                return
            try:
                task(number)
            except caught as error:
                numbers.clear()
                failures[number] = error

    def assist() -> None:
        begin.put(begin.get())
        busy.add(threading.get_ident())
        work(BaseException)
        busy.remove(threading.get_ident())

    workers = []
    try:
        with suppress(RuntimeError):  # The system may have no more threads to give.
            for _ in range(min(count, threads, _most_threads()) - 1):
                worker = threading.Thread(target=assist, name="mjfast", daemon=True)
                worker.start()
                workers.append(worker)
        begin.put(None)
        work(Exception)
        for worker in workers:
            worker.join()
    finally:
        numbers.clear()
        begin.put(None)
        if lock:
            with suppress(RuntimeError):  # This thread does not hold it.
                lock.release()
        _wait_for(busy)
        for worker in workers:  # After Ctrl-C, they may still be on their way out.
            worker.join()
    if failures:
        raise failures[min(failures)]


def _most_threads() -> int:
    return MOST_THREADS_A_CORE * usable_cores()


def _wait_for(busy: set[int]) -> None:
    """Holds back any further Ctrl-C until nobody is at work: a task is a short wait."""
    interrupt = None
    while busy:
        try:
            while busy:
                time.sleep(0.001)
        except KeyboardInterrupt as error:
            interrupt = error
    if interrupt:
        raise interrupt
