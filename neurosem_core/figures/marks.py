"""The traces of one panel of a `Picture`: contours, topic vectors and global vectors."""

from typing import Any

import numpy as np

from neurosem_core.figures.style import INK, PAPER, colour, plain, symbol, tint, word_links
from neurosem_core.geometry.contours import FEWEST_POINTS, contour
from neurosem_core.studies.pictures import Picture

Trace = dict[str, Any]


def positions(picture: Picture, aligned: bool) -> np.ndarray:
    names = ("x", "y") if aligned else ("raw_x", "raw_y")
    return np.column_stack([picture.points[name] for name in names])


def landmark_positions(picture: Picture) -> np.ndarray:
    return np.column_stack([picture.landmarks["x"], picture.landmarks["y"]])


def extent(picture: Picture) -> np.ndarray:
    """[[x0, y0], [x1, y1]] around every mark, raw and aligned."""
    marks = np.vstack([positions(picture, False), positions(picture, True), landmark_positions(picture)])
    pad = np.ptp(marks, axis=0) * (0.13, 0.12) + 1e-3
    return np.array([marks.min(axis=0) - pad, marks.max(axis=0) + pad])


def scatter(points: np.ndarray, **more: Any) -> Trace:
    x, y = points.round(4).T.tolist()
    return {"type": "scatter", "x": x, "y": y, "showlegend": False, "hoverinfo": "skip", **more}


def contour_traces(picture: Picture, aligned: bool) -> list[Trace]:
    """One and two standard deviations of each outline that has enough points."""
    points, series = positions(picture, aligned), picture.points["series"].to_numpy()
    outlines = picture.points["outline"].to_numpy()
    least_width = 0.012 * np.ptp(extent(picture), axis=0).min()
    traces = []
    for index, outline in np.unique(np.column_stack([series, outlines]), axis=0).tolist():
        if len(own := points[(series == index) & (outlines == outline)]) >= FEWEST_POINTS:
            traces += [
                scatter(
                    contour(own, sigmas, least_width),
                    mode="lines",
                    fill="toself",
                    fillcolor=tint(colour(index), opacity),
                    # An outline moves smoothly only if it keeps all its corners.
                    line={"width": 1, "color": tint(colour(index), 4 * opacity), "simplify": False},
                    legendgroup=str(index),
                )
                for sigmas, opacity in ((2, 0.06), (1, 0.1))
            ]
    return traces


def path_traces(picture: Picture, aligned: bool) -> list[Trace]:
    """For labels with an order, each word's way from the first to the last."""
    points, table = positions(picture, aligned), picture.points
    traces = []
    for star in picture.landmarks[picture.landmarks["target"]].itertuples():
        way = points[table[table["word"] == star.word].sort_values("topic").index]
        paint = INK if star.series < 0 else colour(star.series)
        arrows = {"symbol": "arrow", "angleref": "previous", "size": 10, "standoff": 7, "color": paint}
        traces.append(
            scatter(way, mode="lines+markers", line={"width": 1.2, "color": paint}, marker=arrows, name="path")
        )
    return traces


def topic_traces(picture: Picture, aligned: bool) -> list[Trace]:
    """A trace for each series. A mark's area grows with the word's uses there; `customdata` is [word, topic]."""
    table, points = picture.points, positions(picture, aligned)
    counts, series = table["count"].to_numpy(), table["series"].to_numpy()
    words, topics = table["word"].tolist(), table["topic"].tolist()
    sizes = (6 + 8 * np.sqrt(counts / counts.max()) if counts.any() else np.full(len(counts), 9)).round(1)
    hovers = [
        f"<b>{plain(word)}</b> in {plain(label)}<br>{f'{count:,} uses, ' if count else ''}"
        f"cosine {cosine:.2f} to its global vector"
        for word, label, count, cosine in zip(
            words, table["label"], counts, table["cosine" if aligned else "raw_cosine"], strict=True
        )
    ]
    traces = []
    for index, name in picture.series.items():
        rows = np.flatnonzero(series == index)
        marker = {"color": colour(index), "symbol": symbol(index), "opacity": 0.9, "line": {"width": 1, "color": PAPER}}
        traces.append(
            scatter(
                points[rows],
                mode="markers",
                name=plain(name),
                legendgroup=str(index),
                marker=marker | {"size": sizes[rows].tolist()},
                unselected={"marker": {"opacity": 0.9}},
                hovertext=[hovers[row] for row in rows],
                hoverinfo="text",
                customdata=[[words[row], topics[row]] for row in rows],
            )
        )
    return traces


def landmark_trace(picture: Picture) -> Trace:
    """Global vectors: a star for each word of the picture, and a ring that links to each neighbour."""
    table = picture.landmarks
    words, targets = table["word"].tolist(), table["target"].tolist()
    colours = [INK if index < 0 else colour(index) for index in table["series"]]
    return scatter(
        landmark_positions(picture),
        mode="markers",
        marker={
            "symbol": ["star" if target else "circle-open" for target in targets],
            "size": [15 if target else 5 for target in targets],
            "color": colours,
            "opacity": 1,
            "line": {"width": 1, "color": INK},
        },
        unselected={"marker": {"opacity": 1}},
        hovertext=[f"<b>{plain(word)}</b>: its global vector" for word in words],
        hoverinfo="text",
        **word_links(["" if target else word for word, target in zip(words, targets, strict=True)]),
    )
