"""Benchmark scores as a forest plot."""

import textwrap
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from neurosem_core.evaluation.report import MARKS
from neurosem_core.evaluation.task import Score
from neurosem_core.figures.style import ACCENT, GRID, INK, MUTED, colour, new_figure, plain

_VERDICT_COLOURS = {"above": colour(2), "level": MUTED, "below": colour(7)}
_COLUMNS_PX = {"Ours": 16, "Against its baseline": 72, "Published": 262, "Coverage": 338}
_TABLE_PX = 404
_REMARK_CHARS = 52
_KEY = "\u2003".join(
    f'<span style="color:{ink}">{mark}</span> {name}'
    for mark, ink, name in (
        ("●", ACCENT, "Ours, with its 95% interval"),
        ("◇", colour(1), "Published"),
        ("<b>|</b>", MUTED, "Baseline"),
    )
)


def forest_figure(scores: Sequence[Score], names: Sequence[str], title: str, remarks: Sequence[str] = ()) -> go.Figure:
    """A row for each score: its interval, its baseline and the published figure, as marks and as numbers.

    `remarks` go in small type under the rows' `names`.
    """
    rows = list(range(len(scores)))
    ticks = [f"<b>{plain(name)}</b>" if remarks else plain(name) for name in names]
    for row, remark in enumerate(remarks):
        lines = textwrap.wrap(remark, _REMARK_CHARS)
        ticks[row] += "".join(
            f'<br><span style="font-size:11.5px;color:{MUTED}">{plain(line)}</span>' for line in lines
        )
    spread = {
        "type": "data",
        "array": [score.high - score.value for score in scores],
        "arrayminus": [score.value - score.low for score in scores],
        "color": ACCENT,
        "thickness": 2.5,
        "width": 0,
    }
    traces = [
        _marks(
            "Baseline",
            [(s.baseline_value, s.baseline) for s in scores],
            {"symbol": "line-ns", "size": 13, "line": {"color": MUTED, "width": 2}},
        ),
        _marks(
            "Published",
            [(s.published, s.published_by) for s in scores],
            {"symbol": "diamond-open", "size": 10, "color": colour(1), "line": {"width": 1.8}},
        ),
        _marks(
            "Ours, with its 95% interval",
            [(s.value, f"{s.measure}, {s.low:.3f} to {s.high:.3f}; coverage {s.coverage:.1%}") for s in scores],
            {"size": 9, "color": ACCENT},
        )
        | {"error_x": spread},
    ]
    texts = [_cell(column, f"<b>{column}</b>", MUTED, y=1, yref="paper", yanchor="bottom") for column in _COLUMNS_PX]
    # A legend would wrap to the width of the plot, which the names and the table can leave narrow.
    key = {"x": 1, "xref": "paper", "xanchor": "right", "xshift": -16, "y": 1, "yref": "paper", "yanchor": "bottom"}
    texts.append({"text": _KEY, "showarrow": False, **key})
    for row, score in enumerate(scores):
        texts.append(_cell("Ours", f"<b>{score.value:z.3f}</b>", INK, y=row))
        texts.append(_cell("Coverage", f"{score.coverage:.1%}", MUTED, y=row))
        text = f"{MARKS[score.against_baseline]} {score.baseline_value:z.3f} {plain(score.baseline)}"
        texts.append(_cell("Against its baseline", text, _VERDICT_COLOURS[score.against_baseline], y=row))
        if verdict := score.against_published:
            texts.append(
                _cell("Published", f"{MARKS[verdict]} {score.published:.3f}", _VERDICT_COLOURS[verdict], y=row)
            )
    return new_figure(
        traces,
        title=title,
        height=64 + len(scores) * (26 + 15 * max((tick.count("<br>") for tick in ticks), default=0)),
        validate=False,
        margin={"l": 8, "r": _TABLE_PX, "t": 30, "b": 30},
        annotations=texts,
        showlegend=False,
        xaxis={
            "range": _extent(scores),
            "showgrid": False,
            "zeroline": False,
            "showline": True,
            "ticks": "outside",
            "fixedrange": True,
        },
        yaxis={
            "tickvals": rows,
            "ticktext": ticks,
            "tickfont": {"color": INK, "size": 13},
            "ticklabelstandoff": 10,
            "range": [len(scores) - 0.5, -0.5],
            "gridcolor": GRID,
            "zeroline": False,
            "fixedrange": True,
        },
    )


def _extent(scores: Sequence[Score]) -> list[float]:
    """Room for all marks but a lone baseline far below the rest, which would squeeze them together."""
    values = [value for s in scores for value in (s.low, s.high, s.published) if value is not None]
    values += sorted(score.baseline_value for score in scores)[len(scores) > 2 :]
    pad = 0.04 * (max(values) - min(values)) + 0.002
    return [min(values) - pad, max(values) + pad]


def _marks(name: str, points: list[tuple[float | None, str]], marker: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [value for value, _ in points],
        "y": list(range(len(points))),
        "marker": marker,
        "hovertext": [plain(text) for _, text in points],
        "hovertemplate": "<b>%{x:.3f}</b> %{hovertext}<extra></extra>",
    }


def _cell(column: str, text: str, ink: str, **place: Any) -> dict[str, Any]:
    at = {"x": 1, "xref": "paper", "xanchor": "left", "xshift": _COLUMNS_PX[column], **place}
    return {"text": text, "font": {"color": ink}, "showarrow": False, **at}
