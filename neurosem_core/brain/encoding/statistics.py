"""What an accuracy means: chance by permutation, the ceiling that noise sets, and representational similarity."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neurosem_core.brain.encoding.folds import PENALTIES, Folds, accuracy, centring, crossed_cosines
from neurosem_core.brain.encoding.ridge import Ridge
from neurosem_core.brain.encoding.study import Study
from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent
from neurosem_core.spaces.space import unit

_BATCH_VALUES = 1 << 23
_BATCH_SHUFFLES = 50


@dataclass(frozen=True, eq=False)
class PermutationTest:
    """A score, and the same score with the words' labels shuffled."""

    observed: float
    shuffled: np.ndarray

    @property
    def p(self) -> float:
        """One-sided, counting the observed labelling as one of the shuffles."""
        return float((1 + (self.shuffled >= self.observed - 1e-12).sum()) / (1 + len(self.shuffled)))


def permutation_test(
    folds: Folds,
    features: np.ndarray,
    penalties: Sequence[float] = PENALTIES,
    n: int = 200,
    seed: int = 0,
    progress: Progress = silent,
) -> PermutationTest:
    """Leave-two-out accuracy, and again, tuning included, for `n` shuffles of the features among the words."""
    makers = Ridge.of(features).residual_makers(penalties)
    orders = [np.arange(len(features)), *_shuffles(folds.study.words, n, seed)]
    step = max(1, min(_BATCH_VALUES // makers.size, _BATCH_SHUFFLES))
    scores = np.empty(len(orders))
    for start in range(0, len(orders), step):
        batch = [np.ascontiguousarray(makers[:, order[:, None], order]) for order in orders[start : start + step]]
        scores[start : start + step] = accuracy(folds.cosines(batch)[0])
        progress("Leaving two out", (start + len(batch)) / len(orders))
    return PermutationTest(float(scores[0]), scores[1:])


def representational_similarity(study: Study, features: np.ndarray, n: int = 200, seed: int = 0) -> PermutationTest:
    """Spearman correlation, over pairs of words, between the cosines of their centred scans and of their features."""
    from scipy.stats import rankdata

    upper = np.triu_indices(len(features), 1)
    brain, model = (
        unit(rankdata(cosine_matrix(rows)[upper]) - (len(upper[0]) + 1) / 2) for rows in (study.images, features)
    )
    square = np.zeros((len(features), len(features)))
    square[upper] = model
    square += square.T
    shuffled = [square[order[upper[0]], order[upper[1]]] @ brain for order in _shuffles(study.words, n, seed)]
    return PermutationTest(float(square[upper] @ brain), np.array(shuffled))


def cosine_matrix(rows: np.ndarray) -> np.ndarray:
    """(n, n) cosines between the rows, once their mean is taken off."""
    directions = unit(rows - rows.mean(axis=0))
    return directions @ directions.T


def noise_ceiling(folds: Folds) -> float:
    """Leave-two-out accuracy when the mean of a word's odd repetitions stands in for the prediction of its even ones.

    Both halves are noisier than the full mean, and a true model has no noise, so this errs on the low side.
    """
    repetitions = _repeated(folds.study)
    n_words = len(repetitions)
    halves = [repetitions[:, start::2].mean(axis=1, dtype=np.float64) for start in (0, 1)]
    mixture = np.kron(np.eye(2), centring(n_words))
    cosines = []
    for block, grams in folds.grams(np.vstack([half - half.mean(axis=0) for half in halves])):
        rows = np.hstack([folds.pairs[block], folds.pairs[block] + n_words])
        products = grams[np.arange(len(grams))[:, None, None], rows[:, :, None], rows[:, None, :]]
        cosines.append(crossed_cosines(mixture @ products @ mixture))
    return float(accuracy(np.concatenate(cosines)))


def voxel_ceilings(study: Study) -> np.ndarray:
    """The correlation that a perfect model would reach in each voxel: the root of the Spearman-Brown reliability."""
    from neurosem_core.brain.encoding.stability import stability

    single = stability(_repeated(study)).clip(0, 1)
    return np.sqrt(study.n_repetitions * single / (1 + (study.n_repetitions - 1) * single))


def _repeated(study: Study) -> np.ndarray:
    if study.n_repetitions < 2:
        raise NeurosemError(f"{study.name} shows some word only once. A noise ceiling needs repetitions of each.")
    return study.repetitions


def _shuffles(words: Sequence[str], n: int, seed: int) -> np.ndarray:
    """(n, n_words) permutations. People who saw the same words, in any order, get the same relabellings."""
    alphabetical = np.argsort(words)
    shuffles = np.empty((n, len(words)), dtype=int)
    shuffles[:, alphabetical] = np.random.default_rng(seed).permuted(np.tile(alphabetical, (n, 1)), axis=1)
    return shuffles
