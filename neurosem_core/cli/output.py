"""Results on standard output, progress on standard error."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from neurosem_core.progress import Progress

if TYPE_CHECKING:
    from pandas import DataFrame

_BAR = "{desc:<22}{percentage:3.0f}% {bar} {elapsed} gone, {remaining} left"


def print_table(table: DataFrame, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(json.loads(table.to_json(orient="records", double_precision=6)), ensure_ascii=False))
    else:
        click.echo(table.to_string(index=False, float_format="{:.3f}".format, na_rep="-") if len(table) else "No rows.")


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A `Progress` that draws a bar for each stage, with the time left."""
    from tqdm import tqdm

    bars: list[tqdm] = []

    def report(stage: str, fraction: float) -> None:
        if not bars or bars[-1].desc != stage:
            if bars:
                bars[-1].close()
            # A log file gets a line now and then, not ten a second.
            interval = 0.1 if sys.stderr.isatty() else 10
            bars.append(tqdm(desc=stage, total=1000, bar_format=_BAR, mininterval=interval, smoothing=0))
        bars[-1].update(round(1000 * min(fraction, 1)) - bars[-1].n)

    try:
        yield report
    finally:
        if bars:
            bars[-1].close()
