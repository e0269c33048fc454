"""The anchor score: how far a word's similarities to other words move between the global space and its topics."""

from collections.abc import Sequence

import numpy as np

from neurosem_core.spaces.space import Space


def row_distances(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """For each word, the root mean square difference between its row of cosines in two spaces.

    Both are (n_words, n_dims) unit vectors. With X and Y for them, |Xx - Yy|² = x'X'Xx - 2x'X'Yy + y'Y'Yy, so no
    n_words² matrix is needed.
    """
    both = np.hstack([source, target])
    gram = both.T @ both
    n_dims = source.shape[1]
    gram[:n_dims, n_dims:] *= -1
    gram[n_dims:, :n_dims] *= -1
    return np.sqrt(np.maximum(np.einsum("ij,ij->i", both @ gram, both), 0) / len(both))


def anchor_scores(space: Space, topic_spaces: Sequence[Space]) -> tuple[np.ndarray, np.ndarray]:
    """The ids of all words with a topic vector, best anchor first, and their mean `row_distances` over their topics."""
    sums, n_topics = np.zeros(len(space)), np.zeros(len(space))
    for topic in topic_spaces:
        sums[topic.ids] += row_distances(topic.vectors(), space.vectors(topic.ids))
        n_topics[topic.ids] += 1
    ids = np.flatnonzero(n_topics).astype(np.int32)
    scores = (sums[ids] / n_topics[ids]).astype(np.float32)
    order = np.argsort(scores, kind="stable")
    return ids[order], scores[order]
