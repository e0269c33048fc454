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


def sweep_penalty(folds: Folds, features: np.ndarray, penalties: Sequence[float] = SWEPT_PENALTIES) -> pd.DataFrame:
    """Columns penalty and accuracy. Penalty 0 is least squares."""
    makers = Ridge.of(features).residual_makers(penalties)
    return pd.DataFrame({"penalty": penalties, "accuracy": accuracy(folds.cosines(list(makers[:, None]))[0])})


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
