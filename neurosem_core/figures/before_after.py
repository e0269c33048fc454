"""Topic vectors before and after alignment: side by side, or moving from one to the other."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from neurosem_core.figures import marks
from neurosem_core.figures.labels import free_box, mark_boxes, place_labels, short_label, text_size, to_pixels
from neurosem_core.figures.marks import Trace
from neurosem_core.figures.style import AUTOPLAY, GRID, INK, MUTED, PANEL, colour, new_figure, plain
from neurosem_core.studies.pictures import Picture

Size = tuple[float, float]
_MARGIN = {"l": 1, "r": 1, "t": 26, "b": 1}
_NAME_PX = 14
_MOST_TOPIC_LABELS = 12


def before_after_figure(
    picture: Picture, size: Size = (960, 400), selected: tuple[str, int] | None = None
) -> go.Figure:
    """Two panels on the same axes. Labels are placed for `size` in pixels. `selected` rings a word's topic vector."""
    panel = (0.49 * size[0], size[1] - _MARGIN["t"])
    traces: list[Trace] = []
    notes: list[dict[str, Any]] = []
    layout: dict[str, Any] = {}
    for aligned, suffix, domain in ((False, "", (0, 0.492)), (True, "2", (0.508, 1))):
        names, labels = _labels(picture, aligned, panel)
        own = [*_marks(picture, aligned), labels, *_ring(picture, aligned, selected)]
        traces += [trace | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"} for trace in own]
        notes += [name | {"xref": f"x{suffix}", "yref": f"y{suffix}"} for name in names]
        notes.append(_caption(picture, aligned, domain[0]))
        x, y = _axes(picture)
        layout[f"xaxis{suffix}"] = x | {"domain": domain, "anchor": f"y{suffix}", "matches": "x" if aligned else None}
        layout[f"yaxis{suffix}"] = y | {"anchor": f"x{suffix}", "matches": "y" if aligned else None}
    return _figure(picture, traces, size, annotations=notes, **layout)


def movement_figure(picture: Picture, size: Size = (960, 400)) -> go.Figure:
    """One panel, with buttons that move the topic vectors between their raw and aligned places."""
    names, labels = _labels(picture, None, (size[0], size[1] - _MARGIN["t"]))
    # Frames that redraw nothing are the ones that Plotly moves smoothly.
    timing = {"frame": {"duration": 1800, "redraw": False}, "transition": {"duration": 1800}, "mode": "immediate"}
    buttons = [
        {"label": label, "method": "animate", "args": [[frame], timing]}
        for label, frame in (("▶ Align", "aligned"), ("◀ Back to raw", "raw"))
    ]
    menu = {"type": "buttons", "direction": "right", "buttons": buttons, "showactive": False, "bgcolor": PANEL}
    menu |= {"bordercolor": GRID, "x": 0.008, "xanchor": "left", "y": 0.98, "yanchor": "top"}
    x, y = _axes(picture)
    figure = _figure(
        picture,
        [*_marks(picture, False), labels],
        size,
        xaxis=x,
        yaxis=y,
        annotations=names,
        updatemenus=[menu],
        meta=AUTOPLAY,
    )
    figure.frames = [
        {"name": name, "data": [{"x": trace["x"], "y": trace["y"]} for trace in _marks(picture, aligned)]}
        for name, aligned in (("raw", False), ("aligned", True))
    ]
    return figure


def _figure(picture: Picture, traces: list[Trace], size: Size, **layout: Any) -> go.Figure:
    words = picture.landmarks["word"][picture.landmarks["target"]].tolist()
    subject = f"“{words[0]}”" if len(words) == 1 else f"{len(words)} words"
    title = f"{subject} in each topic, before and after alignment"
    return new_figure(
        traces, title=title, height=int(size[1]), validate=False, margin=_MARGIN, showlegend=False, **layout
    )


def _marks(picture: Picture, aligned: bool) -> list[Trace]:
    paths = marks.path_traces(picture, aligned) if picture.ordered else []
    contours = marks.contour_traces(picture, aligned)
    return [*contours, *paths, *marks.topic_traces(picture, aligned), marks.landmark_trace(picture)]


def _axes(picture: Picture) -> list[dict[str, Any]]:
    """A frame with no ticks: the coordinates of a projection mean nothing."""
    frame = {"showgrid": False, "zeroline": False, "showticklabels": False, "showline": True, "mirror": True}
    return [frame | {"range": limits, "automargin": False} for limits in marks.extent(picture).T.tolist()]


def _caption(picture: Picture, aligned: bool, x: float) -> dict[str, Any]:
    cosine = round(float(picture.points["cosine" if aligned else "raw_cosine"].mean()), 2) + 0.0
    text = (
        f'<b>{"After" if aligned else "Before"}</b>  <span style="color:{MUTED}">mean cosine to ★ {cosine:.2f}</span>'
    )
    place = {"xref": "paper", "yref": "paper", "x": x, "y": 1, "xanchor": "left", "yanchor": "bottom"}
    return {"text": text, "showarrow": False, **place}


def _ring(picture: Picture, aligned: bool, selected: tuple[str, int] | None) -> list[Trace]:
    if selected is None:
        return []
    chosen = (picture.points["word"] == selected[0]) & (picture.points["topic"] == selected[1])
    marker = {"symbol": "circle-open", "size": 22, "color": INK, "line": {"width": 2}}
    place = marks.positions(picture, aligned)[chosen.to_numpy()]
    return [marks.scatter(place, mode="markers", marker=marker, unselected={"marker": {"opacity": 1}})]


def _labels(picture: Picture, aligned: bool | None, size: Size) -> tuple[list[dict[str, Any]], Trace]:
    """Annotations that name the meanings, and a trace of the other labels. With None, only those that never move."""
    extent, landmarks = marks.extent(picture), picture.landmarks
    fixed = marks.landmark_positions(picture)
    moving = marks.positions(picture, aligned is not False)
    stars = landmarks["target"].to_numpy()
    taken = mark_boxes(to_pixels(np.vstack([fixed, moving]), size, extent))
    taken[np.flatnonzero(stars), 2:] = 10

    # Stars are named first, and anywhere near; so are meanings, once alignment has put them in their place.
    wanted = [(row.word, row.series, (row.x, row.y)) for row in landmarks[stars].itertuples()]
    by_meaning = wanted[0][1] < 0
    if by_meaning and aligned is not None and len(picture.series) > 1:
        for index, name in picture.series.items():
            own = fixed[landmarks["series"].to_numpy() == index]
            if aligned and not len(own):
                own = moving[picture.points["series"].to_numpy() == index]
            if len(own):
                wanted.append((name, index, own.mean(axis=0)))
    names = []
    for number, (text, index, near) in enumerate(wanted):
        anchor = to_pixels(np.array(near), size, extent)
        box = free_box(anchor, text_size(text, _NAME_PX) / 2 + 2, size, taken)
        taken = np.vstack([taken, box])
        # On a screen of another width, a star's name stays beside it, and a meaning's name stays inside the panel.
        place: dict[str, Any] = dict(zip(("x", "y", "xshift", "yshift"), [*near, *(box[:2] - anchor)], strict=True))
        if number >= stars.sum():
            side = round(2 * box[0] / size[0]) - 1
            edge = np.clip(box[0] + side * box[2], 2, size[0] - 2)  # Plotly drops a name that is a hair outside.
            x = extent[0, 0] + edge / size[0] * np.ptp(extent[:, 0])
            place |= {"x": x, "xshift": 0, "xanchor": ("left", "center", "right")[side + 1]}
        font = {"size": _NAME_PX, "weight": 700, "color": INK if index < 0 else colour(index)}
        names.append({"text": plain(text), "showarrow": False, "font": font, **place})

    entries = [(row.word, (row.x, row.y), row.series) for row in landmarks[~stars].itertuples()]
    if aligned and (stars.sum() == 1 or picture.ordered):
        table = picture.points
        busiest = (
            table.sort_values("count", ascending=False, kind="stable")
            .groupby("series")
            .head(_MOST_TOPIC_LABELS // min(len(picture.series), 3))
        )
        rows = table.index if picture.ordered else busiest.index[:_MOST_TOPIC_LABELS]
        entries = [(short_label(table["label"][row]), moving[row], -1) for row in rows] + entries
    points = np.array([point for _, point, _ in entries]).reshape(-1, 2)
    sides = place_labels(to_pixels(points, size, extent), [text for text, _, _ in entries], size, taken=taken)
    placed = [(entry, side) for entry, side in zip(entries, sides, strict=True) if side]
    return names, marks.scatter(
        points[np.array([side is not None for side in sides], bool)],
        mode="markers+text",
        marker={"size": 10, "opacity": 0},
        text=[plain(text) for (text, _, _), _ in placed],
        textposition=[side for _, side in placed],
        textfont={
            "size": 12,
            "color": [INK if index < 0 else colour(index) for (_, _, index), _ in placed],
            "style": ["normal" if index < 0 else "italic" for (_, _, index), _ in placed],
        },
    )
