"""Brain maps as nilearn draws them, for a paper."""

import io
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from neurosem_core.brain.anatomy import template
from neurosem_core.brain.maps import BrainMap
from neurosem_core.brain.slices import Point
from neurosem_core.figures.brain_scale import Scale

# nilearn draws through pyplot's one current figure, and each visitor is a thread.
_PYPLOT = threading.Lock()
_COLOURS = "RdBu_r"
_SMOOTH_MM = 1.5  # nilearn draws each voxel as a square, so maps are interpolated to this size


def publication_figure(
    maps: Sequence[BrainMap], at: Point | None = None, threshold: float | None = None, file_format: str = "png"
) -> bytes:
    """A PNG (300 dpi), SVG or PDF file: for each map, three cuts through `at` and a glass brain, on one scale."""
    from matplotlib import cm, colors, pyplot

    scale, file = Scale.of([found.volume for found in maps], threshold), io.BytesIO()
    with _PYPLOT:
        figure, rows = pyplot.subplots(len(maps), 2, figsize=(11, 2.3 * len(maps)), width_ratios=[3, 2], squeeze=False)
        try:
            figure.subplots_adjust(0, 0, 0.92, 1, wspace=0.02, hspace=0.16)
            for found, (cuts, glass) in zip(maps, rows, strict=True):
                _draw(found, at or maps[0].volume.peak(), scale, cuts, glass)
                figure.text(0, cuts.get_position().y1, f"{found.label} ({found.status})", va="bottom", parse_math=False)
            legend = cm.ScalarMappable(colors.Normalize(-scale.limit, scale.limit), _COLOURS)
            bar = figure.colorbar(legend, figure.add_axes((0.935, 0.5 - 0.42 / len(maps), 0.011, 0.84 / len(maps))))
            bar.ax.axhspan(-scale.threshold, scale.threshold, color="0.75")
            bar.ax.tick_params(labelsize=8)
            bar.set_label(maps[0].units, fontsize=8, parse_math=False)
            figure.savefig(file, format=file_format, dpi=300, bbox_inches="tight")
        finally:
            pyplot.close(figure)
    return file.getvalue()


def _draw(found: BrainMap, at: Point, scale: Scale, cuts: Any, glass: Any) -> None:
    from nilearn import plotting
    from nilearn.image import resample_img

    shared = {"threshold": scale.threshold, "vmin": -scale.limit, "vmax": scale.limit, "cmap": _COLOURS}
    shared |= {"colorbar": False, "annotate": False, "black_bg": False}
    image = resample_img(found.image(), np.eye(3) * _SMOOTH_MM, interpolation="linear")
    anatomy = template().image()
    plotting.plot_stat_map(image, anatomy, at, axes=cuts, draw_cross=False, dim=0, **shared).annotate(size=8)
    plotting.plot_glass_brain(image, display_mode="xz", axes=glass, plot_abs=False, **shared).annotate(size=8)
