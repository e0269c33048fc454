"""Brain maps as slices over the MNI template, left on the left."""

import base64
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
from PIL import Image, ImageFilter

from neurosem_core.brain.anatomy import regions
from neurosem_core.brain.peaks import find_peaks
from neurosem_core.brain.slices import BOUNDS_MM, Cut, Point, through
from neurosem_core.brain.volume import Volume
from neurosem_core.figures.brain_scale import THRESHOLD_SHARE, Scale, legend_trace
from neurosem_core.figures.style import INK, MUTED, new_figure, plain

_HOVER_STEP_MM = 4
_PANEL_HEIGHT_MM = 215


def slices_figure(
    volumes: Mapping[str, Volume],
    at: Point | None = None,
    units: str = "",
    threshold: float | None = None,
    marks: np.ndarray | None = None,
    row_height: int = 230,
    faint: bool = False,
) -> go.Figure:
    """A row for each named volume, on one scale: the three cuts through `at`, by default the first one's peak.

    `marks` (n, 3) are places to dot, such as the voxels that were measured. Hovering names the region and value.
    `faint` washes the colours out, for a map that little supports.
    """
    at = at or next(iter(volumes.values())).peak()
    scale = Scale.of(list(volumes.values()), threshold, faint)
    panels = _panels(volumes, through(at))
    traces = [panel.hover() for panel in panels]
    traces += [panel.marks(marks) for panel in panels if marks is not None]
    lines = [line for panel in panels for line in panel.crosshair(at)]
    return _figure(panels, scale, units, traces, row_height * len(volumes), lines)


def strip_figure(volume: Volume, units: str = "", height: int = 170, faint: bool = False) -> go.Figure:
    """A map at a glance: the three cuts through its peak, then axial cuts through its other peaks."""
    peak = volume.peak()
    levels = [peak[2]]
    for z in [*find_peaks(volume, THRESHOLD_SHARE * volume.limit)["z"].tolist(), -12, 12, 36, 54]:
        if len(levels) < 3 and all(abs(z - level) >= 12 for level in levels):
            levels.append(z)
    panels = _panels({"": volume}, [*through(peak)[:2], *(Cut("z", z) for z in sorted(levels))])
    return _figure(panels, Scale.of([volume], faint=faint), units, [], height, [])


def slice_image(volume: Volume, cut: Cut, scale: Scale) -> str:
    """One cut as a PNG data address, a millimetre a pixel, see-through outside the brain."""
    anatomy, values = cut.sample(volume)
    grey = 35 + 0.72 * anatomy.ravel()
    grey = np.where(np.isnan(values.ravel()), 0.7 * grey, grey)  # what the map does not cover is dimmed
    colours = scale.paint(values.ravel(), grey[:, None] + np.array([0, 2, 8]))
    inside = np.asarray(Image.fromarray(np.uint8(255) * (anatomy > 0)).filter(ImageFilter.GaussianBlur(1.0)))
    opacity = np.clip(2.4 * inside.ravel() - 330, 0, 255).astype(np.uint8)  # a soft edge, drawn inwards
    file = io.BytesIO()
    Image.fromarray(np.column_stack([colours, opacity]).reshape(*anatomy.shape, 4)[::-1]).save(
        file, "png", compress_level=1
    )
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


@dataclass(frozen=True)
class _Panel:
    """One cut of one volume, on a pair of axes in millimetres."""

    number: int
    label: str
    volume: Volume
    cut: Cut
    domain: tuple[list[float], list[float]]

    @property
    def refs(self) -> tuple[str, str]:
        suffix = str(self.number) if self.number > 1 else ""
        return f"x{suffix}", f"y{suffix}"

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, right, bottom, top."""
        across, up = self.cut.seen
        return (*BOUNDS_MM[across], *BOUNDS_MM[up])

    def axes(self) -> dict[str, Any]:
        left, right, bottom, top = self.box
        x, y = self.refs
        hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
        middle = (bottom + top) / 2 - 6
        heights = [middle - _PANEL_HEIGHT_MM / 2, middle + _PANEL_HEIGHT_MM / 2]
        return {
            f"xaxis{x[1:]}": hidden | {"domain": self.domain[0], "range": [left, right], "anchor": y},
            f"yaxis{y[1:]}": hidden | {"domain": self.domain[1], "range": heights, "anchor": x, "scaleanchor": x},
        }

    def image(self, scale: Scale) -> dict[str, Any]:
        left, right, bottom, top = self.box
        place = {"x": left - 0.5, "y": top + 0.5, "sizex": right - left + 1, "sizey": top - bottom + 1}
        source = slice_image(self.volume, self.cut, scale)
        return self._on("ref") | place | {"source": source, "sizing": "stretch", "layer": "below"}

    def notes(self) -> list[dict[str, Any]]:
        x, y = self.refs
        note = {"xref": f"{x} domain", "yref": f"{y} domain", "showarrow": False, "font": {"size": 12, "color": MUTED}}
        where = f"{self.cut.axis} = {self.cut.mm}".replace("-", "−")
        side = "left" if self.cut.mm < 0 else "right" if self.cut.mm > 0 else "midline"
        notes = [note | {"x": 0.5, "y": 0, "text": f"{where}, {side}" if self.cut.axis == "x" else where}]
        if self.cut.axis != "x":
            notes += [note | {"x": 0.06, "y": 0.92, "text": "L"}, note | {"x": 0.94, "y": 0.92, "text": "R"}]
        if self.label:
            font = {"size": 14, "color": INK, "weight": 600}
            notes.append(note | {"x": 0, "y": 1, "text": plain(self.label), "font": font})
        return notes

    def crosshair(self, at: Point) -> list[dict[str, Any]]:
        """Four ticks that leave the place itself in view."""
        x, y = (at["xyz".index(axis)] for axis in self.cut.seen)
        line = self._on("ref") | {"type": "line", "line": {"color": "#00d2a0", "width": 1.5}}
        return [
            line | {"x0": x + 4 * i, "x1": x + 15 * i, "y0": y + 4 * j, "y1": y + 15 * j}
            for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1))
        ]

    def hover(self) -> dict[str, Any]:
        """An unseen layer that answers the pointer. Its `meta` tells a click which place it hit."""
        points = self.cut.points(_HOVER_STEP_MM)
        values = self.volume.sample(points.reshape(-1, 3)).reshape(points.shape[:2])
        covered = regions(points[np.isfinite(values)])
        names = np.zeros(values.shape, covered.dtype)
        names[np.isfinite(values)] = covered
        across, up = self.cut.seen
        place = {self.cut.axis: self.cut.mm, across: "%{x}", up: "%{y}"}
        return self._on("axis") | {
            "type": "heatmap",
            "x": points[0, :, "xyz".index(across)],
            "y": points[:, 0, "xyz".index(up)],
            "z": values,
            "text": names,
            "meta": {"place": [place[axis] for axis in "xyz"]},
            "opacity": 0,
            "showscale": False,
            "hoverongaps": False,
            "hovertemplate": "<b>%{{text}}</b><br>{x}, {y}, {z} mm: %{{z:.2f}}<extra></extra>".format(**place),
        }

    def marks(self, mm: np.ndarray) -> dict[str, Any]:
        near = mm[np.abs(mm[:, "xyz".index(self.cut.axis)] - self.cut.mm) <= 3]
        x, y = (near[:, "xyz".index(axis)] for axis in self.cut.seen)
        marker = {"size": 3, "color": "#000", "line": {"color": "#fefefe", "width": 0.6}}
        return self._on("axis") | {"x": x, "y": y, "mode": "markers", "marker": marker, "hoverinfo": "skip"}

    def _on(self, kind: str) -> dict[str, Any]:
        return {f"x{kind}": self.refs[0], f"y{kind}": self.refs[1]}


def _panels(volumes: Mapping[str, Volume], cuts: Sequence[Cut]) -> list[_Panel]:
    """Widths follow the cuts' own, so a millimetre is as long in every panel."""
    edges = np.cumsum([0, *(np.ptp(BOUNDS_MM[cut.seen[0]]) for cut in cuts)])
    edges, n = (edges / edges[-1]).tolist(), len(volumes)
    return [
        _Panel(
            row * len(cuts) + column + 1,
            label if column == 0 and n > 1 else "",
            volume,
            cut,
            (edges[column : column + 2], [1 - (row + 1) / n, 1 - row / n]),
        )
        for row, (label, volume) in enumerate(volumes.items())
        for column, cut in enumerate(cuts)
    ]


def _figure(
    panels: Sequence[_Panel], scale: Scale, units: str, traces: list[Any], height: int, shapes: list[Any]
) -> go.Figure:
    return new_figure(
        [*traces, legend_trace(scale, units, height)],
        height=height,
        validate=False,
        showlegend=False,
        dragmode=False,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        images=[panel.image(scale) for panel in panels],
        annotations=[note for panel in panels for note in panel.notes()],
        shapes=shapes,
        **{name: axis for panel in panels for name, axis in panel.axes().items()},
    )
