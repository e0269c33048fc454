"""The map of the topics, one topic's top words, and the words that differ between two."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.labels import short_label, text_size, to_pixels
from neurosem_core.figures.style import (
    ACCENT,
    FAINT,
    INK,
    MUTED,
    PAPER,
    colour,
    new_figure,
    plain,
    symbol,
    tint,
    word_links,
)

_FONT_PX = 11.5
_LARGEST_MARK_PX = 24
_LINE_CHARS = 68
_ALIGNED = ((0.0, tint("#3b7be0", 0.3)), (1.0, tint("#3b7be0", 1)))


def topic_map_figure(
    topics: pd.DataFrame, selected: int | None = None, size: tuple[int, int] = (700, 500)
) -> go.Figure:
    """A `topic_map` table on about `size` pixels. Area is size, and depth of colour is how well a topic aligned.

    Marks give way to each other's names. `customdata` is the topic's number.
    """
    names = [short_label(label) for label in topics["label"]]
    weights = (topics["tokens"] if topics["tokens"].any() else topics["words"]).to_numpy()
    marks = np.maximum(_LARGEST_MARK_PX * np.sqrt(weights / weights.max()), 7)
    boxes = np.array([text_size(name, _FONT_PX) for name in names]) + np.outer(marks + 2, (0, 1))
    room = np.array([size[0], max(size[1], 1.6 * boxes.prod(axis=1).sum() / size[0])])
    filled = min(1, 0.5 + len(names) / 40)  # A few topics would otherwise sit in the corners.
    pixels = filled * to_pixels(topics[["x", "y"]].to_numpy(), tuple(room)) + (1 - filled) * room / 2
    centres = _spread(pixels, boxes / 2, room)
    x, y = (centres + np.array([0, 0.6 * _FONT_PX])).round(1).T.tolist()
    chosen = (topics["topic"] == selected).tolist()
    hovers = [
        f"<b>{plain(row.label)}</b><br>{f'{row.tokens:,} words of text, ' if row.tokens else ''}{row.words:,} vectors"
        f"<br>held-out cosine {row.aligned_cosine:.2f}"
        for row in topics.itertuples()
    ]
    bar = {"orientation": "h", "thickness": 7, "len": 0.22, "x": 1, "xanchor": "right", "y": -0.02, "yanchor": "top"}
    bar |= {"outlinewidth": 0, "nticks": 3, "ypad": 0, "tickfont": {"color": MUTED, "size": 11}}
    caption = {
        "xref": "paper",
        "x": 0.77,
        "xanchor": "right",
        "yref": "paper",
        "y": -0.02,
        "yanchor": "top",
        "yshift": 5,
    }
    trace = {
        "type": "scatter",
        "mode": "markers+text",
        "x": x,
        "y": y,
        "text": [f"<b>{plain(name)}</b>" if own else plain(name) for name, own in zip(names, chosen, strict=True)],
        "textposition": "bottom center",
        "textfont": {"size": _FONT_PX, "color": [colour(1) if own else INK for own in chosen]},
        "cliponaxis": False,
        "marker": {
            "size": marks.round(1).tolist(),
            "color": topics["aligned_cosine"].astype(float).round(3).tolist(),
            "colorscale": _ALIGNED,
            "colorbar": bar,
            "opacity": 1,
            "line": {
                "width": [3 if own else 1 for own in chosen],
                "color": [colour(1) if own else PAPER for own in chosen],
            },
        },
        "unselected": {"marker": {"opacity": 1}, "textfont": {"color": INK}},
        "hovertext": hovers,
        "hoverinfo": "text",
        "customdata": topics["topic"].tolist(),
    }
    return new_figure(
        [trace],
        title="The topics, with alike ones near each other",
        height=int(room[1]) + 46,
        validate=False,
        margin={"l": 0, "r": 0, "t": 4, "b": 42, "autoexpand": False},
        annotations=[
            caption | {"text": "held-out cosine once aligned", "showarrow": False, "font": {"color": MUTED, "size": 12}}
        ],
        xaxis={"visible": False, "range": [0, float(room[0])], "fixedrange": True},
        yaxis={"visible": False, "range": [0, float(room[1])], "fixedrange": True},
    )


def top_words_figure(words: pd.DataFrame, label: str = "") -> go.Figure:
    """A `top_words` table as bars: each word's uses in the topic, over its uses in the whole corpus."""
    names = [plain(word) for word in words["word"]]
    bars = {"type": "bar", "orientation": "h", "y": names, **word_links(words["word"].tolist())}
    traces = [
        bars
        | {
            "x": words[column].tolist(),
            "name": name,
            "marker": {"color": paint},
            "hovertemplate": f"%{{x:,}} {name}<extra></extra>",
        }
        for column, name, paint in (
            ("count", "uses in the corpus", tint(FAINT, 0.35)),
            ("uses", "uses in the topic", ACCENT),
        )
    ]
    return new_figure(
        traces,
        title=f"The top words of {label}" if label else "Top words",
        height=56 + 19 * len(words),
        validate=False,
        barmode="overlay",
        bargap=0.3,
        legend={"traceorder": "reversed", "yref": "container", "y": 0, "yanchor": "bottom"},
        xaxis={"fixedrange": True},
        yaxis={
            "type": "category",
            "autorange": "reversed",
            "fixedrange": True,
            "dtick": 1,
            "ticklabelstandoff": 6,
            "tickfont": {"color": INK, "size": 13},
        },
    )


def differences_figure(words: pd.DataFrame, first: str, second: str) -> go.Figure:
    """A `differences` table: each word's cosine beside the expected one, and its neighbours in the two named topics."""
    rows, cosines, expected = list(range(len(words))), words["cosine"].tolist(), words["expected"].tolist()
    gaps = {
        "type": "scatter",
        "mode": "lines",
        "x": [x for pair in zip(cosines, expected, strict=True) for x in (*pair, None)],
        "y": [row for row in rows for _ in range(3)],
        "line": {"color": FAINT, "width": 2},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    ends = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": x,
            "y": rows,
            "name": name,
            "marker": {"size": 10, "color": fill, "line": {"width": 1.5, "color": INK}},
            "hovertemplate": f"%{{x:.2f}} {name}<extra></extra>",
            **word_links(words["word"].tolist()),
        }
        for x, name, fill in ((cosines, "measured", INK), (expected, "expected at its frequency", PAPER))
    ]
    lists = [
        {
            "type": "scatter",
            "mode": "markers+text",
            "xaxis": "x2",
            "x": [0] * len(rows),
            "y": [row + 0.42 * index - 0.21 for row in rows],
            "name": plain(f"neighbours in {label}"),
            "text": [plain(" " + _listed(near)) for near in words[column]],
            "textposition": "middle right",
            "textfont": {"size": 13, "color": colour(index)},
            "marker": {"size": 7, "color": colour(index), "symbol": symbol(index)},
            "hoverinfo": "skip",
            "showlegend": False,
        }
        for index, (column, label) in enumerate((("in_first", first), ("in_second", second)))
    ]
    # Over the lists that they name, where a legend would wrap or be cut.
    place = {"xref": "x2", "x": 0, "xanchor": "left", "xshift": -6, "yref": "paper", "y": 1, "yanchor": "bottom"}
    heads = [
        place
        | {
            "text": f"{mark} <b>{plain(f'neighbours in {label}')}</b>",
            "yshift": 21 - 17 * index,
            "font": {"size": 13, "color": colour(index)},
            "showarrow": False,
        }
        for index, (mark, label) in enumerate((("●", first), ("■", second)))
    ]
    return new_figure(
        [gaps, *ends, *lists],
        title=f"Words that differ most between {first} and {second}",
        height=100 + 42 * len(rows),
        validate=False,
        margin={"l": 20 + max((text_size(word, 14)[0] for word in words["word"]), default=0), "r": 8, "t": 52, "b": 8},
        annotations=heads,
        legend={"orientation": "v", "y": 1, "yanchor": "bottom"},
        xaxis={"domain": [0, 0.33], "title": {"text": "cosine between the word's two vectors"}, "fixedrange": True},
        xaxis2={"domain": [0.35, 1], "range": [-0.02, 1], "visible": False, "fixedrange": True},
        yaxis={
            "range": [len(rows) - 0.5, -0.5],
            "tickvals": rows,
            "ticktext": [plain(word) for word in words["word"]],
            "tickfont": {"color": INK, "size": 14, "weight": 600},
            "ticklabelstandoff": 6,
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
    )


def _listed(words: list[str]) -> str:
    """As many of the words as fit on a line."""
    lines = [", ".join(words[:n]) for n in range(len(words), 0, -1)]
    return next((line for line in lines if len(line) <= _LINE_CHARS), "".join(words[:1]))


def _spread(centres: np.ndarray, halves: np.ndarray, room: np.ndarray) -> np.ndarray:
    """Push overlapping boxes apart, each pair along its shorter way out, and keep them all within `room`."""
    centres = centres + np.random.default_rng(0).normal(0, 0.1, centres.shape)  # Coincident boxes need a direction.
    reach = halves[:, None] + halves
    for _ in range(400):
        centres = np.clip(centres, halves, np.maximum(room - halves, halves))
        gaps = centres[:, None] - centres
        depth = reach - np.abs(gaps)
        touching = (depth > 0).all(axis=2) & ~np.eye(len(centres), dtype=bool)
        if not touching.any():
            break
        way = depth == depth.min(axis=2, keepdims=True)
        centres = centres + (0.5 * (depth + 1) * np.sign(gaps) * np.where(way, 1, 0.04)).sum(
            axis=1, where=touching[..., None]
        )
    return centres
