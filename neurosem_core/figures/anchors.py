"""The anchors lab: the ranking against frequency, one word's similarities, and strategies and maps side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from neurosem_core.alignment.quality import evenly
from neurosem_core.alignment.recipe import MAPS, STRATEGIES
from neurosem_core.figures.labels import labelled_words, short_label
from neurosem_core.figures.style import FAINT, INK, MUTED, PAPER, colour, new_figure, plain, symbol, tint, word_links
from neurosem_core.studies.anchor_comparison import ALL, MEASURES
from neurosem_core.studies.anchor_profile import Profile
from neurosem_core.studies.anchor_ranking import Trend

Trace = dict[str, Any]

_MOST_POINTS = 1800
_DASHES = ("solid", "dash", "dot")
# Random draws are the grey band behind the others.
_SERIES = {name: index for index, name in enumerate(name for name in STRATEGIES if name not in ("all", "random"))}


def score_figure(ranking: pd.DataFrame, trend: Trend, marked: Sequence[str] = (), height: int = 430) -> go.Figure:
    """Score against frequency for a sample of a `rank_anchors` table, with its quartiles and some `marked` words."""
    ranking = ranking.dropna(subset="score")
    column = trend.column
    measure = "uses" if column == "count" else "place in the files, commonest first"
    by_count = ranking.sort_values(column, ascending=column == "count", kind="stable")
    # Evenly by rank there would be almost no common words, so the ranks are squeezed toward them.
    places = np.unique(((1 - np.linspace(0, 1, _MOST_POINTS) ** 2.5) * (len(by_count) - 1)).astype(int))
    sample = by_count.iloc[places]
    senses = sample["senses"].to_numpy(float, na_value=0)
    groups = [
        ("not examined" if senses.any() else "words", senses == 0, FAINT, "circle"),
        ("one sense", senses == 1, colour(0), symbol(0)),
        ("several senses", senses > 1, colour(1), symbol(2)),
    ]
    traces: list[Trace] = [
        {
            **_xy(sample[column][own], sample["score"][own]),
            "mode": "markers",
            "name": name,
            "marker": {"color": paint, "symbol": shape, "size": 4.5, "opacity": 0.5},
            "hovertext": [plain(word) for word in sample["word"][own]],
            "hovertemplate": f"<b>%{{hovertext}}</b><br>score %{{y:.3f}}<br>{measure}: %{{x:,}}<extra></extra>",
            **word_links(sample["word"][own].tolist()),
        }
        for name, own, paint, shape in groups
        if own.any()
    ]
    bins = trend.bins
    traces += [
        _band(bins[column], bins["low"], bins["high"], tint(FAINT, 0.25)),
        {
            **_xy(bins[column], bins["median"]),
            "mode": "lines",
            "name": "median",
            "line": {"color": INK, "width": 2},
            "hoverinfo": "skip",
        },
    ]
    extent = np.array(
        [[np.log10(ranking[column].clip(lower=1).agg(end)), ranking["score"].agg(end)] for end in ("min", "max")]
    )
    extent += np.outer([-0.04, 0.04], np.ptp(extent, axis=0) + 1e-3)
    if len(named := ranking[ranking["word"].isin(marked)]):
        points = np.column_stack([np.log10(named[column]), named["score"]])
        trace = labelled_words(points, named["word"].tolist(), (520, height - 70), extent=extent)
        marker = {"size": 9, "color": INK, "line": {"width": 1.5, "color": PAPER}}
        font = {"size": 13, "color": INK, "weight": 600}
        traces.append(trace | {"x": named[column].tolist(), "marker": marker, "textfont": font})
    return new_figure(
        traces,
        title="Anchor score against frequency",
        height=height,
        validate=False,
        legend={"itemsizing": "constant"},
        xaxis={"type": "log", "title": {"text": measure}, "dtick": 1, "range": extent[:, 0].tolist()},
        yaxis={"title": {"text": "anchor score (lower is steadier)"}, "range": extent[:, 1].tolist()},
    )


def profile_figure(profile: Profile, height: int = 300) -> go.Figure:
    """The word's distribution of cosines in the global space and in its topics, overlaid as in Figure 5.3."""
    grid, densities = profile.densities()
    traces = [
        {
            **_xy(grid, density),
            "mode": "lines",
            "name": plain(short_label(name)),
            "line": {
                "color": colour(index - 1) if index else MUTED,
                "width": 2.2 if index else 1.2,
                "dash": "dash" if index == 2 else "solid",
            },
            "fill": "none" if index else "tozeroy",
            "fillcolor": tint(FAINT, 0.25),
            "hoverinfo": "skip",
        }
        for index, (name, density) in enumerate(zip(profile.names, densities, strict=True))
    ]
    low, high = np.quantile(profile.cosines, [0.0005, 0.9995]).tolist()
    return new_figure(
        traces,
        title=f"Similarities to “{profile.word}”",
        height=height,
        validate=False,
        xaxis={"title": {"text": "cosine to another word"}, "range": [low - 0.05, high + 0.1], "showgrid": False},
        yaxis={"title": {"text": "density"}, "showticklabels": False, "showgrid": False, "rangemode": "tozero"},
    )


def movement_figure(profile: Profile, which: int = 0, height: int = 300) -> go.Figure:
    """Each other word's cosine in one of the profile's topics against its global one, naming those that moved most."""
    overall, own = profile.cosines[0], profile.cosines[1 + which]
    moved = profile.moved(6)
    moved = moved[moved["topic"] == profile.topics[which]].drop_duplicates("word")
    ends = [float(profile.cosines.min()) - 0.08, float(profile.cosines.max()) + 0.08]
    rows = evenly(len(own), _MOST_POINTS // 2)
    cloud = {"mode": "markers", "marker": {"color": colour(which), "size": 3, "opacity": 0.3}, "hoverinfo": "skip"}
    points, extent = moved[["global_cosine", "topic_cosine"]].to_numpy(), np.array([ends, ends]).T
    traces = [
        {**_xy(ends, ends), "mode": "lines", "line": {"color": FAINT, "width": 1}, "hoverinfo": "skip"},
        {**_xy(overall[rows], own[rows]), **cloud},
        labelled_words(points, moved["word"].tolist(), (340, height - 55), extent=extent),
    ]
    axis = {"range": ends, "showgrid": False, "zeroline": False, "showline": True}
    return new_figure(
        traces,
        title=f"In {profile.names[1 + which]}",
        height=height,
        validate=False,
        showlegend=False,
        xaxis=axis | {"title": {"text": "cosine in the global space"}},
        yaxis=axis | {"title": {"text": "cosine in the topic"}},
    )


def curves_figure(curves: pd.DataFrame, n_dims: int, measure: str = "cosine", height: int = 420) -> go.Figure:
    """Held-out quality against the number of anchors, from `strategy_curves`. The band spans the random draws."""
    counts = curves["anchors"].unique().tolist()
    places = list(range(len(counts)))
    traces: list[Trace] = []
    for name, own in curves.groupby("strategy", sort=False):
        draws = own.groupby("anchors", sort=False)[measure]
        index = _SERIES.get(str(name))
        paint = MUTED if index is None else colour(index)
        if index is None:
            traces.insert(0, _band(places, draws.min(), draws.max(), tint(FAINT, 0.5)))
        traces.append(
            {
                **_xy(places, draws.mean()),
                "mode": "lines" if index is None else "lines+markers",
                "name": STRATEGIES[str(name)] + (f", {own['draw'].nunique()} draws" if index is None else ""),
                "line": {
                    "color": paint,
                    "width": 2.5 if name in ("paper", "random", "own") else 1.4,
                    "dash": _DASHES[index is None],
                },
                "marker": {"symbol": symbol(index or 0), "size": 7},
                "hovertemplate": "%{y:.3f}",
            }
        )
    edge = sum(count != ALL and int(count) < n_dims for count in counts)
    shade = {"type": "rect", "x0": -0.3, "x1": edge, "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    note = {
        "x": -0.2,
        "yref": "paper",
        "y": 1,
        "xanchor": "left",
        "yanchor": "top",
        "showarrow": False,
        "align": "left",
    }
    return new_figure(
        traces,
        title=f"Held-out {MEASURES[measure]} against the number of anchors",
        height=height,
        validate=False,
        hovermode="x unified",
        legend={"orientation": "v", "x": 1, "xanchor": "right", "y": 0.03, "yanchor": "bottom"},
        shapes=[shade | {"fillcolor": tint(FAINT, 0.14), "line": {"width": 0}}],
        annotations=[note | {"text": "fewer anchors<br>than dimensions", "font": {"color": MUTED}}],
        xaxis={
            "title": {"text": "anchors a topic"},
            "tickvals": places,
            "ticktext": [count if count == ALL else f"{int(count):,}" for count in counts],
            "range": [-0.3, len(counts) - 0.7],
            "showgrid": False,
            "zeroline": False,
        },
        yaxis={"title": {"text": MEASURES[measure]}},
    )


def maps_figure(maps: pd.DataFrame, height: int = 250) -> go.Figure:
    """A panel of bars for each measure of a `compare_maps` table."""
    panels = {name: f"{label} ↑" for name, label in MEASURES.items()}
    panels["distortion"] = "neighbours replaced ↓"
    names, traces, layout, titles = [MAPS[kind] for kind in maps["map"]], [], {}, []
    for index, (measure, title) in enumerate(panels.items()):
        start = index / len(panels)
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "x": maps[measure].tolist(),
                "y": names,
                "xaxis": f"x{index + 1}",
                "marker": {"color": colour(measure == "distortion")},
                "texttemplate": "%{x:.3f}",
                "textposition": "outside",
                "textfont": {"color": INK},
                "cliponaxis": False,
                "hoverinfo": "skip",
            }
        )
        axis = {"domain": [start, start + 0.22], "range": [0, 1], "tickvals": [0, 0.5, 1], "anchor": "y"}
        axis["showgrid"] = False
        layout[f"xaxis{index + 1 if index else ''}"] = axis
        place = {"xref": "paper", "x": start, "xanchor": "left", "yref": "paper", "y": 1, "yanchor": "bottom"}
        titles.append(place | {"text": title, "showarrow": False, "font": {"color": MUTED}})
    traces[0]["xaxis"] = "x"
    return new_figure(
        traces,
        title="Four kinds of map on the same anchors",
        height=height,
        validate=False,
        showlegend=False,
        bargap=0.45,
        margin={"l": 8, "r": 8, "t": 28, "b": 8},
        annotations=titles,
        yaxis={
            "autorange": "reversed",
            "type": "category",
            "tickfont": {"color": INK, "size": 14},
            "ticklabelstandoff": 8,
        },
        **layout,
    )


def _xy(x: Any, y: Any) -> Trace:
    return {
        "type": "scatter",
        "x": np.round(np.asarray(x, float), 4).tolist(),
        "y": np.round(np.asarray(y, float), 4).tolist(),
    }


def _band(x: Any, low: Any, high: Any, paint: str) -> Trace:
    outline = _xy([*x, *list(x)[::-1]], [*low, *list(high)[::-1]])
    return outline | {"mode": "none", "fill": "toself", "fillcolor": paint, "hoverinfo": "skip", "showlegend": False}
