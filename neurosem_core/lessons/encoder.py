"""A brain model taken apart: one feature's signature, a prediction part by part, and its scores on seen words."""

from dataclasses import replace

import numpy as np
import pandas as pd

from neurosem_core.brain.composition import decompose
from neurosem_core.brain.encoding.report import MEAN, Report
from neurosem_core.brain.maps import BrainMap, Status
from neurosem_core.brain.model import BrainModel


def signature(model: BrainModel, feature: str) -> BrainMap:
    """What a prediction gains when a named feature rises by its standard deviation over the scanned words."""
    usual = model.features.of_words([word for word in model.stimuli.words if word in model.atlas])
    column = model.features.n_dims + list(model.features.table.names).index(feature)
    rise = np.where(np.arange(usual.shape[1]) == column, usual.std(0), 0)
    note = "The model's weights for one feature."
    return BrainMap(
        feature, model.weights.forward(rise[None])[0], model.located(), model.units, Status.EXTRAPOLATED, note
    )


def sum_of_parts(model: BrainModel, word: str, n_parts: int) -> tuple[BrainMap, list[str], float]:
    """The baseline plus the word's `n_parts` largest parts, their names, and that map's correlation with the whole.

    The word vector's part comes after those of the named features, which it would hide.
    """
    whole, (sizes, maps) = model.map(word), decompose(model, word)
    named = model.features.table.names
    _baseline, *vector = (name for name in maps if name not in named)
    names = [name for name in sizes["feature"] if name in named] + vector
    values = whole.values - sum(maps[name].values for name in names[n_parts:])
    return replace(whole, values=values), names[:n_parts], float(np.corrcoef(values, whole.values)[0, 1])


def penalty_curves(report: Report, shuffled: bool) -> pd.DataFrame:
    """By penalty, the mean person's accuracy on trained-on and on held-out pairs, and that of guessing."""
    sweep = report.penalty_sweep.set_index("penalty")
    sweep = sweep[(sweep["person"] == MEAN) & (sweep["features"] == report.features[0])]
    columns = ["shuffled_trained_on", "shuffled"] if shuffled else ["trained_on", "accuracy"]
    return sweep[columns].set_axis(["trained on", "held out"], axis=1).assign(chance=0.5)
