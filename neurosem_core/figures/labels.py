"""Labels beside their marks, clear of each other."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from neurosem_core.figures.style import INK, plain, word_links

# Plotly's text positions in order of preference, with the direction in which each moves the label.
_POSITIONS = {
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top center": (0, 1),
    "bottom center": (0, -1),
    "top right": (1, 1),
    "bottom right": (1, -1),
    "top left": (-1, 1),
    "bottom left": (-1, -1),
}
_DIRECTIONS = np.array(list(_POSITIONS.values()))
MARK_PX = 9


def short_label(label: str) -> str:
    """A topic's name where there is little room: its first two words."""
    return " · ".join(label.split(" · ")[:2])


def text_size(text: str, font_px: float) -> np.ndarray:
    """A generous guess at the width and height of one line, in pixels. East Asian letters are twice as wide."""
    return np.array([0.52 * font_px * sum(2 if ord(letter) >= 0x2E80 else 1 for letter in text) + 3, 1.2 * font_px])


def to_pixels(points: np.ndarray, size: tuple[float, float], extent: np.ndarray | None = None) -> np.ndarray:
    """(n, 2) points on axes of `size` pixels. `extent` is [[x0, y0], [x1, y1]]; by default the points' own, padded."""
    if extent is None:
        pad = 0.06 * np.ptp(points, axis=0) + 1e-9
        extent = np.array([points.min(axis=0) - pad, points.max(axis=0) + pad])
    return (points - extent[0]) / (extent[1] - extent[0]) * size


def mark_boxes(pixels: np.ndarray) -> np.ndarray:
    """The room that (n, 2) marks take, as rows of centre x, centre y, half width and half height."""
    return np.column_stack([pixels, np.full_like(pixels, MARK_PX / 2 - 1)])


def free_box(near: np.ndarray, half: np.ndarray, size: tuple[float, float], taken: np.ndarray) -> np.ndarray:
    """The box of half-size `half` around the point `near` that covers the fewest `taken` boxes, and is nearest."""
    xs, ys = np.meshgrid(np.linspace(-1, 1, 25) * (half[0] + 60), np.linspace(-1, 1, 25) * (half[1] + 60))
    centres = np.clip(near + np.column_stack([xs.ravel(), ys.ravel()]), half, size - half)
    costs = 1000 * _overlaps(centres, half, taken) + np.linalg.norm((centres - near) * (1, 1.5), axis=1)
    return np.array([*centres[costs.argmin()], *half])


def _overlaps(centres: np.ndarray, half: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    across, up = (np.abs(centres[:, axis, None] - boxes[:, axis]) < half[axis] + boxes[:, axis + 2] for axis in (0, 1))
    return (across & up).sum(axis=1)


def place_labels(
    pixels: np.ndarray,
    texts: Sequence[str],
    size: tuple[float, float],
    font_px: float = 12,
    taken: np.ndarray | None = None,
) -> list[str | None]:
    """A Plotly `textposition` for each mark's label, or None where it has no room. Earlier labels choose first.

    A label avoids the edges, the other labels, every mark in `pixels` (n, 2), and the boxes in `taken`.
    """
    boxes = mark_boxes(pixels)
    if taken is not None:
        boxes = np.vstack([boxes, taken])
    positions: list[str | None] = []
    for point, text in zip(pixels, texts, strict=True):
        if not text:
            positions.append(None)
            continue
        half = text_size(text, font_px) / 2
        centres = point + _DIRECTIONS * (half + MARK_PX / 2 + 1)
        inside = ((centres >= half) & (centres + half <= size)).all(axis=1)
        free = np.flatnonzero(inside & (_overlaps(centres, half, boxes) == 0))
        positions.append(list(_POSITIONS)[free[0]] if len(free) else None)
        if len(free):
            boxes = np.vstack([boxes, [*centres[free[0]], *half]])
    return positions


def labelled_words(
    points: np.ndarray,
    words: Sequence[str],
    size: tuple[float, float] = (560, 360),
    colours: str | Sequence[str] = INK,
    extent: np.ndarray | None = None,
) -> dict[str, Any]:
    """A scatter trace of words that link to their pages. Those with no room for a label show it on hover."""
    positions = place_labels(to_pixels(points, size, extent), words, size) if len(words) else []
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": points[:, 0],
        "y": points[:, 1],
        "text": [plain(word) if position else "" for word, position in zip(words, positions, strict=True)],
        "textposition": [position or "top center" for position in positions],
        "textfont": {"size": 12, "color": colours},
        "marker": {"size": 6, "color": colours},
        "hovertext": [plain(word) for word in words],
        "hoverinfo": "text",
        "showlegend": False,
        **word_links(words),
    }
