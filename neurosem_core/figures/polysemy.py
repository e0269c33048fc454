"""The map of the vocabulary, and the polysemy score beside its noise floor. Both take `atlas.polysemy()`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go

from neurosem_core.figures.labels import short_label, text_size, to_pixels
from neurosem_core.figures.style import (
    COLOURS,
    DARK,
    INK,
    PAPER,
    channels,
    new_figure,
    plain,
    word_links,
)

if TYPE_CHECKING:
    from pandas import DataFrame, Series

MAP_SIZE = (700, 470)
_CANDIDATES = 250
_ABOVE = {"yshift": 9, "captureevents": True}

# The dashboard cannot repaint WebGL for a dark page, so these colours suit both.
_SCALE = ((0, "rgba(128,140,165,0.3)"), (0.4, "rgba(90,135,230,0.5)"), (0.7, "rgba(214,84,170,0.85)"), (1, "#f58a1f"))
_MID_TONES = ["rgb({},{},{})".format(*np.add(channels(c), channels(DARK[c])) // 2) for c in COLOURS]


def polysemy_map(
    scores: DataFrame, chosen: DataFrame | None = None, topic_labels: Sequence[str] = (), word: str = ""
) -> go.Figure:
    """Every word where its meaning puts it, coloured by score or, given their labels, by topic.

    Rows outside `chosen` fade, and `word` is pointed out. The first view leaves out a few far-flung words.
    """
    chosen = scores if chosen is None else chosen
    extent = np.quantile(scores[["x", "y"]].to_numpy(), [0.002, 0.998], axis=0)
    extent += np.outer([-1, 1], 0.05 * np.ptp(extent, axis=0) + 1e-6)
    top = _top(chosen if len(chosen) > _CANDIDATES else scores)
    # The highest scores are drawn last, on top.
    rising, rest = chosen[::-1], scores.drop(chosen.index)[::-1]
    if topic_labels:
        bright, faded = (_by_topic(rows) | {"size": 3.5} for rows in (rising, rest))
        names = _topic_names(chosen, topic_labels)
    else:
        bright, faded = _by_score(rising, top), _by_score(rest, top)
        bright["size"] = (2.5 + 3.5 * (rising["score"] / top).clip(0, 1)).to_numpy(np.float32)
        bar = {"title": {"text": "score"}, "thickness": 9, "len": 0.35, "y": 0, "yanchor": "bottom", "outlinewidth": 0}
        bright |= {"colorbar": bar, "showscale": True}
        first = chosen[chosen["word"] != word].head(_CANDIDATES)
        names = [_name(row.x, row.y, plain(row.word)) | _ABOVE for row in first.itertuples()]
    # The fewer the chosen words, the more the others must give way.
    faded["opacity"] = min(0.1 + 1.5 * len(chosen) / len(scores), 0.6)
    return new_figure(
        [_cloud(rest, "x", "y", faded, "other words"), _cloud(rising, "x", "y", bright, "words")],
        title=f"{len(scores):,} words, placed by meaning and coloured by {'topic' if topic_labels else 'polysemy'}",
        height=MAP_SIZE[1],
        validate=False,
        showlegend=False,
        dragmode="pan",
        annotations=_with_room([*_pointer(scores, word, scores["x"], scores["y"]), *names], extent),
        xaxis={"visible": False, "range": extent[:, 0].tolist()},
        yaxis={"visible": False, "range": extent[:, 1].tolist()},
    )


def noise_floor_figure(scores: DataFrame, word: str = "") -> go.Figure:
    """Each word's raw value against its uses, with the floor that its score is measured from."""
    floor = scores.drop_duplicates("count").sort_values("count")
    floor = floor.iloc[np.unique(np.linspace(0, len(floor) - 1, 200).astype(int))]
    line = {"x": floor["count"].to_numpy(np.float32), "y": floor["floor"].to_numpy(np.float32)}
    traces = [
        _cloud(scores, "count", "raw", _by_score(scores, _top(scores)), "words") | {"showlegend": False},
        {
            "type": "scattergl",
            "mode": "lines",
            "name": "noise floor",
            **line,
            "line": {"color": _MID_TONES[2], "width": 3},
        },
    ]
    return new_figure(
        traces,
        title="The score is a word's height above the noise floor",
        height=340,
        validate=False,
        showlegend=True,
        annotations=_pointer(scores, word, np.log10(scores["count"]), scores["raw"]),
        xaxis={"type": "log", "title": {"text": "uses in the corpus"}, "showgrid": False, "dtick": 1},
        yaxis={"title": {"text": "raw value"}, "zeroline": False},
    )


def _top(scores: DataFrame) -> float:
    return max(float(scores["score"].quantile(0.997)), 1e-6)


def _by_score(rows: DataFrame, top: float) -> dict[str, Any]:
    return {"color": rows["score"].to_numpy(np.float32), "colorscale": _SCALE, "cmin": 0, "cmax": top, "size": 2.5}


def _by_topic(rows: DataFrame) -> dict[str, Any]:
    last = len(_MID_TONES) - 1
    tones = [[i / last, tone] for i, tone in enumerate(_MID_TONES)]
    values = rows["topic"].to_numpy(np.int16) % len(tones)
    return {"color": values, "colorscale": tones, "cmin": 0, "cmax": last, "opacity": 0.6}


def _cloud(rows: DataFrame, x: str, y: str, marker: dict[str, Any], name: str) -> dict[str, Any]:
    words = rows["word"].tolist()
    # Only words that could pass for markup need a second, escaped copy for the tooltip.
    safe = plain(joined := "".join(words)) == joined
    hover = {"hovertemplate": "%{customdata}<extra></extra>"}
    return {
        "type": "scattergl",
        "mode": "markers",
        "name": name,
        "x": rows[x].to_numpy(np.float32),
        "y": rows[y].to_numpy(np.float32),
        "marker": {"opacity": 1, "line": {"width": 0}} | marker,
        **(hover if safe else {"hovertext": [plain(word) for word in words], "hoverinfo": "text"}),
        **word_links(words),
    }


def _name(x: float, y: float, text: str, kind: str = "word") -> dict[str, Any]:
    """An annotation, since the text of a trace would lie under the WebGL dots."""
    return {"x": float(x), "y": float(y), "text": text, "name": kind, "showarrow": False, "font": {"size": 12.5}}


def _pointer(scores: DataFrame, word: str, xs: Series, ys: Series) -> list[dict[str, Any]]:
    arrow = {"showarrow": True, "ax": 0, "ay": -30, "arrowcolor": INK, "arrowhead": 6, "arrowwidth": 1.5}
    look = {
        "font": {"size": 13, "weight": 700},
        "bgcolor": PAPER,
        "bordercolor": INK,
        "borderpad": 3,
        "captureevents": True,
    }
    found = scores.index[scores["word"] == word]
    return [_name(xs[row], ys[row], plain(word), "selected") | arrow | look for row in found]


def _topic_names(rows: DataFrame, labels: Sequence[str]) -> list[dict[str, Any]]:
    """Each topic's name where its words are densest, larger topics first."""
    names = []
    for topic in rows["topic"].value_counts().index:
        points = rows.loc[rows["topic"] == topic, ["x", "y"]].to_numpy()
        points = points[:: len(points) // 300 + 1]
        distances = np.sort(np.linalg.norm(points[:, None] - points, axis=2), axis=1)
        x, y = points[distances[:, len(points) // 4].argmin()]
        names.append(_name(x, y, plain(short_label(labels[topic])), "topic"))
    return names


def _with_room(names: list[dict[str, Any]], extent: np.ndarray) -> list[dict[str, Any]]:
    """Those that keep well clear of all earlier ones."""
    kept, boxes = [], np.zeros((0, 4))
    for name in names:
        centre = to_pixels(np.array([[name["x"], name["y"]]]), MAP_SIZE, extent)[0] - (0, name.get("ay", 0))
        half = text_size(name["text"], 12.5) / 2 + 6
        if not (np.abs(boxes[:, :2] - centre) < boxes[:, 2:] + half).all(axis=1).any():
            kept.append(name)
            boxes = np.vstack([boxes, [*centre, *half]])
    return kept
