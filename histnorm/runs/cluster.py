"""Annotating tasks on a Dask cluster. Its workers need histnorm, but none of the files."""

import logging
import time
import uuid
from collections.abc import Iterable
from concurrent.futures import CancelledError
from functools import lru_cache, partial

from histnorm.documents import Job
from histnorm.errors import HistnormError
from histnorm.runs.workers import Outcomes, Task, Worker, in_order

try:
    import distributed
except ImportError:
    raise HistnormError(
        "--scheduler needs Dask; install it with `pip install '.[dask]'` in a clone of histnorm"
    ) from None

log = logging.getLogger(__name__)


class _Plugin(Worker, distributed.WorkerPlugin):  # type: ignore[misc]
    """Dask gives a plugin once to each worker, also to one that joins or restarts later."""


def on_cluster(address: str, job: Job, tasks: Iterable[Task]) -> Outcomes:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # what matters is raised
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError):
        raise HistnormError(
            f"{address}: no Dask scheduler answers there; an address looks like tcp://HOST:8786"
        ) from None

    @lru_cache(1)
    def workers(second: int) -> int:
        return max(1, len(client.nthreads()))

    name = f"histnorm-{uuid.uuid4().hex}"
    try:
        with client:
            try:
                if not client.nthreads():
                    log.info("waiting for the cluster to have a worker")
                client.register_plugin(_Plugin(job.packed), name)
                submit = partial(client.submit, _work, name, pure=False)
                yield from in_order(submit, tasks, lambda: workers(int(time.monotonic())))
            finally:
                if client.status == "running":
                    client.unregister_worker_plugin(name)
    except ImportError as error:
        raise HistnormError(f"{address}: {error}; install histnorm on the whole cluster") from None
    except distributed.KilledWorker:
        raise HistnormError(
            f"{address}: workers keep dying, perhaps for lack of memory; go on with --resume"
        ) from None
    except (CancelledError, OSError, distributed.client.ClosedClientError):
        raise HistnormError(f"{address}: lost the scheduler; go on with --resume") from None


def _work(name: str, task: bytes) -> bytes:
    worker: Worker = distributed.get_worker().plugins[name]
    return worker.work(task)
