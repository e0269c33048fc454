"""Many words' topic vectors at once, as the benchmarks need them."""

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.spaces.space import unit


def aligned_vectors(atlas: Atlas, topic: int, word_ids: np.ndarray, smoothing: float) -> tuple[np.ndarray, np.ndarray]:
    """The positions in `word_ids` of the words that the topic has, and their (n, n_dims) aligned unit vectors.

    A vector with n uses keeps the weight n / (n + smoothing), and the word's global vector has the rest.
    """
    space = atlas.topic_spaces[topic]
    rows = space.rows(word_ids)
    found = np.flatnonzero(rows >= 0)
    counts = space.counts[rows[found], None].astype(np.float32)
    own = atlas.alignment.apply(topic, space.vectors(rows[found]))
    return found, unit(counts * own + smoothing * atlas.space.vectors(word_ids[found]))
