"""Ranked lists as bars, with each name written on its bar."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.lessons.panels import BARE, FONT_PX, Panel, side_by_side
from neurosem_core.figures.marks import scatter
from neurosem_core.figures.style import INK, MUTED, PAPER, colour, plain, tint

_FEWEST_ROWS = 7


def bars_panel(
    values: pd.Series,
    title: str,
    marked: Collection[str] = (),
    notes: Sequence[str] | None = None,
    longest: float | None = None,
    width: float = 1,
    n_rows: int = 0,
    colours: Sequence[int] = (),
) -> Panel:
    """Bars as long as the values are large. `notes` replace the printed values.

    `marked` names are bold, and orange unless each bar has one of the palette's `colours`.
    """
    names, lengths, rows = values.index.tolist(), values.abs().to_numpy(float), np.arange(len(values))
    longest = longest or float(lengths.max(initial=1e-9))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": lengths.tolist(),
        "y": rows.tolist(),
        "width": 0.84,
        "marker": {"color": [tint(colour(index), 0.3) for index in colours or [name in marked for name in names]]},
        "hoverinfo": "skip",
    }

    def column(x: float, texts: list[str], side: str, ink: str) -> dict[str, object]:
        places = np.column_stack([np.full(len(rows), x), rows])
        return scatter(places, mode="text", text=texts, textposition=side, textfont={"size": FONT_PX + 1, "color": ink})

    labels = [f"<b>{plain(name)}</b>" if name in marked else plain(name) for name in names]
    numbers = (
        [f"{value:.2f}".replace("-", "−") for value in values] if notes is None else [plain(note) for note in notes]
    )
    traces = [
        bars,
        column(0.015 * longest, labels, "middle right", INK),
        column(1.29 * longest, numbers, "middle left", MUTED),
    ]
    x, y = {"range": [0, 1.3 * longest]}, {"range": [max(len(rows), n_rows, _FEWEST_ROWS) - 0.5, -0.5]}
    return Panel(traces, BARE | x, BARE | y, title, width)


def lists_figure(
    lists: Mapping[str, pd.Series],
    marked: Collection[str] = (),
    notes: Mapping[str, Sequence[str]] | None = None,
    longest: float | None = None,
    colours: Sequence[int] = (),
) -> go.Figure:
    """A panel of bars for each titled list. With `longest`, they share a scale that reaches it."""
    n_rows = max(map(len, lists.values()))
    panels = [
        bars_panel(values, title, marked, (notes or {}).get(title), longest, 1, n_rows, colours)
        for title, values in lists.items()
    ]
    return side_by_side(panels, gap=0.06)


def pieces_figure(splits: Sequence[Sequence[str]], uses: Mapping[str, int]) -> go.Figure:
    """A row for each word, cut into blocks. Beneath each piece is the number of training words that use it."""
    pieces = [(row, at, piece) for row, split in enumerate(splits) for at, piece in enumerate(split)]
    blocks = {
        "type": "bar",
        "orientation": "h",
        "y": [row for row, _, _ in pieces],
        "x": [len(piece) + 1 for _, _, piece in pieces],
        "base": [sum(len(before) + 1 for before in splits[row][:at]) for row, at, _ in pieces],
        "width": 0.88,
        "text": [
            f'{plain(piece)}<br><span style="font-size:14px;color:{MUTED}">{uses.get(piece, 0):,}</span>'
            for _, _, piece in pieces
        ],
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "textfont": {"size": 21, "color": INK},
        "marker": {"color": [tint(colour(at % 2), 0.25) for _, at, _ in pieces], "line": {"width": 3, "color": PAPER}},
        "hoverinfo": "skip",
    }
    longest = max(26, *(len(split) + sum(map(len, split)) for split in splits))
    x, y = {"range": [0, longest]}, {"range": [max(len(splits), 5) - 0.5, -0.5]}
    return side_by_side([Panel([blocks], BARE | x, BARE | y)], barmode="overlay")
