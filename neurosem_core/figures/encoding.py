"""How well an encoder's predictions match measured scans: per person, and as its settings vary."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.brain.encoding.report import MEAN, Report
from neurosem_core.figures.style import FAINT, GRID, MUTED, PAPER, colour, new_figure, plain, symbol, tint

_PUBLISHED_SYMBOLS = ("line-ew-open", "triangle-up-open", "star-open")
_SLOT = 0.26
_FEWEST_SLOTS = 5


def accuracy_figure(report: Report, published: pd.DataFrame | None = None, height: int = 400) -> go.Figure:
    """Each feature set's accuracy for each person, over the range that shuffled labels reach.

    `published` (person, source, accuracy) is drawn in grey. Preselected voxels come last, after the mean.
    """
    scores = report.scores
    apart = [person for person in report.people if person not in report.counted]
    people = [*report.counted, *[MEAN] * (MEAN in set(scores["person"])), *apart]
    places = {person: at + 0.4 * (person not in report.counted) for at, person in enumerate(people)}
    own = scores[scores["features"] == report.features[0]]
    traces: list[Any] = []
    if own["chance_95"].notna().any():
        band = {"base": 0.5, "width": 0.86, "marker": {"color": tint(FAINT, 0.2)}, "name": "luck (95% of shuffles)"}
        hover = {
            "customdata": own["chance_95"],
            "hovertemplate": "95% of shuffles score under %{customdata:.2f}<extra></extra>",
        }
        traces.append(go.Bar(x=own["person"].map(places), y=own["chance_95"] - 0.5, legendrank=2000, **band, **hover))
    if own["ceiling"].notna().any():
        marker = {"symbol": "line-ew-open", "size": 30, "color": colour(7), "line": {"width": 2}}
        traces.append(_dots(own["person"].map(places), own["ceiling"], "split-half ceiling", marker))
    slot = 0.0 if published is None else _SLOT
    for at, (source, rows) in enumerate(() if published is None else published.groupby("source", sort=False)):
        rows = rows[rows["person"].isin(places)]
        marker = {"symbol": _PUBLISHED_SYMBOLS[at % 3], "size": 9, "color": MUTED, "line": {"width": 1.2}}
        traces.append(_dots(rows["person"].map(places) + slot, rows["accuracy"], str(source), marker, legendrank=1500))
    for at, name in enumerate(report.features):
        rows = scores[scores["features"] == name]
        shift = (_SLOT * 0.8 * min(at, 1) - slot) if len(report.features) > 1 else -slot
        # Beside the model's own features, the last set is shown; the legend brings the others.
        visible = at in (0, len(report.features) - 1) or "legendonly"
        marker = {"symbol": symbol(at), "size": 9 if at else 13, "color": colour(at)}
        dots = _dots(rows["person"].map(places) + shift, rows["accuracy"], name, marker, visible=visible)
        traces.append(dots.update(text=[f", p = {p:.3f}" if p == p else "" for p in rows["p"]]))
    labels = [plain(person) + "<br>(preselected)" * (person in apart) for person in people]
    margin = 0.6 + max(_FEWEST_SLOTS - len(people), 0) / 2
    span = [-margin, max(places.values()) + margin]
    figure = new_figure(
        traces,
        title="How often the model tells two unseen scans apart",
        height=height,
        xaxis={
            "range": span,
            "tickvals": list(places.values()),
            "ticktext": labels,
            "showgrid": False,
            "zeroline": False,
        },
        yaxis={"title": "pairs told apart", "tickformat": ".0%"},
    )
    return _with_chance(figure)


def penalty_figure(report: Report, features: str) -> go.Figure:
    """Accuracy at each fixed penalty, on a logarithmic axis that starts with least squares."""
    table = report.penalty_sweep[report.penalty_sweep["features"] == features]
    penalties = np.sort(table["penalty"].unique())
    floor = penalties[1] / 10
    labels = ["least<br>squares", *(f"{penalty:g}" for penalty in penalties[1:])]
    axis = {"title": "ridge penalty", "tickvals": penalties.clip(floor), "ticktext": labels}
    table = table.assign(x=table["penalty"].clip(lower=floor))
    return _sweep(report, table, "Accuracy against the penalty", axis, report.features.index(features))


def voxels_figure(report: Report) -> go.Figure:
    """Accuracy against the number of voxels, which are stable or random ones."""
    table = report.voxel_sweep.assign(x=report.voxel_sweep["voxels"])
    axis = {"title": f"{' or '.join(table['chosen'].unique())} voxels", "tickvals": table["voxels"].unique()}
    return _sweep(report, table, "Accuracy against the number of voxels", axis, 0)


def similarity_figure(report: Report) -> go.Figure:
    """Representational similarity of each feature set with each counted person. Filled marks have p < 0.05."""
    traces = []
    for at, name in enumerate(report.features):
        rows = report.scores[(report.scores["features"] == name) & report.scores["person"].isin(report.counted)]
        fills = [colour(at) if p < 0.05 else PAPER for p in rows["rsa_p"]]
        marker = {"size": 9, "symbol": symbol(at), "color": fills, "line": {"color": colour(at), "width": 1.5}}
        heights = at + np.linspace(-0.2, 0.2, len(rows) + 2)[1:-1]
        hover = {"text": rows["person"].map(plain), "hovertemplate": "%{text}: %{x:.3f}<extra></extra>"}
        traces.append(go.Scatter(x=rows["rsa"], y=heights, mode="markers", marker=marker, **hover))
    names = {"tickvals": list(range(len(traces))), "ticktext": [plain(name) for name in report.features]}
    return new_figure(
        traces,
        title="Do similar words give similar scans?",
        height=320,
        showlegend=False,
        xaxis={"title": "Spearman correlation over pairs of words", "rangemode": "tozero"},
        yaxis=names | {"range": [len(traces) - 0.5, -0.5], "zeroline": False, "showgrid": False},
    )


def _dots(x: Any, y: Any, name: str, marker: dict[str, Any], **more: Any) -> go.Scatter:
    hover = f"{plain(name)}: %{{y:.3f}}%{{text}}<extra></extra>"
    return go.Scatter(
        x=x, y=y, name=plain(name), mode="markers", marker=marker, text=[""] * len(x), hovertemplate=hover, **more
    )


def _sweep(report: Report, table: pd.DataFrame, title: str, axis: dict[str, Any], hue: int) -> go.Figure:
    table = table[table["person"].isin(report.counted)]
    thin = {"mode": "lines", "line": {"color": tint(FAINT, 0.7), "width": 1}}
    traces = [
        go.Scatter(
            x=rows["x"], y=rows["accuracy"], hovertemplate=f"{plain(str(person))}: %{{y:.3f}}<extra></extra>", **thin
        )
        for person, rows in table.groupby("person")
    ]
    mean = table.pivot(index="x", columns="person", values="accuracy").dropna().mean(axis=1)
    bold = {"line": {"color": colour(hue), "width": 3}, "marker": {"symbol": symbol(hue), "size": 8}}
    traces.append(
        go.Scatter(x=mean.index, y=mean, mode="lines+markers", hovertemplate="mean: %{y:.3f}<extra></extra>", **bold)
    )
    figure = new_figure(
        traces,
        title=title,
        height=320,
        showlegend=False,
        xaxis=axis | {"type": "log", "showgrid": False, "tickangle": 0},
        yaxis={"title": "pairs told apart", "tickformat": ".0%", "gridcolor": GRID},
    )
    return _with_chance(figure)


def _with_chance(figure: go.Figure) -> go.Figure:
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": 0.5, "y1": 0.5}
    label = {"xref": "paper", "x": 1, "y": 0.5, "xanchor": "right", "yanchor": "top", "showarrow": False}
    return figure.update_layout(
        shapes=[across | {"type": "line", "line": {"color": MUTED, "width": 1, "dash": "dot"}}],
        annotations=[label | {"text": "chance", "font": {"color": MUTED, "size": 12}}],
    )
