"""What every benchmark reports, and how it takes the time."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

DATA_DIR = Path(__file__).resolve().parents[2] / "shared" / "data"


@dataclass(frozen=True)
class Row:
    """One job, done by neurosem and by a peer in the same run. `note` says how their results compare."""

    what: str
    seconds: float
    peer: str
    peer_seconds: float
    note: str = ""


def timed(job: Callable[[], object], repeats: int = 5) -> float:
    """The median wall-clock time of `job`, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)
