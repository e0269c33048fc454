"""Heat maps: the cosines between a word's topics, and the distances between words."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.labels import short_label, text_size
from neurosem_core.figures.style import INK, SEQUENTIAL, colour, new_figure, plain
from neurosem_core.studies.portrait import Portrait

_MOST_NUMBERED = 11


def topic_cosines_figure(found: Portrait, all_topics: bool = False) -> go.Figure:
    """Cosines between the word's aligned vectors, with a frame around the topics of each meaning."""
    rows = np.flatnonzero(found.topics["leading"] | all_topics)
    labels = [short_label(label) for label in found.topics["label"].iloc[rows]]
    colours = [found.meanings[index].colour for index in found.topics["meaning"].iloc[rows]]
    cosines = found.aligned[rows] @ found.aligned[rows].T
    figure = _matrix(cosines, labels, colours, "cosine", (0, 1), f"How alike “{found.word}” is between topics")
    starts = np.flatnonzero(np.diff(colours, prepend=-1)).tolist()
    figure.layout.shapes = [
        {
            "type": "rect",
            **dict.fromkeys(("x0", "y0"), start - 0.5),
            **dict.fromkeys(("x1", "y1"), end - 0.5),
            "line": {"color": colour(colours[start]), "width": 2},
        }
        for start, end in zip(starts, [*starts[1:], len(rows)], strict=True)
        if len(starts) > 1
    ]
    return figure


def distances_figure(distances: pd.DataFrame) -> go.Figure:
    """A square table of distances between words. The nearest pairs have the strongest colour."""
    values, words = distances.to_numpy(), distances.index.tolist()
    limits = (float(values.max()), float(values[values > 0].min(initial=values.max())) / 1.2)
    return _matrix(
        values, words, range(len(words)), "distance", limits, "How far apart the words are, as distributions"
    )


def _matrix(
    values: np.ndarray, names: list[str], series: Sequence[int], unit: str, limits: tuple[float, float], title: str
) -> go.Figure:
    """`limits` are the values of the palest and the strongest colour."""
    n_rows, shown = len(names), [plain(name) for name in names]
    numbered = n_rows <= _MOST_NUMBERED
    heat = {
        "type": "heatmap",
        "z": np.where(np.eye(n_rows), np.nan, values.astype(float).round(2) + 0.0).tolist(),
        "zmin": min(limits),
        "zmax": max(limits),
        "colorscale": SEQUENTIAL,
        "reversescale": limits[0] > limits[1],
        "showscale": not numbered,
        "colorbar": {"title": {"text": unit}, "thickness": 10, "len": 0.4, "outlinewidth": 0},
        "xgap": 2 if numbered else 0,
        "ygap": 2 if numbered else 0,
        "hovertext": [[f"{row}<br>{column}" for column in shown] for row in shown],
        "hovertemplate": f"%{{hovertext}}<br>{unit} <b>%{{z:.2f}}</b><extra></extra>",
        "hoverongaps": False,
        "texttemplate": "%{z:.2f}" if numbered else "",
        "textfont": {"color": INK, "size": 11},
    }

    # Plotly draws a figure twice to find its margins, so they are worked out here.
    axis = {"tickvals": list(range(n_rows)), "ticks": "", "ticklabelstandoff": 4, "automargin": False}
    axis |= {"showgrid": False, "zeroline": False, "fixedrange": True}
    painted = [f'<span style="color:{colour(index)}">{text}</span>' for index, text in zip(series, shown, strict=True)]
    rows = axis | {"ticktext": painted, "autorange": "reversed"}
    # Columns repeat the rows, so the first word of a name is enough. When there are many, hovering tells.
    heads = [name.split(" · ")[0] for name in names]
    named = n_rows <= 2 * _MOST_NUMBERED
    columns = axis | {"ticktext": list(map(plain, heads)), "showticklabels": named, "tickangle": -45}
    margin = {"l": _room(names), "r": 2, "t": 2, "b": 0.75 * _room(heads) + 8 if named else 2}
    height = int(margin["b"] + n_rows * (32 if numbered else 16))
    return new_figure([heat], title=title, height=height, validate=False, xaxis=columns, yaxis=rows, margin=margin)


def _room(labels: list[str]) -> float:
    return min(max(text_size(label, 12)[0] for label in labels) + 8, 170)
