"""Annotating tasks in this process, or in others on this machine.

Starting a process waits for this module's imports, so the slow ones are made later.
"""

import atexit
import gc
import logging
import logging.handlers
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any

from histnorm.support.errors import HistnormError

if TYPE_CHECKING:
    from histnorm.runs.job import Job, Outcome, Part

Task = list["Part"]
Outcomes = Generator[list["Outcome"], None, None]
Workers = Callable[["Job", Iterable[Task]], Outcomes]
"""Gives each task's outcomes in order, and takes no more tasks than keep it busy."""

# Tasks under way for each worker. More hides a slow task better, and takes more memory.
TASKS_AHEAD = 3
# A process pool there takes no more.
_MOST_ON_WINDOWS = 61


def in_process(job: "Job", tasks: Iterable[Task]) -> Outcomes:
    yield from map(job.annotate, tasks)


def on_cores(count: int, job: "Job", tasks: Iterable[Task]) -> Outcomes:
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    spawn, start = multiprocessing.get_context("spawn"), (Worker(job.packed), gc.get_threshold())
    pool = ProcessPoolExecutor(count, spawn, _start, start)

    def submit(task: bytes) -> Any:
        """A new process would run the caller's script again, which it needs nothing from."""
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            return pool.submit(_work, task)
        finally:
            sys.modules["__main__"] = script

    try:
        yield from in_order(submit, tasks, lambda: count)
    except BrokenExecutor:
        raise HistnormError(
            "a worker was killed, perhaps for lack of memory; try fewer --jobs, with --resume"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    submit: Callable[[bytes], Any], tasks: Iterable[Task], workers: Callable[[], int]
) -> Outcomes:
    """Keep workers busy through a function that returns a future of `Worker.work`."""
    futures: deque[Any] = deque()

    def oldest() -> list["Outcome"]:
        outcomes, messages = pickle.loads(futures.popleft().result())
        for level, message in messages:
            logging.getLogger(__name__).log(level, message)
        return list(outcomes)

    for task in tasks:
        futures.append(submit(pickle.dumps(task)))
        while len(futures) >= TASKS_AHEAD * workers():
            yield oldest()
    while futures:
        yield oldest()


class Worker:
    """A job in another process. What it logs goes back with the outcomes."""

    _turn = threading.Lock()  # a model's caches are not made for threads

    def __init__(self, packed_job: bytes) -> None:
        self._packed_job = packed_job

    def work(self, task: bytes) -> bytes:
        log, held = logging.getLogger("histnorm"), logging.handlers.BufferingHandler(sys.maxsize)
        with self._turn:
            log.handlers, log.propagate = [held], False
            log.setLevel(logging.INFO)
            outcomes = self._job.annotate(pickle.loads(task))
        return pickle.dumps((outcomes, [(each.levelno, each.getMessage()) for each in held.buffer]))

    @cached_property
    def _job(self) -> "Job":
        from histnorm.runs.job import Job

        return Job.unpack(self._packed_job)


_worker: Worker


def _start(worker: Worker, gc_threshold: tuple[int, int, int]) -> None:
    global _worker
    _worker = worker
    gc.set_threshold(*gc_threshold)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # each worker has one core
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides how a run ends
    atexit.register(os._exit, 0)  # freeing the caches entry by entry would keep the run waiting
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(task: bytes) -> bytes:
    return _worker.work(task)
