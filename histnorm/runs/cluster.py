"""Annotating tasks on a Dask cluster, which needs histnorm but none of the files."""

import logging
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from histnorm.runs.job import Job
from histnorm.runs.workers import Outcomes, Task, Worker, in_order
from histnorm.support.errors import HistnormError

try:
    import distributed
except ImportError:
    raise HistnormError(
        "--scheduler needs Dask; install it with `pip install '.[dask]'` in a clone of histnorm"
    ) from None

log = logging.getLogger(__name__)

_PREFIX = "histnorm-"


class _Plugin(Worker, distributed.WorkerPlugin):  # type: ignore[misc]
    """Dask gives a plugin once to each worker, also to one that joins or restarts later."""


def on_cluster(address: str, job: Job, tasks: Iterable[Task]) -> Outcomes:
    with _connected(address) as client:

        @lru_cache(1)
        def workers(second: int) -> int:
            """Counted once a second, since they come and go."""
            return max(1, len(client.nthreads()))

        for abandoned in client.run_on_scheduler(_abandoned_plugins):
            client.unregister_worker_plugin(abandoned)
        if not client.nthreads():
            log.info("waiting for the cluster to have a worker")
        client.register_plugin(_Plugin(job.packed), name := _PREFIX + client.id)
        try:
            submit = partial(client.submit, _work, name, pure=False)
            yield from in_order(submit, tasks, lambda: workers(int(time.monotonic())))
        finally:
            if client.status == "running":
                client.unregister_worker_plugin(name)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    """A client whose failures are one line each."""
    for name in "distributed", "distributed.client":
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError):
        raise HistnormError(
            f"{address}: no Dask scheduler answers there; an address looks like tcp://HOST:8786"
        ) from None
    try:
        with client:
            yield client
    except ImportError as error:
        raise HistnormError(f"{address}: {error}; install histnorm on the whole cluster") from None
    except distributed.KilledWorker:
        raise HistnormError(
            f"{address}: workers keep dying, perhaps for lack of memory; go on with --resume"
        ) from None
    except (CancelledError, OSError, distributed.client.ClosedClientError):
        raise HistnormError(f"{address}: lost the scheduler; go on with --resume") from None


def _abandoned_plugins(dask_scheduler: Any) -> list[str]:
    """Those of runs that were killed, whose models would stay in the workers' memory."""
    ours = (name for name in dask_scheduler.worker_plugins if name.startswith(_PREFIX))
    return [name for name in ours if name.removeprefix(_PREFIX) not in dask_scheduler.clients]


def _work(name: str, task: bytes) -> bytes:
    worker: Worker = distributed.get_worker().plugins[name]
    return worker.work(task)
