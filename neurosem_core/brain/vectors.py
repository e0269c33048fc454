"""The word vectors that brain models read, and linear maps out of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas

NEAREST_STIMULI = 5
_PENALTIES = np.logspace(-4, 1, 11)


def unit_vectors(atlas: Atlas, words: Sequence[str]) -> np.ndarray:
    """(n_words, n_dims): the words' global vectors, at length 1."""
    ids = np.array([atlas.vocabulary.id(word) for word in words], np.int64)
    return atlas.space.vectors(ids)


def common_words(atlas: Atlas, n: int) -> list[str]:
    """The `n` commonest content words."""
    return atlas.vocabulary.spell(np.flatnonzero(atlas.vocabulary.content)[:n])


def nearness(cosines: np.ndarray) -> np.ndarray:
    """For cosines (n_words, n_stimuli), each word's mean with its five nearest stimuli."""
    return np.sort(cosines, axis=1)[:, -NEAREST_STIMULI:].mean(axis=1)


def with_ones(rows: np.ndarray) -> np.ndarray:
    """The rows with a last column of ones, which multiplies an intercept."""
    return np.column_stack([rows, np.ones(len(rows), rows.dtype)])


def ridge_map(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """M (n_source + 1, n_target) such that `with_ones(source) @ M` estimates `target`.

    The penalty minimises the generalised cross-validation error, residual / (n - degrees of freedom)².
    """
    source, target = source.astype(float), target.astype(float)
    x, y = source - source.mean(axis=0), target - target.mean(axis=0)
    power, axes = np.linalg.eigh(x.T @ x)
    cross = axes.T @ (x.T @ y)
    inverses = 1 / (power + _PENALTIES[:, None] * max(power.mean(), 1e-12))
    residuals = np.square(y).sum() - (inverses * (2 - power * inverses)) @ np.square(cross).sum(axis=1)
    freedom = np.maximum(len(x) - 1 - inverses @ power, 1e-6)
    weights = axes @ (inverses[np.argmin(residuals / freedom**2), :, None] * cross)
    return np.vstack([weights, target.mean(axis=0) - source.mean(axis=0) @ weights]).astype(np.float32)
