"""Heat maps: the cosines between a word's topics, and the distances between words."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.labels import short_label
from neurosem_core.figures.style import INK, SEQUENTIAL, colour, new_figure, plain
from neurosem_core.studies.portrait import Portrait

_MOST_NUMBERED = 11


def topic_cosines_figure(found: Portrait, all_topics: bool = False) -> go.Figure:
    """Cosines between the word's aligned vectors, with a frame around the topics of each meaning."""
    rows = np.flatnonzero(found.topics["leading"] | all_topics)
    labels = [short_label(label) for label in found.topics["label"].iloc[rows]]
    meanings = found.topics["meaning"].to_numpy()[rows]
    cosines = found.aligned[rows] @ found.aligned[rows].T
    figure = _matrix(
        cosines, labels, meanings.tolist(), "cosine", (0, 1), f"How alike “{found.word}” is between topics"
    )
    starts = np.flatnonzero(np.diff(meanings, prepend=-1)).tolist()
    figure.layout.shapes = [
        {
            "type": "rect",
            **dict.fromkeys(("x0", "y0"), start - 0.5),
            **dict.fromkeys(("x1", "y1"), end - 0.5),
            "line": {"color": colour(meanings[start]), "width": 2},
        }
        for start, end in zip(starts, [*starts[1:], len(rows)], strict=True)
        if len(starts) > 1
    ]
    return figure


def distances_figure(distances: pd.DataFrame) -> go.Figure:
    """A square table of distances between words. The nearest pairs are the darkest."""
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

    def axis(texts: list[str]) -> dict[str, object]:
        ticks = [
            f'<span style="color:{colour(index)}">{text}</span>' for index, text in zip(series, texts, strict=True)
        ]
        plain_axis = {"showgrid": False, "zeroline": False, "fixedrange": True, "ticks": "", "ticklabelstandoff": 4}
        return {"tickvals": list(range(n_rows)), "ticktext": ticks, **plain_axis}

    # Columns repeat the rows, so the first word of a name is enough; when there are many, hovering tells.
    columns = axis([text.split(" · ")[0] for text in shown])
    columns |= {"showticklabels": n_rows <= 2 * _MOST_NUMBERED, "tickangle": -45 if n_rows > 5 else 0}
    height = 70 + n_rows * (32 if numbered else 16)
    rows = axis(shown) | {"autorange": "reversed"}
    return new_figure([heat], title=title, height=height, validate=False, xaxis=columns, yaxis=rows)
