"""Word classes at the leaves of their tree."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from neurosem_core.figures.lessons.panels import BARE, FONT_PX, Panel, segments, side_by_side
from neurosem_core.figures.marks import scatter
from neurosem_core.figures.style import FAINT, INK, MUTED, colour, plain

_LINE_LETTERS = 76


def classes_figure(classes: Mapping[str, Sequence[str]], word: str = "") -> go.Figure:
    """The tree that the classes' bit strings spell. The class that holds `word` stands out."""
    depth = max(map(len, classes))
    places = {path: (float(depth), float(row)) for row, path in enumerate(classes)}
    starts, ends = [], []
    for path in sorted({leaf[:n] for leaf in classes for n in range(len(leaf))}, key=len, reverse=True):
        upper, lower = places[path + "0"], places[path + "1"]
        x = len(path)
        places[path] = (x, (upper[1] + lower[1]) / 2)
        starts += [upper, lower, (x, upper[1])]
        ends += [(x, upper[1]), (x, lower[1]), (x, lower[1])]
    rows = np.column_stack([np.zeros(len(classes)), np.arange(len(classes))])
    font = {"size": FONT_PX, "color": [colour(1) if word in words else INK for words in classes.values()]}
    lines = [_line(path, words, word) for path, words in classes.items()]
    y = BARE | {"range": [len(classes) - 0.5, -0.5]}
    tree = Panel([segments(np.array(starts), np.array(ends), FAINT, width=1.8)], BARE, y)
    leaves = scatter(rows, mode="text", text=lines, textposition="middle right", textfont=font)
    return side_by_side([tree, Panel([leaves], BARE | {"range": [0, 1]}, y, width=3.4)], gap=0.002)


def _line(path: str, words: Sequence[str], word: str) -> str:
    ordered = sorted(words, key=lambda other: other != word)
    fitting = int((np.cumsum([len(other) + 2 for other in ordered]) <= _LINE_LETTERS).sum())
    shown = ", ".join(f"<b>{plain(other)}</b>" if other == word else plain(other) for other in ordered[:fitting])
    more = f" +{len(words) - fitting} more" if fitting < len(words) else ""
    return f' {shown}<span style="color:{MUTED};font-size:12px">{more} · {path}</span>'
