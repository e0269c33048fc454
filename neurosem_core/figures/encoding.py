"""How well an encoder's predictions match measured scans: per person, and as its settings vary."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.brain.encoding.report import MEAN, Report
from neurosem_core.figures.style import ACCENT, FAINT, GRID, INK, MUTED, PAPER, colour, new_figure, plain, symbol, tint

_FEWEST_SLOTS = 5


def accuracy_figure(report: Report, beside: pd.Series | None = None, height: int = 400) -> go.Figure:
    """A bar from chance for each counted person and their mean, pale where shuffled labels do as well one time in 20.

    `beside` is a column of `Report.yardsticks` or `table_4_1`, drawn as a line over each bar.
    """
    own = report.scores[report.scores["features"] == report.features[0]].set_index("person")
    own = own.loc[[*report.counted, *[MEAN] * (MEAN in own.index)]]
    own["place"] = np.arange(len(own)) + 0.4 * (own.index == MEAN)
    lucky = own["accuracy"] <= own["chance_95"]
    ours = "our model, better than luck" if own["p"].notna().any() else "our model"
    traces = [
        go.Bar(
            x=rows["place"],
            y=rows["accuracy"] - 0.5,
            base=0.5,
            width=0.66,
            name=name,
            marker={"color": fill, "cornerradius": 3},
            hovertext=[f"{row.accuracy:.3f}" + f", p = {row.p:.3f}" * (row.p > 0) for row in rows.itertuples()],
            hoverinfo="text",
        )
        for name, fill, rows in ((ours, ACCENT, own[~lucky]), ("could be luck", tint(ACCENT, 0.35), own[lucky]))
        if len(rows)
    ]
    if beside is not None:
        marker = {"symbol": "line-ew-open", "size": 22, "color": INK, "line": {"width": 2.5}}
        line = {"mode": "markers", "marker": marker, "hovertemplate": "%{y:.3f}<extra></extra>"}
        traces.append(go.Scatter(x=own["place"], y=beside.reindex(own.index), name=plain(str(beside.name)), **line))
    labels = [f"{plain(str(person))}<br><b>{score:.0%}</b>" for person, score in own["accuracy"].items()]
    margin = 0.6 + max(_FEWEST_SLOTS - len(own), 0) / 2
    span = [-margin, own["place"].max() + margin + 0.4]
    figure = new_figure(
        traces,
        title=f"The model tells two unseen scans apart {report.headline()['accuracy']:.0%} of the time",
        height=height,
        barmode="overlay",
        showlegend=True,
        xaxis={"range": span, "tickvals": own["place"], "ticktext": labels, "showgrid": False, "zeroline": False},
        yaxis={"title": "pairs told apart", "tickformat": ".0%", "range": [min(own["accuracy"].min(), 0.5) - 0.03, 1]},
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
