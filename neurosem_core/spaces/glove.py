"""GloVe (Pennington, Socher and Manning 2014): vectors whose dot products fit the logarithms of the counts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Glove:
    """`words` and `contexts` are (n, n_dims + 1), with the bias last. `losses` is each epoch's weighted mean loss."""

    words: np.ndarray
    contexts: np.ndarray
    losses: np.ndarray

    @property
    def vectors(self) -> np.ndarray:
        """Word plus context vectors, as in the paper. The counts must have been square."""
        return self.words[:, :-1] + self.contexts[:, :-1]

    def fitted(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """w·c + b + b̃ for each pair: the model's value for the logarithm of its count."""
        words, contexts = self.words[rows], self.contexts[columns]
        return (words[:, :-1] * contexts[:, :-1]).sum(1) + words[:, -1] + contexts[:, -1]


def train_glove(
    counts: csr_array,
    n_dims: int = 100,
    epochs: int = 15,
    cap: float = 10.0,
    rate: float = 0.2,
    seed: int = 0,
    progress: Progress = silent,
) -> Glove:
    """Minimise Σ min(x / cap, 1)^¾ (w·c + b + b̃ − log x)² over the counts x that are not 0.

    AdaGrad keeps one step size a vector, not one a number, which halves the memory that a step touches.
    """
    from neurosem_core.spaces.glove_kernel import run_epoch

    if not counts.nnz:
        raise NeurosemError("GloVe has no pairs to fit. Give sentences of two words or more.")
    random = np.random.default_rng(seed)
    pairs, order = counts.tocoo(), random.permutation(counts.nnz)
    rows, columns = pairs.row[order].astype(np.int32), pairs.col[order].astype(np.int32)
    seen = pairs.data[order].astype(np.float32)
    logs, weights = np.log(seen), np.minimum(seen / np.float32(cap), 1) ** np.float32(0.75)
    words, contexts = ((random.random((n, n_dims + 1), np.float32) - 0.5) / n_dims for n in counts.shape)
    word_history, context_history = (np.ones((n, 2), np.float32) for n in counts.shape)
    state = (words, contexts, word_history, context_history)
    losses = []
    for epoch in range(epochs):
        progress("GloVe", epoch / epochs)
        losses.append(run_epoch(rows, columns, logs, weights, *state, np.float32(rate)))
    progress("GloVe", 1)
    if not losses[-1] <= weights @ (logs**2 + 1):  # Worse than vectors of zeros, or not a number.
        raise NeurosemError(f"GloVe diverged at a rate of {rate}. Lower the rate, or remove repeated lines.")
    return Glove(words, contexts, np.array(losses) / weights.sum())
