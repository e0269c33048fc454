"""Words as points: an update, an analogy, clouds of contexts, two runs, and two agents."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.labels import MARK_PX
from neurosem_core.figures.lessons.bars import bars_panel
from neurosem_core.figures.lessons.curves import shares_panel
from neurosem_core.figures.lessons.panels import WIDTH, Canvas, arrow, segments, side_by_side
from neurosem_core.figures.marks import scatter
from neurosem_core.figures.style import FAINT, INK, MUTED, colour, plain, symbol, tint
from neurosem_core.geometry.contours import contour
from neurosem_core.geometry.projection import project
from neurosem_core.lessons.agents import Meeting
from neurosem_core.lessons.analogies import Analogy
from neurosem_core.lessons.updates import Trace

_CLOUD_DOTS, _CLOUD_LABELS = 150, 18
_TRAIL = 400


def update_figure(words: Sequence[str], trace: Trace, update: int) -> go.Figure:
    """The word vectors after an update, with their recent paths, beside what the update changed."""
    canvas = Canvas.around(trace.inputs[::50].reshape(-1, 2), 0.6 * WIDTH)
    given = set(trace.given[update])
    paths = trace.inputs[max(update + 1 - _TRAIL, 0) : update + 2][::-10]
    trails = segments(paths[:-1].reshape(-1, 2), paths[1:].reshape(-1, 2), tint(FAINT, 0.6))
    order = sorted(range(len(words)), key=lambda word: word not in given)
    colours = [colour(1) if word in given else INK for word in order]
    marks = canvas.words(trace.inputs[update + 1, order], [words[word] for word in order], colours)
    names = [
        f"{words[word]} ({'drawn at random' if at else 'was there'})" for at, word in enumerate(trace.asked[update])
    ]
    before, after = trace.beliefs(update, False), trace.beliefs(update, True)
    changes = [f"{old:.1%} → {new:.1%}" for old, new in zip(before, after, strict=True)]
    bars = bars_panel(pd.Series(after, names), "Belief that the word was there", names[:1], changes, 1.25, 0.4 * WIDTH)
    return side_by_side([canvas.panel([trails, marks], "Word vectors"), bars])


def analogy_figure(analogy: Analogy, exclude_given: bool) -> go.Figure:
    """The parallelogram, with the shadows of the candidates, beside their ranking."""
    a, b, c, target = corners = analogy.corners
    answers = analogy.answers(exclude_given).head(8)
    others = answers[~answers["given"]].head(5)
    shadows, winner = others[["x", "y"]].to_numpy(), answers["word"].iloc[0]
    canvas = Canvas.around(np.vstack([corners, shadows]), 0.66 * WIDTH)
    names = [*analogy.given, *others["word"]]
    colours = [colour(1) if name == winner else INK if name in analogy.given else MUTED for name in names]
    marks = canvas.words(np.vstack([corners[:3], shadows]), names, colours, links=True)
    # The given words stand outside the corners, clear of the arrows.
    marks["text"][:3] = [f"<b>{plain(word)}</b>" for word in analogy.given]
    marks["textposition"][:3] = ["bottom left", "bottom right", "top left"]
    traces = [
        scatter(
            corners[[0, 1, 3, 2, 0]],
            mode="lines",
            fill="toself",
            fillcolor=tint(colour(0), 0.07),
            line={"color": FAINT, "dash": "dot", "width": 1},
        ),
        segments(target[None], answers[["x", "y"]].to_numpy()[:1], colour(1), dash="dash"),
        scatter(target[None], mode="markers", marker={"symbol": "star", "size": 16, "color": colour(0)}),
        marks,
    ]
    title = "{1} − {0} + {2} = ★".format(*analogy.given)
    bars = bars_panel(answers.set_index("word")["cosine"], "Cosine to ★", [winner], longest=1, width=0.34 * WIDTH)
    return side_by_side([canvas.panel(traces, title, [arrow(a, b, colour(0)), arrow(c, target, colour(0))]), bars])


def clouds_figure(clouds: pd.DataFrame) -> go.Figure:
    """Each word's commonest contexts, and the Gaussian of all of them at one and two standard deviations."""
    traces, outlines = [], []
    for index, (word, own) in enumerate(clouds.groupby("word", sort=False)):
        points = own[["x", "y"]].to_numpy()
        uses = np.repeat(points, own["count"], axis=0)
        for sigmas in (2, 1):
            outlines.append(contour(uses, sigmas))
            line = {"color": tint(colour(index), 0.6), "width": 1.5}
            traces.append(
                scatter(outlines[-1], mode="lines", fill="toself", fillcolor=tint(colour(index), 0.08), line=line)
            )
        marker = {"size": 4, "color": tint(colour(index), 0.45), "symbol": symbol(index)}
        hover = [
            f"{plain(row.context)}: {row.count:,} times near {plain(word)}"
            for row in own.head(_CLOUD_DOTS).itertuples()
        ]
        traces.append(scatter(points[:_CLOUD_DOTS], mode="markers", marker=marker, hovertext=hover, hoverinfo="text"))
    named = clouds.assign(series=pd.factorize(clouds["word"])[0], place=clouds.groupby("word").cumcount())
    named = named[named["place"] < _CLOUD_LABELS].sort_values("place").drop_duplicates("context")
    points = named[["x", "y"]].to_numpy()
    canvas = Canvas.around(np.vstack([points, *outlines]), WIDTH, stretch=2.5)
    colours, symbols = ([style(series) for series in named["series"]] for style in (colour, symbol))
    labels = canvas.words(points, named["context"].tolist(), colours, links=True, symbol=symbols, size=6)
    key = " &nbsp; ".join(
        f'<span style="color:{colour(index)}"><b>{plain(word)}</b></span>'
        for index, word in enumerate(clouds["word"].unique())
    )
    corner = {"x": canvas.extent[0, 0], "y": canvas.extent[1, 1], "xanchor": "left", "yanchor": "top", "borderpad": 8}
    return side_by_side(
        [canvas.panel([*traces, labels], notes=[{"text": key, "showarrow": False, "font": {"size": 20}} | corner])]
    )


def runs_figure(words: Sequence[str], first: np.ndarray, second: np.ndarray) -> go.Figure:
    """Two runs, each in its own panel, on the same axes."""
    canvas = _centred(first, second, WIDTH / 2)
    origin = scatter(np.zeros((1, 2)), mode="markers", marker={"symbol": "cross-thin-open", "size": 14, "color": FAINT})
    return side_by_side(
        [
            canvas.panel([origin, canvas.words(points, words, colour(index), symbol=symbol(index))], f"Run {name}")
            for index, (name, points) in enumerate(zip("AB", (first, second), strict=True))
        ]
    )


def overlay_figure(words: Sequence[str], first: np.ndarray, second: np.ndarray, n_anchors: int) -> go.Figure:
    """One run over the other. The first `n_anchors` words are anchors, joined by solid lines.

    A pair that has met is labelled once.
    """
    canvas = _centred(first, second, WIDTH)
    anchor = np.arange(2 * len(words)) % len(words) < n_anchors
    run = np.repeat([0, 1], len(words))
    colours = [colour(own) for own in run]
    shapes = [symbol(own) + ("" if held else "-open") for own, held in zip(run, anchor, strict=True)]
    met = np.linalg.norm(first - second, axis=1) < MARK_PX * np.ptp(canvas.extent[:, 0]) / WIDTH
    traces = [
        segments(first[n_anchors:], second[n_anchors:], tint(FAINT, 0.45), dash="dot"),
        segments(first[:n_anchors], second[:n_anchors], MUTED, width=1.6),
        canvas.words(
            np.vstack([first, second]),
            [*words, *("" if once else word for word, once in zip(words, met, strict=True))],
            colours,
            symbol=shapes,
            size=[13 - 5 * own for own in run.tolist()],
            line={"width": 1.5, "color": colours},
        ),
    ]
    return side_by_side([canvas.panel(traces)])


def agents_figure(meeting: Meeting, game: int) -> go.Figure:
    """A t-SNE of each agent's space, marked by its names for the things, beside their agreement so far."""
    panels = []
    for agent, view, own in zip("AB", meeting.views, meeting.names[game].tolist(), strict=True):
        points = project(view, "t-SNE")
        points /= np.ptp(points, axis=0) * (1.5, 1)
        canvas = Canvas.around(points, 0.35 * WIDTH)
        marks = canvas.words(
            points, meeting.things, [colour(name) for name in own], symbol=[symbol(name) for name in own]
        )
        panels.append(canvas.panel([marks], f"Agent {agent}"))
    styles = dict(zip(meeting.curves, [(INK, "solid"), (MUTED, "dash"), (FAINT, "dot")], strict=True))
    panels.append(shares_panel(meeting.curves, styles, game, "Same name", 0.3 * WIDTH))
    return side_by_side(panels, gap=0.015).update_layout(yaxis3={"side": "right"})


def _centred(first: np.ndarray, second: np.ndarray, width: float) -> Canvas:
    """Room for both runs at any angle, so that nothing but the turned points moves."""
    radius = np.linalg.norm(np.vstack([first, second]), axis=1).max()
    return Canvas.around(radius * np.array([[-1, -1], [1, 1]]), width)
