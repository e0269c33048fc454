"""Where a build's independent tasks run: on this machine's threads, or on any other `Executor`."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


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
