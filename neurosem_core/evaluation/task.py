"""What a task is, and what it reports."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError
from neurosem_core.evaluation.estimates import Estimate
from neurosem_core.evaluation.sets.files import DataSet
from neurosem_core.progress import Progress

_FEWEST_ITEMS = 3


class Unsuited(NeurosemError):
    """A task that this atlas cannot take: it lacks the words, topics or senses that the task needs."""


@dataclass(frozen=True)
class Score:
    """One method's result on one `part` of a set, with its 95% interval. Higher is better.

    `coverage` is the share of the part's items that the atlas has the words for, and `n` the number that were scored.
    `gain_low` and `gain_high` bound the lead over the baseline. A `headline` score stands for its task in summaries.
    `details` is JSON that a figure needs, and tables leave out.
    """

    method: str
    measure: str
    part: str
    value: float
    low: float
    high: float
    n: int
    coverage: float
    baseline: str
    baseline_value: float
    gain_low: float
    gain_high: float
    published: float | None = None
    published_by: str = ""
    headline: bool = False
    note: str = ""
    details: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        method: str,
        measure: str,
        part: str,
        estimate: Estimate,
        coverage: float,
        baseline: tuple[str, Estimate | float],
        published: tuple[float, str] | None = None,
        headline: bool = False,
        note: str = "",
    ) -> "Score":
        """A baseline is a name with a fixed level, or with an estimate on the same items, which is then paired."""
        name, level = baseline
        base = level if isinstance(level, Estimate) else Estimate(level, np.array(level), estimate.n)
        (low, high), (gain_low, gain_high) = estimate.interval, (estimate - base).interval
        figure, source = published or (None, "")
        ours = (method, measure, part, estimate.value, low, high, estimate.n, float(coverage))
        return cls(*ours, name, float(base.value), gain_low, gain_high, figure, source, headline, note)

    @property
    def against_baseline(self) -> str:
        return _verdict(self.gain_low, self.gain_high)

    @property
    def against_published(self) -> str:
        return "" if self.published is None else _verdict(self.low - self.published, self.high - self.published)


@dataclass(frozen=True)
class Task:
    """`name` is what `neurosem evaluate` calls it. `question` is one line for a stranger, and `method` the protocol.

    `run(atlas, data, progress)` finds its files under `data`. It may raise `MissingData` or `Unsuited`. Tasks of one
    `family` are shown together. `all` leaves out a `slow` task.
    """

    name: str
    title: str
    family: str
    question: str
    method: str
    data_set: DataSet
    run: Callable[[Atlas, Path, Progress], list[Score]]
    slow: bool = False


def require_items(n_known: int, data_set: DataSet) -> None:
    if n_known < _FEWEST_ITEMS:
        raise Unsuited(
            f"{data_set.name} has {n_known} items whose words this atlas knows, too few to score. "
            "It needs an atlas of English."
        )


def _verdict(low: float, high: float) -> str:
    """Where the interval of a difference lies."""
    return "above" if low > 0 else "below" if high < 0 else "level"
