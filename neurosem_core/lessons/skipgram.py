"""Skip-gram's objective, written over counts, where it can be fitted in a moment (Levy and Goldberg 2014)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def chance_counts(counts: csr_array, words: np.ndarray, contexts: np.ndarray) -> np.ndarray:
    """(words, contexts): how often each pair would meet if the words of `counts` fell at random."""
    uses = counts.sum(1).astype(np.float64)
    return np.outer(uses[words], counts.sum(0)[contexts]) / uses.sum()


def fit_skip_gram(
    counts: np.ndarray,
    chance: np.ndarray,
    n_dims: int,
    negatives: int = 1,
    decay: float = 0.0,
    steps: int = 150,
    seed: int = 0,
) -> tuple[np.ndarray, np.ndarray]:
    """Word and context vectors that maximise Σ n log σ(w·c) + k e log σ(−w·c), less `decay` times their squares.

    `counts` (words × contexts) holds n, how often each pair was seen, and `chance` holds e, how often it would be if
    words fell at random. The sum is scaled by the total of n. With enough dimensions, w·c reaches log(n / e) − log k.
    """
    from scipy.optimize import minimize
    from scipy.special import expit
    from threadpoolctl import threadpool_limits

    n_words = len(counts)
    seen, drawn = counts / counts.sum(), negatives * chance / counts.sum()
    both = seen + drawn
    # Common words have far steeper gradients than rare ones; searching in rescaled vectors evens them out.
    scale = np.concatenate([both.sum(1), both.sum(0)])[:, None] ** -0.5

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        vectors = flat.reshape(-1, n_dims) * scale
        words, contexts = vectors[:n_words], vectors[n_words:]
        dots = words @ contexts.T
        slope = both * expit(dots) - seen
        gradient = np.vstack([slope @ contexts, slope.T @ words]) + 2 * decay * vectors
        value = (both * np.logaddexp(0, dots) - seen * dots).sum() + decay * (vectors**2).sum()
        return value, (gradient * scale).ravel()

    start = np.random.default_rng(seed).normal(0, 0.3 / n_dims**0.5, (len(scale), n_dims)) / scale
    options = {"maxiter": steps, "maxcor": 5, "ftol": 1e-12, "gtol": 1e-9}
    with threadpool_limits(1, "blas"):  # NumPy's threads and SciPy's would spin while the other's work.
        best = minimize(loss, start.ravel(), jac=True, method="L-BFGS-B", options=options)
    vectors = best.x.reshape(-1, n_dims) * scale
    return vectors[:n_words], vectors[n_words:]
