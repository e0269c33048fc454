"""The look of every figure.

Figures are drawn once, for white paper. On a dark page the dashboard's style sheet swaps each colour named in `DARK`,
so switching the theme needs no redraw and an export is always fit for print.
"""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

PAPER = "#ffffff"
PANEL = "#f4f5f8"
GRID = "#e1e4ea"
FAINT = "#a3aab8"
MUTED = "#5d6678"
INK = "#1c2230"

COLOURS = ("#2563c9", "#c05600", "#0b7f66", "#b83a8b", "#6d4bd0", "#8a6d00", "#0e7490", "#c23434")
"""For senses, topics and words. Each reads as text (contrast 4.5 or more), and comes with a marker of its own."""
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "hexagon", "x")
ACCENT = COLOURS[0]

_DARK_COLOURS = ("#6ea8ff", "#ffa14f", "#3fd0ab", "#f58bcd", "#b29bff", "#e3c14b", "#5cd0ee", "#ff8585")
DARK = {
    PAPER: "#11141b",
    PANEL: "#1b202b",
    GRID: "#2b3240",
    FAINT: "#626b7d",
    MUTED: "#a2abbc",
    INK: "#e7eaf0",
    **dict(zip(COLOURS, _DARK_COLOURS, strict=True)),
}

FONT = '"Source Sans", "Source Sans 3", "Helvetica Neue", Arial, sans-serif'
AUTOPLAY = "autoplay"
"""In the dashboard, a figure with this `meta` presses its own first button once it is drawn."""
WORD_LINKS = "word-links"
"""A trace with this `meta` has a word as each point's `customdata`, or first in it. A click opens that word."""


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def symbol(index: int) -> str:
    """The marker that goes with `colour(index)`. Past the palette's end the pairs are new ones."""
    return SYMBOLS[(index + index // len(COLOURS)) % len(SYMBOLS)]


def channels(hex_colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(hex_colour[1:]))


def tint(hex_colour: str, opacity: float) -> str:
    """A see-through colour, which suits a light page and a dark one."""
    return "rgba({},{},{},{:g})".format(*channels(hex_colour), opacity)


SEQUENTIAL = ((0.0, tint("#3b7be0", 0.04)), (1.0, tint("#3b7be0", 1)))
DIVERGING = ((0.0, tint("#3b7be0", 1)), (0.5, tint(FAINT, 0.06)), (1.0, tint("#e0701b", 1)))


def plain(text: str) -> str:
    """Text that Plotly shows as it is, and does not take for markup, TeX or a template."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


_AXIS = {
    "gridcolor": GRID,
    "linecolor": GRID,
    "zerolinecolor": FAINT,
    "zerolinewidth": 1,
    "automargin": True,
    "tickfont": {"color": MUTED, "size": 12},
    "title": {"font": {"color": MUTED, "size": 13}, "standoff": 8},
}
_LAYOUT = {
    "font": {"family": FONT, "size": 13, "color": INK},
    "title": {"x": 0, "xref": "paper", "font": {"size": 16}},
    "colorway": COLOURS,
    "colorscale": {"sequential": SEQUENTIAL, "diverging": DIVERGING},
    "paper_bgcolor": tint(PAPER, 0),
    "plot_bgcolor": tint(PAPER, 0),
    "hovermode": "closest",
    "hoverlabel": {"bgcolor": PAPER, "bordercolor": FAINT, "align": "left", "font": {"family": FONT, "color": INK}},
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    "modebar": {"bgcolor": tint(PAPER, 0), "color": FAINT, "activecolor": ACCENT},
    "xaxis": _AXIS,
    "yaxis": _AXIS,
}


def new_figure(
    traces: Iterable[Any] = (), *, title: str = "", height: int = 380, validate: bool = True, **layout: Any
) -> go.Figure:
    """A figure in the house style. The dashboard moves `title` into the figure's heading, and back for an export.

    Plotly's validation takes most of the time of a figure with many traces. Without it, `traces` and `layout` must be
    plain nested dicts, with no `marker_color` shorthand.
    """
    defaults = {
        "template": {"layout": _LAYOUT},
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        # Streamlit paints its own theme over whatever only the template sets.
        "font": _LAYOUT["font"],
        "paper_bgcolor": _LAYOUT["paper_bgcolor"],
        "plot_bgcolor": _LAYOUT["plot_bgcolor"],
    }
    if title:
        defaults["title"] = {"text": plain(title), "automargin": True, "yref": "container", "y": 0.98}
    if validate:
        return go.Figure(list(traces), defaults).update_layout(layout)
    return go.Figure({"data": list(traces), "layout": defaults | layout}, _validate=False)


def word_links(words: Sequence[str]) -> Mapping[str, Any]:
    """The trace's arguments that make each point a link to its word: `go.Scatter(..., **word_links(words))`."""
    return {"meta": WORD_LINKS, "customdata": list(words)}
