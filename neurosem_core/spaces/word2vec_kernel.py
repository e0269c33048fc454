"""The inner loop of word2vec with negative sampling (Mikolov et al. 2013)."""

import numpy as np

from neurosem_core.kernels import kernel
from neurosem_core.simd import add_scaled, load, multiply, prefetch, store, total, zero

_REACH = 6.0
_STEPS = 1024
_SIGMOID = (1 / (1 + np.exp(-np.linspace(-_REACH, _REACH, _STEPS + 1)))).astype(np.float32)
_SIGMOID[0], _SIGMOID[-1] = 0, 1

# Rows are asked for this many positions before they are needed.
_AHEAD = 4


@kernel
def _advance(state: np.uint64) -> np.uint64:
    """A linear congruential generator, whose high bits are the random ones."""
    return state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@kernel
def _below(state: np.uint64, limit: int) -> np.int64:
    return np.int64(((state >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


@kernel
def count_words(tokens: np.ndarray, bounds: np.ndarray, sentences: np.ndarray, counts: np.ndarray) -> None:
    """Add the uses of each word in the given sentences to `counts`."""
    for sentence in sentences:
        for place in range(bounds[sentence], bounds[sentence + 1]):
            counts[tokens[place]] += 1


@kernel
def subsample(
    tokens: np.ndarray, bounds: np.ndarray, sentences: np.ndarray, rows: np.ndarray, keep: np.ndarray, seed: np.uint64
) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the tokens that stay, word `w` with probability `keep[w] / 2**31`, and the sentence of each."""
    size = 0
    for sentence in sentences:
        size += bounds[sentence + 1] - bounds[sentence]
    words, owners = np.empty(size + 1, np.int32), np.empty(size + 1, np.int32)
    n, state = 0, seed
    for owner in range(len(sentences)):
        for place in range(bounds[sentences[owner]], bounds[sentences[owner] + 1]):
            state = _advance(state)
            words[n], owners[n] = rows[tokens[place]], owner
            n += np.uint32(state >> np.uint64(33)) < keep[tokens[place]]
    return words[:n], owners[:n]


@kernel
def train(
    words: np.ndarray,
    owners: np.ndarray,
    inputs: np.ndarray,
    outputs: np.ndarray,
    lanes: tuple[int, ...],
    noise: np.ndarray,
    window: int,
    n_negatives: int,
    shared: int,
    skip_gram: bool,
    rate: np.float32,
    seed: np.uint64,
) -> None:
    """One pass of gradient steps over `words`.

    CBOW predicts a word from the mean of its window; skip-gram predicts it from each word of the window in turn. One
    draw of negatives from the table `noise` serves `shared` positions, which keeps their rows in the cache.
    """
    n, state = len(words), seed
    negatives = np.empty((n // shared + 2, n_negatives), np.int32)
    for draw in range(len(negatives)):
        for j in range(n_negatives):
            state = _advance(state)
            negatives[draw, j] = noise[_below(state, len(noise))]

    draw, age = 0, 0
    for centre in range(n):
        prefetch(outputs, words[min(centre + _AHEAD, n - 1)], lanes)
        prefetch(inputs, words[min(centre + window + _AHEAD, n - 1)], lanes)
        if age == shared:
            draw, age = draw + 1, 0
        for j in range(age, n_negatives, shared):
            prefetch(outputs, negatives[draw + 1, j], lanes)
        age += 1

        state = _advance(state)
        reach = 1 + int(_below(state, window))
        first, last = max(centre - reach, 0), min(centre + reach, n - 1)
        while owners[first] != owners[centre]:
            first += 1
        while owners[last] != owners[centre]:
            last -= 1

        word, span = words[centre], 1 if skip_gram else last + 1 - first
        for start in range(first, last + 1, span):
            n_context = span - (start <= centre < start + span)
            if n_context == 0:
                continue
            hidden, weight = zero(lanes), np.float32(1) / np.float32(n_context)
            for place in range(start, start + span):
                if place != centre:
                    hidden = add_scaled(hidden, weight, load(inputs, words[place], lanes))

            error = zero(lanes)
            for j in range(-1, n_negatives):
                target = word if j < 0 else negatives[draw, j]
                if j >= 0 and target == word:
                    continue
                output = load(outputs, target, lanes)
                score = total(multiply(hidden, output))
                step = np.int32(score * np.float32(_STEPS / _REACH / 2) + np.float32(_STEPS / 2 + 0.5))
                gradient = (np.float32(j < 0) - _SIGMOID[min(max(step, 0), _STEPS)]) * rate
                error = add_scaled(error, gradient, output)
                store(outputs, target, add_scaled(output, gradient, hidden))

            for place in range(start, start + span):
                if place != centre:
                    store(inputs, words[place], add_scaled(load(inputs, words[place], lanes), np.float32(1), error))
