"""Scores as people read them: in the terminal, on the Benchmarks page and in the docs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from neurosem_core.evaluation.catalogue import TASKS
from neurosem_core.evaluation.results import Result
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


def markdown_summary(results: Iterable[Result]) -> str:
    """The headline scores on text as a Markdown table, then the sources of the published figures."""
    results = [result for result in results if TASKS[result.task].family == "Text"]
    found = [(result.task, score) for result in results for score in result.scores if score.headline]
    table = readable_table(score for _, score in found)
    table.insert(0, "task", [f"`{task}`" for task, _ in found])
    table["method"] += ", " + table.pop("part")
    table["score"] = "**" + table["score"] + "** " + table.pop("measure")
    remarks: dict[str, dict[str, None]] = {}
    for task, score in found:
        for remark in filter(None, (score.note, score.published_by and f"Published: {score.published_by}.")):
            remarks.setdefault(task, {})[remark] = None
    table = table.drop(columns=["note", "published by"])
    rows = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
    notes = [f"- `{task}`: {' '.join(own)}" for task, own in remarks.items()]
    return "\n".join([*(f"| {' | '.join(row)} |" for row in rows), "", KEY, "", *notes])
