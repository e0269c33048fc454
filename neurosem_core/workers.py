"""Where a build's independent tasks run: on this machine's threads or processes, or on any other `Executor`."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_IDLE_SECONDS = 20


def count_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Workers:
    """`count` tasks at a time: on `executor`, or without one on threads."""

    count: int = field(default_factory=count_cores)
    executor: Executor | None = None

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results in order. Only a few items are taken ahead, so `items` may be larger than memory.

        For a cluster, `task` and the items must pickle: a module's function, or a `partial` of one.
        """
        pending: deque[Future[Result]] = deque()
        with ExitStack() as stack:
            executor = self.executor or stack.enter_context(ThreadPoolExecutor(self.count))
            try:
                for item in items:
                    pending.append(executor.submit(task, item))
                    if len(pending) > 2 * self.count:
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
            finally:
                for future in pending:
                    future.cancel()

    def map_in_processes(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """As `map`, for tasks that spend much of their time in Python, where threads would take turns."""
        if self.executor:
            return self.map(task, items)
        from joblib import Parallel, delayed

        pool = Parallel(
            self.count,
            backend="loky",
            return_as="generator",
            batch_size=1,
            max_nbytes=None,
            idle_worker_timeout=_IDLE_SECONDS,
            initializer=_end_with,
            initargs=(os.getpid(),),
        )
        return pool(map(delayed(task), items))


def _end_with(parent: int) -> None:
    """A worker whose parent is killed would wait for ever to hand in its result."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
