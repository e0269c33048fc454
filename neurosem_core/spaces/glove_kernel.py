"""The inner loop of GloVe."""

import numpy as np

from neurosem_core.kernels import kernel

# Clipping the error keeps the first steps on very common pairs from diverging.
_LARGEST_ERROR = np.float32(10)


@kernel
def run_epoch(
    rows: np.ndarray,
    columns: np.ndarray,
    logs: np.ndarray,
    weights: np.ndarray,
    words: np.ndarray,
    contexts: np.ndarray,
    word_history: np.ndarray,
    context_history: np.ndarray,
    rate: np.float32,
) -> float:
    """One AdaGrad step for each pair; returns the summed loss.

    A history holds the summed squares of past gradients: for the vector (their mean over dimensions), then the bias.
    """
    n_dims, loss = words.shape[1] - 1, 0.0
    for pair in range(len(rows)):
        i, j = rows[pair], columns[pair]
        dot, word_square, context_square = np.float32(0), np.float32(0), np.float32(0)
        for d in range(n_dims):
            dot += words[i, d] * contexts[j, d]
            word_square += words[i, d] * words[i, d]
            context_square += contexts[j, d] * contexts[j, d]
        error = dot + words[i, n_dims] + contexts[j, n_dims] - logs[pair]
        loss += weights[pair] * error * error
        slope = weights[pair] * min(max(error, -_LARGEST_ERROR), _LARGEST_ERROR)
        word_step = rate * slope / np.sqrt(word_history[i, 0])
        context_step = rate * slope / np.sqrt(context_history[j, 0])
        for d in range(n_dims):
            word, context = words[i, d], contexts[j, d]
            words[i, d], contexts[j, d] = word - word_step * context, context - context_step * word
        words[i, n_dims] -= rate * slope / np.sqrt(word_history[i, 1])
        contexts[j, n_dims] -= rate * slope / np.sqrt(context_history[j, 1])
        word_history[i, 0] += slope * slope * context_square / n_dims
        context_history[j, 0] += slope * slope * word_square / n_dims
        word_history[i, 1] += slope * slope
        context_history[j, 1] += slope * slope
    return loss
