"""Statistics with bootstrap intervals.

Samples of one size are always resampled alike, so the draws of two methods on the same items are paired.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

N_DRAWS = 1000


@dataclass(frozen=True, eq=False)
class Estimate:
    """A statistic of `n` items, and its value on each resample of them."""

    value: float
    draws: np.ndarray
    n: int

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 95% of the draws."""
        low, high = np.percentile(self.draws, [2.5, 97.5])
        return float(low), float(high)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.draws - other.draws, self.n)


def bootstrap(statistic: Callable[[np.ndarray], np.ndarray], n: int, seed: int = 0) -> Estimate:
    """`statistic` takes (n_samples, n) counts of how often each item is in a sample, and gives (n_samples,) values."""
    values = statistic(_counts(n, seed))
    return Estimate(float(values[0]), values[1:], n)


def mean(values: np.ndarray, seed: int = 0) -> Estimate:
    """The mean of one value an item: an accuracy, if they are hits and misses."""
    return bootstrap(
        lambda counts: counts @ np.asarray(values, np.float32) / np.float64(len(values)), len(values), seed
    )


def spearman(predicted: np.ndarray, gold: np.ndarray) -> Estimate:
    """Spearman's correlation; 0 where either side is constant."""

    def correlations(counts: np.ndarray) -> np.ndarray:
        first, second = _centred_ranks(predicted, counts), _centred_ranks(gold, counts)
        product, spread1, spread2 = (
            np.einsum("ij,ij,ij->i", counts, a, b, dtype=np.float64)
            for a, b in ((first, second), (first, first), (second, second))
        )
        return product / np.maximum(np.sqrt(spread1 * spread2), 1e-12)

    return bootstrap(correlations, len(gold))


def f1(predicted: np.ndarray, gold: np.ndarray, weighted: bool = False, seed: int = 0) -> Estimate:
    """F1 averaged over the gold classes in the sample: equally, or `weighted` by their sizes."""
    classes = np.unique(gold)
    said, true = (predicted[:, None] == classes).astype(np.float32), (gold[:, None] == classes).astype(np.float32)

    def averages(counts: np.ndarray) -> np.ndarray:
        sizes = counts @ true
        scores = 2 * (counts @ (said * true)) / np.maximum(counts @ said + sizes, 1)
        return np.average(scores.astype(np.float64), axis=1, weights=sizes if weighted else sizes > 0)

    return bootstrap(averages, len(gold), seed)


def average(estimates: list[Estimate]) -> Estimate:
    """The plain mean of several estimates. Give each its own seed if their items are independent."""
    value, draws = np.mean([e.value for e in estimates]), np.mean([e.draws for e in estimates], axis=0)
    return Estimate(float(value), draws, sum(e.n for e in estimates))


@lru_cache(4)
def _counts(n: int, seed: int) -> np.ndarray:
    """(1 + N_DRAWS, n): the sample as it is, then its resamples."""
    rng = np.random.default_rng(seed)
    return np.array([np.ones(n), *(np.bincount(rng.integers(n, size=n), minlength=n) for _ in range(N_DRAWS))], "f4")


def _centred_ranks(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each item's mid-rank in each sample, less the mean rank. One sort serves all the samples."""
    _, level, sizes = np.unique(values, return_inverse=True, return_counts=True)
    tied = np.add.reduceat(counts[:, np.argsort(values)], np.cumsum(sizes) - sizes, axis=1)
    return (np.cumsum(tied, axis=1) - tied / 2 - len(values) / 2)[:, level]
