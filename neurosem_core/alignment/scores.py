"""Anchor scores: how far a word's cosines to other words move between the global space and its topics.

All are distances, so the best anchor has the lowest. None holds a matrix of n_words² cosines.
"""

from collections.abc import Sequence

import numpy as np

from neurosem_core.spaces.space import Space

_FEWEST_REFERENCES = 1000
_BLOCK_CELLS = 1_000_000


def row_distances(source: np.ndarray, target: np.ndarray, scaled: bool = True) -> np.ndarray:
    """For each word, the distance between its rows of cosines in two spaces. Both are (n_words, n_dims) unit vectors.

    With X and Y for them, a word's rows are Xx and Yy, and |Xx - Yy|² = x'X'Xx - 2x'X'Yy + y'Y'Yy. The result is the
    root mean square difference. `scaled` first centres X and Y, since a topic's words are all alike in the global
    space and not in their own, and brings each row to length 1; the distance then runs from 0 to 2.
    """
    if scaled:
        source, target = source - source.mean(axis=0), target - target.mean(axis=0)

    def products(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->i", left @ (left.T @ right), right).astype(np.float64)

    own, shared, overall = products(source, source), products(source, target), products(target, target)
    if scaled:
        squares = 2 - 2 * shared / np.sqrt(np.maximum(own * overall, 1e-30))
    else:
        squares = (own - 2 * shared + overall) / len(source)
    return np.sqrt(np.maximum(squares, 0))


def per_topic_scores(space: Space, topic_spaces: Sequence[Space], scaled: bool = True) -> np.ndarray:
    """(n_words,) each word's mean `row_distances` over the topics that have it; NaN if none does."""
    sums = np.zeros(len(space))
    for topic in topic_spaces:
        sums[topic.ids] += row_distances(topic.vectors(), space.vectors(topic.ids), scaled)
    n_topics = count_topics(space, topic_spaces)
    return (sums / np.where(n_topics, n_topics, np.nan)).astype(np.float32)


def paper_scores(space: Space, topic_spaces: Sequence[Space]) -> np.ndarray:
    """(n_words,) Eq 5.2, as a root mean square: the row of cosines is averaged over topics before it is compared.

    The row runs over the words that all topics share. Where those are under 1,000, the next most widespread fill it
    up, and each cosine is averaged over the topics that have both of its words.
    """
    n_topics = count_topics(space, topic_spaces)
    columns, present, n_columns = _references(space, topic_spaces, n_topics)
    ids = np.flatnonzero(n_topics)
    scores = np.full(len(space), np.nan, np.float32)
    for block in np.array_split(ids, len(ids) * len(columns) // _BLOCK_CELLS + 1):
        sums = np.zeros((len(block), len(columns)), np.float32)
        member = np.zeros((len(block), len(topic_spaces)), np.float32)
        for k, topic in enumerate(topic_spaces):
            rows = topic.rows(block)
            found = np.flatnonzero(rows >= 0)
            sums[found if len(found) < len(block) else slice(None)] += topic.vectors(rows[found]) @ columns[:, k].T
            member[found, k] = 1
        shared = member @ present
        sums /= np.maximum(shared, 1)
        gaps = space.vectors(block) @ columns[:, -1].T
        gaps *= shared > 0
        gaps -= sums
        n_compared = n_columns - (shared == 0).sum(axis=1)
        scores[block] = np.sqrt(np.einsum("ij,ij->i", gaps, gaps) / np.where(n_compared, n_compared, np.nan))
    return scores


def count_topics(space: Space, topic_spaces: Sequence[Space]) -> np.ndarray:
    """(n_words,) how many topics have a vector for each word."""
    return np.bincount(np.concatenate([topic.ids for topic in topic_spaces]), minlength=len(space))


def _references(
    space: Space, topic_spaces: Sequence[Space], n_topics: np.ndarray
) -> tuple[np.ndarray, np.ndarray, int]:
    """The vectors that rows are taken against, (n, n_topics + 1, n_dims) with the global ones last; which topics have
    each, (n_topics, n); and how many words they stand for."""
    n_shared = int((n_topics == len(topic_spaces)).sum())
    ids = np.argsort(-n_topics, kind="stable")[: min(max(n_shared, _FEWEST_REFERENCES), np.count_nonzero(n_topics))]
    rows = np.array([each.rows(ids) for each in (*topic_spaces, space)])
    vectors = np.stack([each.vectors(own) for each, own in zip((*topic_spaces, space), rows, strict=True)], axis=1)
    vectors[rows.T < 0] = 0
    columns, present = vectors.reshape(len(ids), -1), rows[:-1] >= 0
    if len(ids) == n_shared > 2 * columns.shape[1]:
        # Only the Gram matrix of the columns matters, so its root stands in for them, however many they are.
        from scipy.linalg.lapack import spstrf  # Cholesky's, with the pivots that a singular matrix needs.

        root, pivots, rank, _ = spstrf(columns.T @ columns)
        columns = np.triu(root)[:rank, pivots.argsort()]
        present = present[:, :1]  # All are alike, and one broadcasts.
    return np.ascontiguousarray(columns).reshape(len(columns), -1, space.n_dims), present.astype(np.float32), len(ids)
