"""From a word to slices that are ready to draw, beside nilearn."""

import io
from itertools import cycle

from benchmarks.timing import Row, timed
from neurosem_core import BrainModel
from neurosem_core.figures.brain import slices_figure

_WORDS = ("pain", "music", "face", "money", "hammer", "granite", "river")


def run() -> list[Row]:
    from matplotlib import pyplot
    from nilearn.plotting import plot_stat_map

    pyplot.switch_backend("agg")
    brain, words = BrainModel.open("literature"), cycle(_WORDS)

    def ours() -> None:
        found = brain.map(next(words))
        slices_figure({found.label: found.volume}, units=found.units)

    def theirs() -> None:
        # It is given the same map, peak and threshold. Both end with the slices as PNG.
        found = brain.map(next(words))
        display = plot_stat_map(found.image(), cut_coords=found.volume.peak(), threshold=0.35 * found.volume.limit)
        display.frame_axes.figure.savefig(io.BytesIO(), format="png")
        display.close()

    ours()  # Both read their template once.
    theirs()
    n, note = len(_WORDS), "three cuts through the peak; ours also names the region under the pointer"
    return [Row("a word to brain slices", timed(ours, n), "nilearn plot_stat_map", timed(theirs, n), note)]
