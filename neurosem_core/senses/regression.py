"""Regressions from contexts to the vector of the word that was used in them."""

import numpy as np

from neurosem_core.senses.contexts import AROUND, N_BLOCKS, Encoder
from neurosem_core.senses.uses import Sample
from neurosem_core.spaces.space import Space, unit

_WORDS = 4000
_USES_A_WORD = 100
_RIDGE = 1e-4

# Full whitening, a power of 1/2, raises noise; none leaves a few broad subjects to drown the rest.
_WHITENING = 0.25


def fit_encoder(sample: Sample, space: Space, targets: np.ndarray, seed: int) -> Encoder:
    """Ridge regression as in à la carte embedding (Khodak et al. 2018), but on single uses and with word order.

    `targets` come commonest first, and the common ones are taken more densely.
    """
    n_dims = space.n_dims
    chosen = targets[
        np.unique((np.linspace(0, 1, min(_WORDS, len(targets) // 3), endpoint=False) ** 2 * len(targets)).astype(int))
    ]
    size = N_BLOCKS * n_dims
    squares = np.zeros((size, size))
    sums: list[np.ndarray] = []
    counts: list[int] = []
    for batch in np.array_split(chosen, -(-len(chosen) // 50)):
        parts = [sample.features(sample.uses(word, seed, _USES_A_WORD)).reshape(-1, size) for word in batch]
        sums += [part.sum(axis=0) for part in parts]
        counts += map(len, parts)
        features = np.concatenate(parts)
        squares += features.T @ features
    n_uses = sum(counts)
    mean = np.sum(sums, axis=0) / n_uses
    covariance = squares / n_uses - np.outer(mean, mean)
    cross = (sums - np.outer(counts, mean)).T @ space.vectors(chosen) / n_uses

    own, around = slice(AROUND * n_dims), slice(AROUND * n_dims, None)
    maps = np.concatenate([_ridge(covariance[part, part], cross[part]) for part in (own, around)])
    variances, axes = np.linalg.eigh(maps[own].T @ covariance[own, own] @ maps[own])
    scales = np.maximum(variances / variances.max(), 1e-6) ** _WHITENING
    arrays = (mean.reshape(N_BLOCKS, -1), (maps @ (axes / scales)).reshape(N_BLOCKS, n_dims, -1))
    return Encoder(sample.arrays["centre"], *(np.ascontiguousarray(array, np.float32) for array in arrays))


def fit_lift(means: np.ndarray, space: Space) -> np.ndarray:
    """(n_dims, n_dims): from the direction of each word's mean context vector to its vector in `space`.

    A mean of many uses is far less noisy than one, so this map can trust what the encoder's has to damp.
    """
    means = unit(means)
    return _ridge(means.T @ means / len(means), means.T @ space.vectors() / len(means)).astype(np.float32)


def _ridge(covariance: np.ndarray, cross: np.ndarray) -> np.ndarray:
    return np.linalg.solve(covariance + _RIDGE * np.eye(len(covariance)), cross)
