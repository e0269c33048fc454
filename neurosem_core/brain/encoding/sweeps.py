"""Leave-two-out accuracy as the penalty or the number of voxels varies (Figures 4.2 to 4.4 of the thesis)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from neurosem_core.brain.encoding.folds import PENALTIES, Folds, accuracy, leave_two_out
from neurosem_core.brain.encoding.ridge import Ridge
from neurosem_core.brain.encoding.study import Study

SWEPT_PENALTIES = (0.0, 0.01, 0.03, *PENALTIES)
SWEPT_VOXELS = (25, 50, 100, 200, 500, 1000, 1500)
_DRAWS = 10
_SHUFFLES = 5


def sweep_penalty(folds: Folds, features: np.ndarray, penalties: Sequence[float] = SWEPT_PENALTIES) -> pd.DataFrame:
    """Columns penalty (0 is least squares) and accuracy, with three that show why words must be held out.

    trained_on tests the fit on all words on those same words. shuffled and shuffled_trained_on repeat both tests with
    the features dealt to the wrong words, averaged over five shuffles.
    """
    rng = np.random.default_rng(0)
    orders = [np.arange(len(features)), *(rng.permutation(len(features)) for _ in range(_SHUFFLES))]
    makers = Ridge.of(features).residual_makers(penalties)
    scores = np.empty((2, len(orders), len(penalties)))
    for at, order in enumerate(orders):
        models = list(makers[:, None, order[:, None], order])
        scores[:, at] = [accuracy(folds.cosines(models, held_out)[0]) for held_out in (True, False)]
    columns = [*scores[:, 0], *scores[:, 1:].mean(axis=1)]
    names = ["accuracy", "trained_on", "shuffled", "shuffled_trained_on"]
    return pd.DataFrame({"penalty": penalties} | dict(zip(names, columns, strict=True)))


def sweep_voxels(
    study: Study,
    features: np.ndarray,
    penalties: Sequence[float] = PENALTIES,
    counts: Sequence[int] = SWEPT_VOXELS,
    seed: int = 0,
) -> pd.DataFrame:
    """Columns voxels, accuracy and chosen: "stable" in each fold, or without repetitions "random", over ten draws."""
    counts = [count for count in counts if count < study.n_voxels]
    repeated = study.n_repetitions > 1
    if repeated and counts:
        folds = Folds.of(study, max(counts), seed)
        scores = [leave_two_out(folds.most_stable(count), features, penalties).accuracy for count in counts]
    else:
        rng = np.random.default_rng(seed)
        draws = [rng.permutation(study.n_voxels) for _ in range(_DRAWS)]
        scores = [
            float(np.mean([_accuracy_on(study, draw[:count], features, penalties, seed) for draw in draws]))
            for count in counts
        ]
    return pd.DataFrame({"voxels": counts, "accuracy": scores, "chosen": "stable" if repeated else "random"})


def _accuracy_on(
    study: Study, voxels: np.ndarray, features: np.ndarray, penalties: Sequence[float], seed: int
) -> float:
    folds = Folds.of(replace(study, trials=study.trials[:, voxels], mni=None), seed=seed)
    return leave_two_out(folds, features, penalties).accuracy
