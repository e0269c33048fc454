"""Scores as people read them: in the terminal, on the Benchmarks page and in the docs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from neurosem_core.evaluation.task import Score

if TYPE_CHECKING:
    from pandas import DataFrame

MARKS = {"above": "▲", "level": "≈", "below": "▼"}
KEY = "▲ ours is above, ▼ ours is below, ≈ the 95% interval cannot tell them apart."


def readable_table(scores: Iterable[Score]) -> DataFrame:
    """A row of text for each score."""
    from pandas import DataFrame

    return DataFrame(
        {
            "part": score.part,
            "method": score.method,
            "measure": score.measure,
            "score": f"{score.value:z.3f}",
            "95% interval": f"{score.low:z.3f} to {score.high:z.3f}",
            "coverage": f"{score.coverage:.1%}",
            "baseline": f"{MARKS[score.against_baseline]} {score.baseline_value:z.3f} {score.baseline}",
            "published": "–" if score.published is None else f"{MARKS[score.against_published]} {score.published:.3f}",
            "published by": score.published_by,
            "note": score.note,
        }
        for score in scores
    )
