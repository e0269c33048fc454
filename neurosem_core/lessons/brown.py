"""Brown clusters: a tree of word classes, merged so as to keep what a class says about the class after it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neurosem_core.errors import NeurosemError

MOST_WORDS = 1000


@dataclass(frozen=True, eq=False)
class BrownTree:
    """Merges in SciPy's numbering: word i is node i, and merge m makes node n_words + m.

    `information[m]` is the mutual information, in bits, between the classes of adjacent words after m merges.
    """

    words: Sequence[str]
    merges: np.ndarray
    information: np.ndarray

    def classes(self, n_classes: int) -> dict[str, list[str]]:
        """The tree cut into `n_classes`: each class's path from the root, as bits, and its words in their order."""
        n_words = len(self.words)
        first_cut = 2 * n_words - min(n_classes, n_words)
        paths = {2 * n_words - 2: ""}
        for node in range(2 * n_words - 2, n_words - 1, -1):
            for bit, child in enumerate(self.merges[node - n_words].tolist()):
                paths[child] = paths[node] + (str(bit) if node >= first_cut else "")
        classes: dict[str, list[str]] = {}
        for node, word in enumerate(self.words):
            classes.setdefault(paths[node], []).append(word)
        return dict(sorted(classes.items()))

    def information_kept(self, n_classes: int) -> float:
        """The share of the words' own information that `n_classes` classes keep."""
        return float(self.information[-min(n_classes, len(self.words))] / self.information[0])


def brown_tree(words: Sequence[str], bigrams: np.ndarray) -> BrownTree:
    """Merge, again and again, the two classes whose merging loses the least mutual information (Brown et al. 1992).

    `bigrams[i, j]` counts word i followed by word j. Every pair of classes is weighed at each step, so time grows with
    the cube of the number of words.
    """
    n_words = len(words)
    if not 2 <= n_words <= MOST_WORDS or not bigrams.any():
        raise NeurosemError(f"Brown clusters need 2 to {MOST_WORDS:,} words, some of them side by side.")
    counts = bigrams.astype(np.float64)
    total = counts.sum()
    shared = np.zeros_like(counts)
    for line in (*counts, *counts.T):
        _add_line(shared, line, 1)
    nodes = np.arange(n_words)
    merges, information = [], [_information(counts)]
    for merge in range(n_words - 1):
        losses = _losses(counts, shared)
        i, j = sorted(np.unravel_index(losses.argmin(), losses.shape))
        merges.append((nodes[i], nodes[j]))
        information.append(information[-1] - losses[i, j])
        counts, shared = _merge(counts, shared, int(i), int(j))
        nodes[i] = n_words + merge
        nodes = np.delete(nodes, j)
    return BrownTree(tuple(words), np.array(merges), np.maximum(information, 0) / total / np.log(2))


def _xlogx(x: np.ndarray) -> np.ndarray:
    return x * np.log(np.maximum(x, 1e-300))


def _pooled(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """How much the sum of x log x grows when two counts are pooled."""
    return _xlogx(a + b) - _xlogx(a) - _xlogx(b)


def _information(counts: np.ndarray) -> float:
    """Mutual information times the total count, in nats."""
    margins = _xlogx(counts.sum(0)).sum() + _xlogx(counts.sum(1)).sum()
    return float(_xlogx(counts).sum() - margins + _xlogx(counts.sum()))


def _add_line(shared: np.ndarray, line: np.ndarray, sign: int) -> None:
    """Add one row's or column's part to `shared[i, j]`, the sum of `_pooled` over all neighbours of classes i and j."""
    seen = np.flatnonzero(line)
    shared[np.ix_(seen, seen)] += sign * _pooled(line[seen, None], line[seen])


def _losses(counts: np.ndarray, shared: np.ndarray) -> np.ndarray:
    """What `_information` would lose by the merging of each pair of classes."""
    rows, columns, own = counts.sum(1), counts.sum(0), counts.diagonal()
    # The four cells between the two classes become one, where `shared` has pooled them two by two.
    in_row = own[:, None] + counts
    block = _pooled(in_row, in_row.T) - (twice := _pooled(own[:, None], counts.T)) - twice.T
    losses = _pooled(rows[:, None], rows) + _pooled(columns[:, None], columns) - shared - block
    np.fill_diagonal(losses, np.inf)
    return losses


def _merge(counts: np.ndarray, shared: np.ndarray, i: int, j: int) -> tuple[np.ndarray, np.ndarray]:
    """Both matrices with class j merged into class i, for i < j."""
    for side in (counts, counts.T):
        for line, sign in ((side[i], -1), (side[j], -1), (side[i] + side[j], 1)):
            _add_line(shared, line, sign)
    counts[i] += counts[j]
    counts[:, i] += counts[:, j]
    counts, shared = (np.delete(np.delete(matrix, j, 0), j, 1) for matrix in (counts, shared))
    shared[i] = shared[:, i] = _pooled(counts[i], counts).sum(1) + _pooled(counts.T[i], counts.T).sum(1)
    return counts, shared
