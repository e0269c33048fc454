"""A brain map on the inflated cortex, which the reader can turn."""

from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from neurosem_core.brain.volume import Volume
from neurosem_core.figures.brain_scale import Scale, legend_trace
from neurosem_core.figures.style import MUTED, new_figure

_DEPTHS = (0.0, 0.5, 1.0)  # from the white matter to the pial surface
_SIDES = {"left": -1, "right": 1}


def surface_figure(
    volume: Volume, units: str = "", threshold: float | None = None, height: int = 350, faint: bool = False
) -> go.Figure:
    """Both hemispheres of fsaverage5, each seen from its own side. A vertex shows the mean across the cortex."""
    scale = Scale.of([volume], threshold, faint)
    layout: dict[str, Any] = {"xaxis": {"visible": False}, "yaxis": {"visible": False}, "annotations": []}
    traces = [legend_trace(scale, units, height)]
    for column, (side, direction) in enumerate(_SIDES.items()):
        inflated, faces, layers, grey = _hemisphere(side)
        samples = volume.sample(layers.reshape(-1, 3)).reshape(len(_DEPTHS), -1)
        values = np.nansum(samples, axis=0) / np.maximum(np.isfinite(samples).sum(axis=0), 1)
        covered = np.isfinite(samples).any(axis=0)
        scene = "scene2" if column else "scene"
        traces.append(
            {
                "type": "mesh3d",
                "name": side,
                "scene": scene,
                **dict(zip("xyzijk", (*inflated.T, *faces.T), strict=True)),
                "vertexcolor": scale.paint(values, np.where(covered, grey, 0.6 * grey)[:, None] + [0, 2, 8]).tolist(),
                "lighting": {"ambient": 0.72, "diffuse": 0.4, "specular": 0.04},
                "hoverinfo": "skip",
            }
        )
        layout[scene] = {
            **{f"{axis}axis": {"visible": False} for axis in "xyz"},
            "domain": {"x": [column / 2, (column + 1) / 2]},
            "aspectmode": "data",
            "camera": {"eye": {"x": 1.7 * direction, "y": 0, "z": 0}},
        }
        place = {"x": 0.25 + column / 2, "y": 0, "xref": "paper", "yref": "paper", "xanchor": "center"}
        label = f"{side[0].upper()}: {side} hemisphere"
        layout["annotations"].append(place | {"text": label, "showarrow": False, "font": {"color": MUTED}})
    return new_figure(traces, height=height, validate=False, showlegend=False, **layout)


@cache
def _hemisphere(side: str) -> tuple[np.ndarray, ...]:
    """The inflated vertices, the faces, each vertex's places across the cortex, and a grey that darkens the sulci."""
    from nilearn.datasets import load_fsaverage, load_fsaverage_data

    meshes = load_fsaverage("fsaverage5")
    inflated, white, pial = (meshes[kind].parts[side] for kind in ("inflated", "white_matter", "pial"))
    layers = np.stack([white.coordinates + depth * (pial.coordinates - white.coordinates) for depth in _DEPTHS])
    sulci = load_fsaverage_data("fsaverage5", data_type="sulcal").data.parts[side]
    return (
        inflated.coordinates.astype(np.float32),
        inflated.faces.astype(np.int32),
        layers,
        175 - 38 * np.tanh(2 * sulci),
    )
