"""An encoder's held-out words one by one: which pairs it tells apart, and a prediction against its scan."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.brain.encoding.comparison import Comparison
from neurosem_core.brain.encoding.report import Report
from neurosem_core.figures.style import ACCENT, FAINT, MUTED, PAPER, colour, new_figure, plain, tint

_MOST_LABELLED = 70
_MOST_POINTS = 1500
_TOLD_APART = ((0.0, tint("#e0701b", 1)), (0.5, tint(FAINT, 0.06)), (1.0, tint("#3b7be0", 1)))


def duel_figure(duel: pd.DataFrame, height: int = 250) -> go.Figure:
    """For each row of `Report.duel`: by how much the true pairing of predictions and scans beats the swapped one."""
    lead = duel["first_own"] + duel["second_own"] - duel["first_other"] - duel["second_other"]
    reach = 1.25 * max(lead.abs().max(), 1e-3)
    bars = go.Bar(
        x=lead,
        y=duel["person"].map(plain),
        orientation="h",
        marker={"color": [ACCENT if told == 1 else colour(1) for told in duel["told_apart"]], "cornerradius": 3},
        text=duel["told_apart"].map({1: "✓", 0: "✗", 0.5: "tie"}),
        textposition="outside",
        width=0.62,
        customdata=duel[["first_own", "second_own", "first_other", "second_other"]],
        hovertemplate="true pairing: %{customdata[0]:.2f} + %{customdata[1]:.2f}<br>"
        "swapped: %{customdata[2]:.2f} + %{customdata[3]:.2f}<extra></extra>",
    )
    return new_figure(
        [bars],
        title="Try it: which scan is which?",
        height=height,
        xaxis={"range": [-reach, reach], "title": "← swapped fits better · cosine · true pairing fits better →"},
        yaxis={"type": "category", "autorange": "reversed", "dtick": 1},
    )


def confusion_figure(report: Report, person: str | None = None) -> go.Figure:
    """Words by words, grouped by category: how often each pair was told apart."""
    count = len(report.words)
    shares = np.full((count, count), np.nan, np.float32)
    shares[*report.pairs.T] = shares[*report.pairs.T[::-1]] = report.pair_scores(person)["told_apart"]
    order = np.argsort(report.categories, kind="stable")
    words, categories = [plain(report.words[row]) for row in order], np.array(report.categories)[order]
    bar = {
        "thickness": 9,
        "outlinewidth": 0,
        "len": 0.5,
        "tickvals": [0, 0.5, 1],
        "ticktext": ["swapped", "chance", "told apart"],
    }
    cells = go.Heatmap(
        z=shares[np.ix_(order, order)],
        x=words,
        y=words,
        zmin=0,
        zmax=1,
        colorscale=_TOLD_APART,
        colorbar=bar | {"tickfont": {"color": MUTED, "size": 11}},
        hoverongaps=False,
        hovertemplate="%{y} and %{x}: %{z:.0%} told apart<extra></extra>",
    )
    names, starts, sizes = np.unique(categories, return_index=True, return_counts=True)
    groups = [group for group in zip(names, starts - 0.5, sizes, strict=True) if group[0]]
    axis = {"type": "category", "showgrid": False, "constrain": "domain", "tickfont": {"size": 9}}
    axis |= {"dtick": 1} if count <= _MOST_LABELLED else {}
    across = {"tickvals": [at + size / 2 for _, at, size in groups], "ticktext": [plain(name) for name, *_ in groups]}
    outline = {"type": "rect", "line": {"color": MUTED, "width": 1}}
    return new_figure(
        [cells],
        title="Which words get confused",
        height=680,
        xaxis=axis | (across | {"tickfont": {"size": 12}, "tickangle": -40} if groups else {}),
        yaxis=axis | {"autorange": "reversed"},
        shapes=[outline | {"x0": at, "y0": at, "x1": at + size, "y1": at + size} for _, at, size in groups],
    )


def agreement_figure(comparison: Comparison, height: int = 400) -> go.Figure:
    """Measured against predicted, a dot a voxel (evenly thinned past 1,500)."""
    step = -(-len(comparison.measured) // _MOST_POINTS)
    marker = {"size": 5, "color": tint(ACCENT, 0.55), "line": {"color": PAPER, "width": 0.3}}
    dots = go.Scatter(x=comparison.predicted[::step], y=comparison.measured[::step], mode="markers", marker=marker)
    return new_figure(
        [dots],
        title=f"Voxel by voxel: r = {comparison.correlation:.2f}",
        height=height,
        xaxis={"title": "predicted (z)"},
        yaxis={"title": "measured (z)"},
    )
