"""Matrices with their numbers written in, and the self-organising map's grid."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.lessons.panels import BARE, FONT_PX, Panel, side_by_side
from neurosem_core.figures.style import FAINT, INK, colour, plain, tint
from neurosem_core.lessons.som import WordMap

MOST_ROWS = 20
# Pale enough at both ends for the ink of either theme.
_SCALE = ((0.0, tint(colour(1), 0.6)), (0.5, tint(FAINT, 0.1)), (1.0, tint("#3b7be0", 0.65)))
_IN_A_CELL = 3


def matrices_figure(matrices: Mapping[str, pd.DataFrame], marked: pd.DataFrame | None = None) -> go.Figure:
    """Titled matrices with the same rows, blue above 0 and orange below; at most `MOST_ROWS` rows and columns.

    With `marked`, true cells are coloured and bold, and the others are plain.
    """
    panels: list[Panel] = []
    for title, whole in matrices.items():
        matrix = whole.iloc[:MOST_ROWS, :MOST_ROWS]
        values = matrix.to_numpy(float)
        colours = values if marked is None else marked.iloc[:MOST_ROWS, :MOST_ROWS].to_numpy(float) * 0.6
        limit = float(np.abs(np.nan_to_num(values)).max(initial=1e-9)) if marked is None else 1
        digits = 0 if np.allclose(values, values.round(), equal_nan=True) else 1 if np.nanmax(values) >= 10 else 2
        # A blank means one thing in a matrix: "no value" if some are missing, or else zero.
        texts = np.vectorize(_number)(values, digits, "0" if np.isnan(values).any() else "")
        heat = {
            "type": "heatmap",
            "z": colours.tolist(),
            "text": np.where(colours > 0, "<b>" + texts + "</b>", texts).tolist()
            if marked is not None
            else texts.tolist(),
            "texttemplate": "%{text}",
            "textfont": {"size": FONT_PX - 1 if values.size > 100 else FONT_PX + 2, "color": INK},
            "hoverinfo": "skip",
            **{"colorscale": _SCALE, "zmin": -limit, "zmax": limit, "showscale": False, "xgap": 2, "ygap": 2},
        }
        x = _names([str(name).replace(" · ", "\n") for name in matrix.columns], True)
        y = _names(matrix.index.tolist(), not panels) | {"autorange": "reversed"}
        panels.append(Panel([heat], x, y, title, matrix.shape[1]))
    return side_by_side(panels)


def som_figure(found: WordMap) -> go.Figure:
    """Words in their cells. A deep blue cell is far from its neighbours: a border between groups."""
    cells = defaultdict(list)
    for word, cell in zip(found.words, found.cells.tolist(), strict=True):
        cells[tuple(cell)].append(plain(word))
    n_columns, n_rows = found.ridges.shape
    everyone = [[cells[column, row] for column in range(n_columns)] for row in range(n_rows)]
    heat = {
        "type": "heatmap",
        "z": found.ridges.T.tolist(),
        "text": [[_some(words) for words in row] for row in everyone],
        "hovertext": [["<br>".join(words) for words in row] for row in everyone],
        "hoverinfo": "text",
        "texttemplate": "%{text}",
        "textfont": {"size": FONT_PX, "color": INK},
        "colorscale": ((0, tint("#3b7be0", 0.03)), (1, tint("#3b7be0", 0.45))),
        **{"showscale": False, "xgap": 3, "ygap": 3},
    }
    return side_by_side([Panel([heat], BARE, BARE)])


def _number(value: float, digits: int, zero: str) -> str:
    if np.isnan(value):
        return ""
    return f"{value:.{digits}f}".replace("-", "−") if round(value, digits) else zero


def _names(names: list[str], shown: bool) -> dict[str, object]:
    texts = [
        "<br>".join(plain(textwrap.shorten(line, 56, placeholder="…")) for line in name.split("\n")) for name in names
    ]
    ticks = {"tickvals": list(range(len(names))), "ticktext": texts, "tickfont": {"size": FONT_PX - 1, "color": INK}}
    return BARE | ticks | {"showticklabels": shown, "ticklabelstandoff": 4}


def _some(words: list[str]) -> str:
    more = f" +{len(words) - _IN_A_CELL}" if len(words) > _IN_A_CELL else ""
    return "<br>".join(words[:_IN_A_CELL]) + more
