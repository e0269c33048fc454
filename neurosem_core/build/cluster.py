"""Running a build's tasks on a Dask cluster. Its workers need neurosem, and the output folder under the same path."""

from collections.abc import Iterator
from contextlib import contextmanager

from neurosem_core.errors import NeurosemError
from neurosem_core.workers import Workers

_PATIENCE_SECONDS = 10


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The workers of the scheduler at `address`. Dask runs a lost worker's tasks again on the others."""
    try:
        from distributed import Client
    except ImportError:
        raise NeurosemError("--scheduler needs Dask. Install it with: pip install distributed") from None
    try:
        client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise NeurosemError(f"No Dask scheduler answers at {address}. Start one with: dask scheduler") from None
    with client:
        if not (n_threads := sum(client.nthreads().values())):
            raise NeurosemError(f"The scheduler at {address} has no workers. Start some with: dask worker {address}")
        yield Workers(n_threads, client.get_executor(pure=False))
