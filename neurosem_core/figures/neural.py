"""The neural tasks' own pictures: clusters of nouns, and a word's modalities."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.style import ACCENT, FAINT, colour, new_figure, plain, symbol, tint, word_links

_ROWS = 12


def clusters_figure(clusters: Sequence[Sequence[str]]) -> go.Figure:
    """A box of words for each cluster."""
    traces, boxes, left = [], [], 0.0
    for at, words in enumerate(clusters):
        columns, rows = np.divmod(np.arange(len(words)), _ROWS)
        right = left + columns[-1] + 0.8
        box = {"x0": left - 0.14, "x1": right, "y0": -0.7, "y1": rows.max() + 0.7}
        boxes.append(box | {"type": "rect", "fillcolor": tint(FAINT, 0.12), "line": {"width": 0}, "layer": "below"})
        dots = go.Scatter(
            x=left + columns,
            y=rows,
            mode="markers+text",
            text=[f" {plain(word)}" for word in words],
            textposition="middle right",
            textfont={"color": colour(at), "size": 14},
            marker={"color": colour(at), "symbol": symbol(at), "size": 9},
            hoverinfo="text",
            **word_links(words),
        )
        traces.append(dots)
        left = right + 0.24
    return new_figure(
        traces,
        title="The clusters",
        height=320,
        shapes=boxes,
        showlegend=False,
        xaxis={"visible": False, "range": [-0.16, left - 0.22], "fixedrange": True},
        yaxis={"visible": False, "range": [_ROWS, -1], "fixedrange": True},
    )


def profile_figure(profile: pd.DataFrame) -> go.Figure:
    """One word's rows of `modality_profile`."""
    reach = 1.2 * max(profile["strength"].abs().max(), 1)
    bars = go.Bar(
        x=profile["strength"],
        y=profile["modality"],
        orientation="h",
        width=0.6,
        marker={"color": [ACCENT if strength > 0 else FAINT for strength in profile["strength"]], "cornerradius": 3},
        hovertemplate="%{y}: %{x:.2f}<extra></extra>",
    )
    return new_figure(
        [bars],
        title=f"The predicted modalities of “{profile['word'].iloc[0]}”",
        height=240,
        xaxis={"range": [-reach, reach], "title": "standard deviations from the mean rated noun"},
        yaxis={"autorange": "reversed"},
    )
