"""The inner loops of sense induction."""

import numpy as np

from neurosem_core.kernels import kernel
from neurosem_core.senses.contexts import AFTER, AROUND, BEFORE, CLOSENESS, N_BLOCKS, NEAR, REACH, SENTENCE
from neurosem_core.simd import add_scaled, load, multiply, store, total, zero

# Words lighter than this, such as "the", would add nothing to the text around a sentence but time.
_LIGHTEST_AROUND = 0.2


@kernel
def sample_places(
    tokens: np.ndarray,
    bounds: np.ndarray,
    keep: np.ndarray,
    ends: np.ndarray,
    seed: int,
    places: np.ndarray,
    sentences: np.ndarray,
) -> None:
    """Keep each use of word `w` with probability `keep[w]`, appending its place and its sentence at `ends[w]`.

    `bounds` are the sentences'. With empty `places` it only counts, into `ends`. The same seed makes the same choices.
    """
    state = np.uint64(seed)
    for sentence in range(len(bounds) - 1):
        for place in range(bounds[sentence], bounds[sentence + 1]):
            word = tokens[place]
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            if np.float32(state >> np.uint64(40)) < keep[word] * np.float32(2**24):
                if len(places):
                    places[ends[word]], sentences[ends[word]] = place, sentence
                ends[word] += 1


@kernel
def gather_features(
    tokens: np.ndarray,
    spans: np.ndarray,
    vectors: np.ndarray,
    weights: np.ndarray,
    lanes: tuple[int, ...],
    features: np.ndarray,
) -> None:
    """Fill `N_BLOCKS` rows of `features` for each use. Other uses of the same word are left out.

    A row of `spans` is the first token of the document and of the sentence, the use, and the ends of the two.
    """
    # Copied in a loop of their own, so that the processor waits for many far-apart stretches of the corpus at once.
    windows = np.empty((len(spans), 2 * REACH + 1), np.int32)
    for use in range(len(spans)):
        for i in range(2 * REACH + 1):
            windows[use, i] = tokens[min(max(spans[use, 2] - REACH + i, 0), len(tokens) - 1)]

    for use in range(len(spans)):
        first, start, place, stop, last = spans[use]
        word, row = tokens[place], use * N_BLOCKS
        first, last = max(first, place - REACH), min(last, place + REACH + 1)
        near = sentence = around = zero(lanes)
        store(features, row + BEFORE, zero(lanes))
        store(features, row + AFTER, zero(lanes))
        for other in range(first, last):
            token = windows[use, other - place + REACH]
            if token == word:
                continue
            if start <= other < stop:
                vector = load(vectors, token, lanes)
                near = add_scaled(near, weights[token] * CLOSENESS[abs(other - place)], vector)
                sentence = add_scaled(sentence, weights[token], vector)
                if abs(other - place) == 1:
                    store(features, row + (BEFORE if other < place else AFTER), vector)
            elif weights[token] > _LIGHTEST_AROUND:
                around = add_scaled(around, weights[token], load(vectors, token, lanes))
        for block, summed in ((NEAR, near), (SENTENCE, sentence), (AROUND, around)):
            scale = np.float32(1) / np.float32(max(np.sqrt(total(multiply(summed, summed))), 1e-12))
            store(features, row + block, add_scaled(zero(lanes), scale, summed))


@kernel
def add_rows(labels: np.ndarray, rows: np.ndarray, sums: np.ndarray) -> None:
    """Add each row to the row of `sums` that its label names."""
    for i in range(len(labels)):
        target, row = sums[labels[i]], rows[i]
        for j in range(len(row)):
            target[j] += row[j]


@kernel
def average_linkage(distances: np.ndarray, sizes: np.ndarray, merges: np.ndarray, heights: np.ndarray) -> None:
    """Join the two nearest groups until one is left, overwriting `distances` and `sizes`.

    SciPy's linkage cannot start from groups of unequal size.
    """
    n = len(sizes)
    nodes = np.arange(n)
    for step in range(n - 1):
        height, kept, gone = np.inf, 0, 0
        for i in range(n):
            for j in range(i + 1, n):
                if nodes[i] >= 0 and nodes[j] >= 0 and distances[i, j] < height:
                    height, kept, gone = distances[i, j], i, j
        merges[step, 0], merges[step, 1], heights[step] = nodes[kept], nodes[gone], height
        part = sizes[gone] / (sizes[kept] + sizes[gone])
        for i in range(n):
            distances[kept, i] = distances[i, kept] = (1 - part) * distances[kept, i] + part * distances[gone, i]
        sizes[kept] += sizes[gone]
        nodes[kept], nodes[gone] = n + step, -1
