"""`neurosem build` with its defaults on all twelve shards, beside one: time and peak memory."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.shard import SHARD
from benchmarks.timing import Row


def _build(shards: list[Path]) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in GB over all its processes, with mapped files counted once."""
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [sys.executable, "-m", "neurosem_core", "build", *map(str, shards), "--out", f"{folder}/atlas"]
        build, peak = psutil.Popen(command, stdout=sys.stderr), 0
        while build.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_full_info().pss for each in (build, *build.children(recursive=True))))
            time.sleep(0.5)
        if build.returncode:
            raise RuntimeError("The build failed.")
        return time.perf_counter() - start, peak / 1e9


def run() -> list[Row]:
    shards = sorted(SHARD.parent.glob("wiki-*"))
    _build([SHARD])  # Compiles the kernels.
    (one, least), (seconds, most) = _build([SHARD]), _build(shards)
    note = f"peak memory {most:.1f} GB against {least:.1f} GB"
    return [
        Row(f"building from {len(shards)} shards", seconds, f"{len(shards)} times one shard", len(shards) * one, note)
    ]
