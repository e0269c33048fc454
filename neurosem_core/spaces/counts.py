"""Count models: matrices of words by documents or by neighbours, their reweighting, and their reduction by SVD."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.errors import NeurosemError, check_choice

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WEIGHTINGS = ("flat", "1/n", "HAL")
_BATCH_TOKENS = 10_000_000


def term_document(tokens: np.ndarray, bounds: np.ndarray, n_words: int) -> csr_array:
    """(n_words, n_documents) counts, where document d is `tokens[bounds[d]:bounds[d + 1]]`."""
    from scipy.sparse import csr_array

    uses = csr_array((np.ones(len(tokens), np.float32), tokens, bounds), (len(bounds) - 1, n_words)).T.tocsr()
    uses.sum_duplicates()
    return uses


def pairs_at(tokens: np.ndarray, bounds: np.ndarray, n_words: int, distance: int) -> csr_array:
    """(n_words, n_words): how often word j comes `distance` places after word i in a sentence.

    Sentence s is `tokens[bounds[s]:bounds[s + 1]]`. Words with ids of `n_words` or more keep their places, uncounted.
    """
    from scipy.sparse import csr_array

    pairs = csr_array((n_words, n_words), dtype=np.float32)
    cuts = np.unique([*bounds.searchsorted(np.arange(0, len(tokens), _BATCH_TOKENS)), len(bounds) - 1])
    for first, last in pairwise(cuts):
        words = tokens[bounds[first] : bounds[last]]
        sentence = np.repeat(np.arange(last - first, dtype=np.int32), np.diff(bounds[first : last + 1]))
        left, right = words[:-distance], words[distance:]
        counted = (sentence[:-distance] == sentence[distance:]) & (left < n_words) & (right < n_words)
        pairs += csr_array((np.ones(counted.sum(), np.float32), (left[counted], right[counted])), pairs.shape)
    return pairs


def distance_weights(window: int, weighting: str) -> list[float]:
    """What a neighbour at distance 1 to `window` counts for: 1 (flat), 1/n, or window − n + 1 (HAL)."""
    check_choice("weighting", weighting, WEIGHTINGS)
    if window < 1:
        raise NeurosemError(f"A window of {window} holds no neighbours. Make it 1 or more.")
    return [{"flat": 1, "1/n": 1 / n, "HAL": window - n + 1}[weighting] for n in range(1, window + 1)]


def followers(tokens: np.ndarray, bounds: np.ndarray, n_words: int, window: int, weighting: str = "flat") -> csr_array:
    """(n_words, n_words): the weighted count of word j within `window` places after word i."""
    weights = distance_weights(window, weighting)
    return sum(weight * pairs_at(tokens, bounds, n_words, n) for n, weight in enumerate(weights, 1))


def cooccurrences(
    tokens: np.ndarray, bounds: np.ndarray, n_words: int, window: int, weighting: str = "flat"
) -> csr_array:
    """As `followers`, on both sides, so symmetric."""
    after = followers(tokens, bounds, n_words, window, weighting)
    return after + after.T


def tf_idf(counts: csr_array) -> csr_array:
    """A word's share of its document, times log(documents / documents that hold the word)."""
    idf = np.log(counts.shape[1] / np.maximum(np.diff(counts.indptr), 1))
    return _with_values(counts, counts.data / counts.sum(0)[counts.indices] * _by_row(counts, idf))


def pmi(counts: csr_array, smoothing: float = 1.0) -> csr_array:
    """log(P(w, c) / (P(w) P(c))) for the pairs that occur. For the others it is −∞, and they stay unstored.

    P(c) goes by the context's count to the power `smoothing`: 0.75 keeps rare contexts from scoring too high.
    """
    contexts = counts.sum(0).astype(np.float64) ** smoothing
    chance = _by_row(counts, counts.sum(1)) * (contexts[counts.indices] / max(contexts.sum(), 1e-30))
    return _with_values(counts, np.log(counts.data / chance))


def positive_pmi(counts: csr_array, shift: float = 1.0, smoothing: float = 1.0) -> csr_array:
    """max(PMI − log `shift`, 0)."""
    scores = pmi(counts, smoothing)
    scores.data = np.maximum(scores.data - np.float32(np.log(shift)), 0)
    scores.eliminate_zeros()
    return scores


def truncated_svd(matrix: csr_array, n_dims: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, s and Vᵀ, with `matrix` ≈ U diag(s) Vᵀ in at most `n_dims` dimensions. Exact if that is near full rank."""
    from sklearn.utils.extmath import randomized_svd

    return randomized_svd(matrix, min(n_dims, *matrix.shape), n_oversamples=30, n_iter=3, random_state=seed)


def svd_vectors(matrix: csr_array, n_dims: int, power: float, seed: int = 0) -> np.ndarray:
    """The rows as U s^`power`: 1 keeps their distances best, and 0.5 is Levy and Goldberg's symmetric SVD."""
    left, strengths, _ = truncated_svd(matrix, n_dims, seed)
    return left * strengths**power


def _by_row(matrix: csr_array, values: np.ndarray) -> np.ndarray:
    return np.repeat(values, np.diff(matrix.indptr))


def _with_values(matrix: csr_array, values: np.ndarray) -> csr_array:
    weighted = matrix.copy()
    weighted.data = values.astype(np.float32)
    return weighted
