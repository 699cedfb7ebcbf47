"""Runs shards on a Dask cluster whose workers see the same files as we do."""

import uuid
import warnings
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from corefkit._corpus import Job, Shard
from corefkit._extras import import_extra
from corefkit.errors import CorefkitError, CorefkitWarning, InputError

distributed: Any = import_extra("distributed", "dask")

_CONNECT_SECONDS = 10


class _JobPlugin(distributed.WorkerPlugin):
    """The scheduler sends a plugin once to each worker, those that join later included, and it outlives any of them."""

    def __init__(self, job: Job) -> None:
        self.job = job


def run_shards(job: Job, shards: Sequence[Shard], address: str) -> Generator[list[InputError], None, None]:
    """Yield each shard's skipped records as it finishes. The scheduler reruns what a lost worker was doing."""
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CorefkitError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    name = f"corefkit-{uuid.uuid4().hex}"
    with client:
        try:
            _register(client, job, name)
            futures = client.map(_run_shard, shards, plugin=name, key=name, pure=False)
            for future in distributed.as_completed(futures, loop=client.loop):
                yield future.result()
        except (distributed.KilledWorker, CancelledError) as error:
            raise CorefkitError(f"the cluster gave up, and a rerun will do the missing shards: {error}") from None
        finally:
            if client.status == "running":
                with suppress(OSError, ValueError):  # The first failure is the one to report.
                    client.unregister_worker_plugin(name)


def _register(client: Any, job: Job, name: str) -> None:
    if not client.nthreads():
        warnings.warn("the scheduler has no workers yet: waiting for one", CorefkitWarning, stacklevel=1)
    try:
        client.register_plugin(_JobPlugin(job), name=name)
    except ImportError as error:
        raise CorefkitError(f"every worker needs the same corefkit installed: {error}") from None


def _run_shard(shard: Shard, plugin: str) -> list[InputError]:
    return distributed.get_worker().plugins[plugin].job.run(shard)
