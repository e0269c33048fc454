"""What every benchmark reports, and how it takes the time."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

DATA_DIR = Path(__file__).resolve().parents[2] / "shared" / "data"

Result = TypeVar("Result")


@dataclass(frozen=True)
class Row:
    """One job, done by neurosem and by a peer in the same run. `note` says how their results compare."""

    what: str
    seconds: float
    peer: str
    peer_seconds: float
    note: str = ""


def timed_once(job: Callable[[], Result]) -> tuple[Result, float]:
    """The result of `job`, and its wall-clock time in seconds."""
    start = time.perf_counter()
    return job(), time.perf_counter() - start


def timed(job: Callable[[], object], repeats: int = 5) -> float:
    """The median wall-clock time of `job`, in seconds."""
    return statistics.median(timed_once(job)[1] for _ in range(repeats))
