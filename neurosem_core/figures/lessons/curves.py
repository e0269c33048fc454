"""Fits against their targets, and curves of scores."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.lessons.panels import FONT_PX, Panel, segments, side_by_side
from neurosem_core.figures.marks import scatter
from neurosem_core.figures.style import ACCENT, FAINT, INK, MUTED, colour, plain, tint

_MOST_POINTS = 1500
_LABEL_ROOM = 0.065


def fit_figure(pairs: pd.DataFrame, target: str, fitted: str, limits: tuple[float, float]) -> go.Figure:
    """An even sample of the word pairs of `lessons.fits`, around the line of a perfect fit."""
    pairs = pairs.iloc[:: len(pairs) // _MOST_POINTS + 1]
    dots = scatter(
        pairs[["target", "fitted"]].to_numpy(float),
        mode="markers",
        marker={
            "size": (3 + np.log1p(pairs["count"])).round(1).tolist(),
            "color": tint(ACCENT, 0.4),
            "line": {"width": 0},
        },
        hovertext=[
            f"{plain(a)} – {plain(b)}: {n:,} times" for a, b, n in pairs[["first", "second", "count"]].to_numpy()
        ],
        hoverinfo="text",
    )
    diagonal = segments(np.full((1, 2), limits[0]), np.full((1, 2), limits[1]), INK, dash="dash")
    x, y = (
        {"title": {"text": plain(name), "font": {"size": FONT_PX}, "standoff": 14}, "range": limits}
        for name in (target, fitted)
    )
    return side_by_side([Panel([dots, diagonal], x, y)]).update_layout(margin={"l": 56})


def shares_panel(
    curves: pd.DataFrame,
    styles: Mapping[str, tuple[str, str]],
    at: float,
    title: str = "",
    width: float = 1,
    floor: float = 0,
) -> Panel:
    """A curve up from `floor` for each column, in its (colour, dash), named at its end, and a line `at` a place."""
    xs = curves.index.to_numpy(float)
    traces = [segments(np.array([[at, 0]]), np.array([[at, 1.02]]), FAINT, width=2)]
    notes, ceiling = [], 1.0 + _LABEL_ROOM
    for name, end in curves.iloc[-1].sort_values(ascending=False).items():
        paint, dash = styles[name]
        points = np.column_stack([xs, curves[name]])
        traces.append(scatter(points, mode="lines", line={"color": paint, "dash": dash, "width": 2.5}))
        ceiling = min(end, ceiling - _LABEL_ROOM * (1 - floor))
        font = {"size": FONT_PX, "color": paint}
        notes.append(
            {"text": plain(name), "x": xs[-1], "y": ceiling, "xanchor": "left", "showarrow": False, "font": font}
        )
    x = {"title": {"text": curves.index.name, "font": {"size": FONT_PX, "color": MUTED}}, "showgrid": False}
    y = {"range": [floor, 1.03], "tickformat": ".0%", "ticklabelstandoff": 4}
    return Panel(traces, x | {"fixedrange": True, "zeroline": False}, y | {"fixedrange": True}, title, width, notes)


def sweep_figure(curves: pd.DataFrame, penalty: float) -> go.Figure:
    """Accuracy on trained-on pairs, on held-out pairs and by chance, at evenly spaced penalties."""
    styles = dict(zip(curves, [(colour(1), "dash"), (colour(0), "solid"), (MUTED, "dot")], strict=True))
    panel = shares_panel(
        curves.reset_index(drop=True).rename_axis("penalty"), styles, curves.index.get_loc(penalty), floor=0.4
    )
    ticks = {"tickvals": list(range(len(curves))), "ticktext": [f"{value:g}" for value in curves.index]}
    return side_by_side([replace(panel, x=panel.x | ticks)])
