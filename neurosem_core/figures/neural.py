"""The neural tasks' own pictures: clusters of nouns, and a word's modalities."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from neurosem_core.figures.style import ACCENT, FAINT, colour, new_figure, plain, symbol, tint, word_links

_ROWS = 12


def clusters_figure(words: Sequence[str], classes: Sequence[str], clusters: Sequence[int]) -> go.Figure:
    """A box for each cluster, its largest class first. A word's colour and marker show its true class."""
    table = pd.DataFrame({"word": words, "kind": classes, "cluster": clusters})
    table["peers"] = table.groupby(["cluster", "kind"])["word"].transform("size")
    table = table.sort_values(["cluster", "peers", "kind", "word"], ascending=[True, False, True, True])
    boxes, titles, left = [], [], 0.0
    for _, members in table.groupby("cluster"):
        places = pd.Series(range(len(members)), members.index)
        table.loc[members.index, "x"], table.loc[members.index, "y"] = left + places // _ROWS, places % _ROWS
        right = left + (len(members) - 1) // _ROWS + 0.8
        box = {"x0": left - 0.14, "x1": right, "y0": -0.7, "y1": min(len(members), _ROWS) - 0.3}
        boxes.append(box | {"type": "rect", "fillcolor": tint(FAINT, 0.12), "line": {"width": 0}, "layer": "below"})
        text = f"{members['peers'].iloc[0]} of {len(members)} {plain(members['kind'].iloc[0])}"
        titles.append({"x": left - 0.14, "y": -1.3, "text": text, "xanchor": "left", "showarrow": False})
        left = right + 0.24
    traces = [
        go.Scatter(
            x=rows["x"],
            y=rows["y"],
            name=plain(str(kind)),
            mode="markers+text",
            text=" " + rows["word"].map(plain),
            textposition="middle right",
            textfont={"color": colour(at), "size": 14},
            marker={"color": colour(at), "symbol": symbol(at), "size": 9},
            hoverinfo="text+name",
            **word_links(list(rows["word"])),
        )
        for at, (kind, rows) in enumerate(table.groupby("kind"))
    ]
    return new_figure(
        traces,
        title="The clusters",
        height=360,
        shapes=boxes,
        annotations=titles,
        xaxis={"visible": False, "range": [-0.16, left - 0.22], "fixedrange": True},
        yaxis={"visible": False, "range": [_ROWS, -2], "fixedrange": True},
    )


def profile_figure(profile: pd.DataFrame) -> go.Figure:
    """One word's rows of `modality_profile`."""
    reach = 1.2 * max(profile["strength"].abs().max(), 1)
    bars = go.Bar(
        x=profile["strength"],
        y=profile["modality"],
        orientation="h",
        width=0.6,
        marker={"color": [ACCENT if strength > 0 else FAINT for strength in profile["strength"]], "cornerradius": 3},
        hovertemplate="%{y}: %{x:.2f}<extra></extra>",
    )
    return new_figure(
        [bars],
        title=f"The predicted modalities of “{profile['word'].iloc[0]}”",
        height=240,
        xaxis={"range": [-reach, reach], "title": "standard deviations from the mean rated noun"},
        yaxis={"autorange": "reversed"},
    )
