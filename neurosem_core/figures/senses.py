"""A word's tree of merges."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from neurosem_core.figures.style import FAINT, INK, MUTED, colour, new_figure, plain, symbol
from neurosem_core.senses.results import Sense, SenseTree


def merge_tree_figure(tree: SenseTree, finest: Sequence[Sense], senses: Sequence[Sense]) -> go.Figure:
    """A dendrogram of the `finest` senses, coloured by the `senses` that they fall into."""
    leaves = {sense.leaves[0]: sense for sense in finest}
    owners: dict[int, Sense | None] = {leaf: sense for sense in senses for leaf in sense.leaves}
    order = _leaf_order(tree, 2 * tree.finest - 2)
    places = {leaf: (0.0, float(row)) for row, leaf in enumerate(order)}
    traces: list[dict[str, Any]] = []
    for node, ((a, b), height) in enumerate(zip(tree.merges.tolist(), tree.heights.tolist(), strict=True), tree.finest):
        middle = (places[a][1] + places[b][1]) / 2
        places[node], owners[node] = (height, middle), owners[a] if owners[a] is owners[b] else None
        for (x, y), owner in ((places[child], owners[child]) for child in (a, b)):
            line = {"color": colour(owner.colour) if owner else FAINT, "width": 2}
            path = {"x": [x, height, height], "y": [y, y, middle]}
            traces.append({"type": "scatter", "mode": "lines", **path, "line": line, "hoverinfo": "skip"})
    for sense in senses:
        marker = {"color": colour(sense.colour), "symbol": symbol(sense.colour)}
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": plain(sense.label),
                "x": [0] * len(sense.leaves),
                "y": [places[leaf][1] for leaf in sense.leaves],
                "marker": {
                    **marker,
                    "size": [8 + 14 * leaves[leaf].share ** 0.5 for leaf in sense.leaves],
                    "opacity": 1,
                },
                "hovertext": [plain(", ".join(leaves[leaf].collocates[:8])) for leaf in sense.leaves],
                "hoverinfo": "text",
                "showlegend": True,
            }
        )
    cut = {"x0": tree.threshold, "x1": tree.threshold, "y0": 0, "y1": 1, "yref": "paper"}
    return new_figure(
        [{"showlegend": False} | trace for trace in traces],
        title=f"How the finest senses of “{senses[0].word}” merge",
        height=100 + 30 * tree.finest,
        validate=False,
        legend={"itemclick": False, "itemdoubleclick": False, "itemsizing": "constant"},
        shapes=[{"type": "line", **cut, "line": {"color": MUTED, "width": 1, "dash": "dot"}}],
        annotations=[
            {"text": "default", "x": tree.threshold, "y": 1, "yref": "paper", "xanchor": "left", "showarrow": False}
        ],
        xaxis={
            "range": [-0.02, 0.08 + max(tree.threshold, *tree.heights.tolist())],
            "title": {"text": "how unlike the merged senses are"},
            "showgrid": False,
            "zeroline": False,
        },
        yaxis={
            "tickvals": list(range(len(order))),
            "ticktext": [plain(f"{leaves[leaf].label}  {leaves[leaf].share:.0%}") for leaf in order],
            "tickfont": {"color": INK, "size": 13},
            "range": [len(order) - 0.4, -0.9],
            "showgrid": False,
            "zeroline": False,
        },
    )


def _leaf_order(tree: SenseTree, node: int) -> list[int]:
    if node < tree.finest:
        return [node]
    return [leaf for child in tree.merges[node - tree.finest].tolist() for leaf in _leaf_order(tree, child)]
