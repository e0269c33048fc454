"""Panels side by side, and the pieces that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import plotly.graph_objects as go

from neurosem_core.figures.labels import place_labels, to_pixels
from neurosem_core.figures.marks import Trace, scatter
from neurosem_core.figures.style import INK, MUTED, new_figure, plain, word_links

WIDTH, HEIGHT = 940, 410
FONT_PX = 16  # Lessons are read from the back of a room.
BARE = {"showgrid": False, "zeroline": False, "showticklabels": False, "ticks": "", "fixedrange": True}
FRAMED = BARE | {"showline": True, "mirror": True}
_GAP = 0.03


@dataclass(frozen=True, eq=False)
class Panel:
    """Traces on axes of their own. `width` is relative to the other panels'. `notes` are Plotly annotations."""

    traces: Sequence[Trace]
    x: dict[str, Any]
    y: dict[str, Any]
    title: str = ""
    width: float = 1
    notes: Sequence[dict[str, Any]] = field(default_factory=list)


def side_by_side(panels: Sequence[Panel], gap: float = _GAP, **layout: Any) -> go.Figure:
    widths = np.array([panel.width for panel in panels], float)
    widths *= (1 - gap * (len(panels) - 1)) / widths.sum()
    starts = np.cumsum([0, *(widths + gap)])
    traces, notes = [], []
    for index, panel in enumerate(panels):
        n = str(index + 1) if index else ""
        domain = [float(starts[index]), min(float(starts[index] + widths[index]), 1)]
        type_size = {"tickfont": {"size": FONT_PX - 1}, "ticks": ""}
        layout[f"xaxis{n}"] = type_size | panel.x | {"domain": domain, "anchor": f"y{n}"}
        layout[f"yaxis{n}"] = type_size | panel.y | {"anchor": f"x{n}"}
        traces += [trace | {"xaxis": f"x{n}", "yaxis": f"y{n}"} for trace in panel.traces]
        axes = {"xref": f"x{n}", "yref": f"y{n}", "axref": f"x{n}", "ayref": f"y{n}"}
        notes += [note | axes for note in panel.notes]
        if panel.title:
            place = {"xref": "paper", "yref": "paper", "x": domain[0], "y": 1, "xanchor": "left", "yanchor": "bottom"}
            notes.append(
                {"text": f"<b>{plain(panel.title)}</b>", "showarrow": False, "font": {"size": FONT_PX}} | place
            )
    margin = {"l": 2, "r": 2, "t": 28 if any(panel.title for panel in panels) else 4, "b": 2}
    return new_figure(
        traces, height=HEIGHT, validate=False, margin=margin, annotations=notes, showlegend=False, **layout
    )


@dataclass(frozen=True, eq=False)
class Canvas:
    """A panel `width` pixels wide that shows `extent`, [[x0, y0], [x1, y1]]."""

    extent: np.ndarray
    width: float

    @classmethod
    def around(cls, points: np.ndarray, width: float, stretch: float = 1) -> "Canvas":
        """Room for the points and their labels. The horizontal scale may be up to `stretch` times the other."""
        size = np.array([width, HEIGHT - 28])
        across, up = (np.ptp(points, axis=0) + 1e-6) / (size - (130, 56))
        half = np.array([max(across, up / stretch), max(across, up)]) * size / 2
        centre = (points.min(0) + points.max(0)) / 2
        return cls(np.array([centre - half, centre + half]), width)

    def words(
        self,
        points: np.ndarray,
        words: Sequence[str],
        colours: str | Sequence[str] = INK,
        links: bool = False,
        **marker: Any,
    ) -> Trace:
        """Labelled marks. Earlier words get their labels first; one with no room shows it on hover."""
        size = (self.width, HEIGHT - 28)
        sides = place_labels(to_pixels(points, size, self.extent), words, size, FONT_PX)
        return scatter(
            points,
            mode="markers+text",
            text=[plain(word) if side else "" for word, side in zip(words, sides, strict=True)],
            textposition=[side or "top center" for side in sides],
            textfont={"size": FONT_PX, "color": colours},
            marker={"size": 8, "color": colours, "opacity": 1, "line": {"width": 0}} | marker,
            hovertext=[plain(word) for word in words],
            hoverinfo="text",
            **(word_links(words) if links else {}),
        )

    def panel(self, traces: Sequence[Trace], title: str = "", notes: Sequence[dict[str, Any]] = ()) -> Panel:
        x, y = self.extent.T.tolist()
        return Panel(traces, FRAMED | {"range": x}, FRAMED | {"range": y}, title, self.width, notes)


def segments(starts: np.ndarray, ends: np.ndarray, colour: str = MUTED, **line: Any) -> Trace:
    """A straight line from each start to its end."""
    points = np.stack([starts, ends, np.full(np.shape(starts), np.nan)], axis=1).reshape(-1, 2)
    return scatter(points, mode="lines", line={"color": colour, "width": 1.2} | line)


def arrow(start: np.ndarray, end: np.ndarray, colour: str) -> dict[str, Any]:
    (ax, ay), (x, y) = start.tolist(), end.tolist()
    return {
        "x": x,
        "y": y,
        "ax": ax,
        "ay": ay,
        "text": "",
        "arrowhead": 2,
        "arrowwidth": 2.2,
        "arrowcolor": colour,
        "standoff": 6,
    }
