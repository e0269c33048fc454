"""`neurosem build` with its defaults on all twelve shards, beside one: time and peak memory."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.shard import SHARD
from benchmarks.timing import Row


def _build(shards: list[Path]) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in GB, mapped files included."""
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        command = [sys.executable, "-m", "neurosem_core", "build", *map(str, shards), "--out", f"{folder}/atlas"]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=sys.stderr).pid, 0)
        if status:
            raise RuntimeError("The build failed.")
        return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9


def run() -> list[Row]:
    shards = sorted(SHARD.parent.glob("wiki-*"))
    (one, least), (seconds, most) = _build([SHARD]), _build(shards)
    note = f"peak memory {most:.1f} GB against {least:.1f} GB"
    return [
        Row(f"building from {len(shards)} shards", seconds, f"{len(shards)} times one shard", len(shards) * one, note)
    ]
