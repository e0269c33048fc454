"""From papers to a map for every word, in three steps.

1. Ridge regression predicts each paper's map from its words: their vectors, and a column for each common term. A
   paper's fitted map keeps what papers like it share, and loses most of its noise.
2. A second ridge regression predicts, from a term's vector, the mean fitted map of the papers that use it.
3. A term's map is the tf-idf-weighted mean of those fitted maps, shrunk toward what its vector predicts.

The coefficients of step 1 would be poorer maps. They say what "fear" adds to a paper that already says "amygdala".
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import linalg, sparse

from neurosem_core.brain.literature.density import PaperMaps

# All chosen on the development papers.
FWHM_MM = 12.0
RANK = 112
_N_COMMON = 3000
_PAPER_PENALTY = 8.0
_TERM_PENALTY = 30.0
_PRIOR_WEIGHT = 2.0  # In tf-idf. Scores tie from 0.15 to 2; the heaviest keeps a few papers from ruling a word.


@dataclass(frozen=True, eq=False)
class Regression:
    """A word's map is ((its vector - `centre`) @ `vector_weights` + its row of `corrections`) @ `basis`.

    The bracket is its code. `basis` (rank, n_voxels) has orthonormal rows, so codes keep the maps' lengths and angles.
    `idf`, the mean paper's tf-idf and the mean map are those of the training papers.
    """

    centre: np.ndarray
    vector_weights: np.ndarray
    corrections: np.ndarray
    basis: np.ndarray
    idf: np.ndarray
    mean_paper: np.ndarray
    mean_map: np.ndarray

    def term_codes(self, vectors: np.ndarray) -> np.ndarray:
        """(n_terms, rank), from all the terms' vectors."""
        return (vectors - self.centre) @ self.vector_weights + self.corrections


def tf_idf(counts: Any, idf: np.ndarray) -> Any:
    """Counts times idf, each paper's row at length 1."""
    weights = counts @ sparse.diags_array(idf)
    return sparse.diags_array(1 / np.sqrt(weights.multiply(weights).sum(axis=1)).clip(1e-12)) @ weights


def fit_regression(counts: Any, vectors: np.ndarray, maps: PaperMaps, seed: int) -> Regression:
    """Fit on the papers x terms `counts`, with the terms' `vectors`."""
    n_papers, used_by = counts.shape[0], (counts > 0).sum(axis=0)
    idf = np.log((1 + n_papers) / (1 + used_by)).astype(np.float32)
    weights, centre = tf_idf(counts, idf), vectors.mean(axis=0)
    centred = vectors - centre
    ridge = _Ridge(weights @ centred, weights[:, np.argsort(-used_by, kind="stable")[:_N_COMMON]], _PAPER_PENALTY)

    sketch = np.random.default_rng(seed).standard_normal((n_papers, RANK + 16), np.float32)
    for _ in range(2):  # Subspace iteration finds the main axes of the fitted maps, which are never formed.
        images = linalg.qr(maps.mix(ridge.fitted(sketch)), mode="economic")[0]
        sketch = ridge.fitted(maps.project(images))
    axes = linalg.svd(sketch, full_matrices=False)[2][:RANK]

    totals, mass = weights.T @ (sketch @ axes.T), weights.sum(axis=0)[:, None] + _PRIOR_WEIGHT
    own_share = 1 - _PRIOR_WEIGHT / mass
    gram = (own_share * centred).T @ centred + _TERM_PENALTY * np.eye(len(centre), dtype=np.float32)
    vector_weights = linalg.solve(gram, centred.T @ (totals / mass), assume_a="pos")
    corrections = totals / mass - own_share * (centred @ vector_weights)
    mean_map = maps.mix(np.full((n_papers, 1), 1 / n_papers, np.float32))[:, 0]
    return Regression(centre, vector_weights, corrections, axes @ images.T, idf, weights.mean(axis=0), mean_map)


class _Ridge:
    """Ridge regression with an intercept, on the columns [dense, thin], of which the second are sparse."""

    def __init__(self, dense: np.ndarray, thin: Any, penalty: float) -> None:
        self._dense, self._thin = dense, thin
        self._mean = np.concatenate([dense.mean(axis=0), thin.mean(axis=0)])
        cross = thin.T @ dense
        gram = np.block([[dense.T @ dense, cross.T], [cross, (thin.T @ thin).toarray()]])
        gram -= len(dense) * np.outer(self._mean, self._mean)
        gram[np.diag_indices_from(gram)] += penalty
        self._factor = linalg.cho_factor(gram)

    def fitted(self, targets: np.ndarray) -> np.ndarray:
        """The fitted values, less their mean."""
        targets, n = targets - targets.mean(axis=0), self._dense.shape[1]
        solution = linalg.cho_solve(self._factor, np.vstack([self._dense.T @ targets, self._thin.T @ targets]))
        return self._dense @ solution[:n] + self._thin @ solution[n:] - self._mean @ solution
