"""Sharing numbered hands among threads, processes or a caller's executor."""

from __future__ import annotations

import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from mjfast._util.arguments import whole_number
from mjfast._util.limits import MOST_PROCESSES
from mjfast.bots.failures import Failure, add_note

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_T = TypeVar("_T")

# Hands or walls in one task: of players in Python, and of compiled ones.
_SHARE, _COMPILED_SHARE = 16, 64
# Tasks that wait for a worker: enough to keep a cluster busy, and few enough for flat memory.
_TASKS_AHEAD = 512


def share_out(
    task: Callable[[range], _T],
    count: int,
    collect: Callable[[range, _T], object],
    compiled: bool,
    processes: int,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> None:
    """Give ``task`` the numbers from 1 to ``count`` in shares, and ``collect`` its answers.

    They come in order, so the exception is that of the first share to fail. A ``compiled`` task
    needs no GIL.
    """
    processes = whole_number("processes", processes, 1)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's "
            f"get_executor(), not {type(executor).__name__}"
        )
    if executor is not None and processes > 1:
        raise ValueError("give processes or an executor, not both")
    size = _COMPILED_SHARE if compiled else _SHARE if executor or processes > 1 else 1
    shares = (range(first, min(first + size, count + 1)) for first in range(1, count + 1, size))
    workers = min(processes, MOST_PROCESSES, -(-count // size))
    if processes > 1 and not compiled:
        task = _Pickled(task)
    elif executor is not None and not compiled:
        task = partial(_on_a_copy, task)
    with ExitStack() as stack:
        if workers > 1:
            pool = ThreadPoolExecutor(workers, "mjfast") if compiled else _process_pool(workers)
            executor = stack.enter_context(pool)
        if executor is None:
            answers = ((share, _attempt(task, share)) for share in shares)
        else:
            # Our processes are ended instead: a pool that breaks trips over a cancelled task.
            answers = _in_order(executor, task, shares, cancel=compiled or workers == 1)
        stack.callback(answers.close)
        for share, answer in answers:
            if isinstance(answer, Failure):
                raise answer.exception()
            collect(share, answer)
            if progress is not None:
                progress(len(share))


def _in_order(
    executor: Executor, task: Callable[[range], _T], shares: Iterable[range], *, cancel: bool
) -> Generator[tuple[range, _T | Failure], None, None]:
    submitted = ((share, executor.submit(_attempt, task, share)) for share in shares)
    ahead: deque[tuple[range, Future[_T | Failure]]] = deque()
    first = 1
    try:
        ahead.extend(islice(submitted, _TASKS_AHEAD))
        while ahead:
            share, future = ahead.popleft()
            yield share, future.result()
            first = share.stop
            ahead.extend(islice(submitted, 1))
    except BrokenExecutor as error:
        guard = "; a script must start workers under if __name__ == '__main__'" * (first == 1)
        add_note(error, f"in hand {first} or a later one{guard}")
        raise
    finally:
        for _, future in ahead if cancel else ():
            future.cancel()


def _on_a_copy(task: Callable[[range], _T], share: range) -> _T:
    """An executor's threads must not share a player that keeps state."""
    return deepcopy(task)(share)


def _attempt(task: Callable[[range], _T], share: range) -> _T | Failure:
    """Returns an exception, since a SystemExit or one that does not pickle breaks executors."""
    try:
        return task(share)
    except BaseException as error:
        return Failure(error)


@contextmanager
def _process_pool(workers: int) -> Iterator[Executor]:
    """Processes that end with the block, busy or not, or with this one if it is killed."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    with theirs, ours, ProcessPoolExecutor(workers, context, _start_worker, (theirs,)) as pool:
        try:
            yield pool
        except BaseException:
            ours.close()
            raise


def _start_worker(lifeline: Connection) -> None:
    def end_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    threading.Thread(target=end_when_cut, daemon=True).start()


class _Pickled:
    """A task that a worker unpickles as it runs it, so that a failure to do so is reported."""

    def __init__(self, task: Callable[[range], object]) -> None:
        with _sending():
            self._task = pickle.dumps(task)

    def __call__(self, share: range) -> Any:
        with _sending():
            task = pickle.loads(self._task)
        return task(share)


@contextmanager
def _sending() -> Iterator[None]:
    try:
        yield
    except (pickle.PicklingError, AttributeError, ImportError, TypeError) as error:
        raise TypeError(
            "a player or an own item cannot be sent to another process; "
            f"define it at the top of a module, or use processes=1 ({error})"
        ) from error
