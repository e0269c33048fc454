"""The second pass: which of a word's clusters are the same meaning."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.senses.clusters import Clusters
from neurosem_core.senses.surveys import Surveys
from neurosem_core.spaces.space import unit

THRESHOLD = 0.6
"""Branches that join above this height are different senses, by default."""

MOST_LEAVES = 10
RAREST_SHARE = 0.02
FEWEST_USES = 12

# Branches that join below this height differ too little to be worth keeping apart at any granularity.
_FINEST_HEIGHT = 0.45

_NEIGHBOURS = 100
_MATCH_SHARPNESS = 20
_CHOICE_SHARPNESS = 10


@dataclass(frozen=True, eq=False)
class Branching:
    """A tree over leaves, which are groups of clusters: cluster `c` lies in leaf `leaf_of[c]`.

    Leaves are numbered from the largest. Merge `i` joins the two nodes `merges[i]` at `heights[i]`, into node
    `n_leaves + i`.
    """

    leaf_of: np.ndarray
    merges: np.ndarray
    heights: np.ndarray


def stand_ins(surveys: Surveys, row: int, means: np.ndarray) -> np.ndarray:
    """(n_clusters, n_neighbours): for each cluster, a distribution over the words that could stand in for the word.

    A neighbour stands in as far as it has a cluster of its own like this one. The same words stand in for "hospital" in
    a novel and in a report, but those for a "bank" that lends have no uses by a river.
    """
    neighbours = surveys.space.rows(surveys.space.neighbours(row, _NEIGHBOURS)[0])
    starts = surveys.arrays["main_starts"]
    lengths = starts[neighbours + 1] - starts[neighbours]
    firsts = np.cumsum(lengths) - lengths
    theirs = np.repeat(starts[neighbours] - firsts, lengths) + np.arange(lengths.sum())
    sizes = surveys.directions.counts[theirs].astype(np.float32)
    matches = np.exp(_MATCH_SHARPNESS * (surveys.directions.vectors(theirs) @ unit(means).T)) * sizes[:, None]
    matches = np.add.reduceat(matches, firsts) / np.add.reduceat(sizes, firsts)[:, None]
    weights = matches.T ** (_CHOICE_SHARPNESS / _MATCH_SHARPNESS)
    return weights / weights.sum(axis=1, keepdims=True)


def cluster_distances(means: np.ndarray, substitutes: np.ndarray) -> np.ndarray:
    """1 less the mean of two agreements: the cosine of the contexts, and the overlap of the stand-ins."""
    directions, roots = unit(means), np.sqrt(substitutes)
    return np.clip(1 - (directions @ directions.T + roots @ roots.T) / 2, 0, 1)


def link(distances: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Average linkage of groups of the given sizes: (n - 1, 2) merges, numbered as SciPy's are, and their heights."""
    from neurosem_core.senses.kernels import average_linkage

    merges, heights = np.empty((len(sizes) - 1, 2), np.int64), np.empty(len(sizes) - 1)
    average_linkage(np.array(distances, np.float64, order="C"), np.array(sizes, np.float64), merges, heights)
    return merges, heights


def branch(clusters: Clusters, distances: np.ndarray, fewest_uses: float) -> Branching:
    """Merge the clusters. A branch too small to be a sense, which is most often noise, joins the nearest leaf."""
    sizes = clusters.sizes
    large = _large_branches(*link(distances, sizes), sizes, max(fewest_uses, RAREST_SHARE * float(sizes.sum())))
    weights = np.zeros((len(large), len(sizes)))
    for leaf, members in enumerate(large):
        weights[leaf, members] = sizes[members] / sizes[members].sum()
    leaf_of = np.where(weights.any(axis=0), weights.argmax(axis=0), (weights @ distances).argmin(axis=0))
    totals = np.bincount(leaf_of, sizes)
    order = np.argsort(-totals, kind="stable")
    weights = weights[order]
    return Branching(order.argsort()[leaf_of], *link(weights @ distances @ weights.T, totals[order]))


def spread(distances: np.ndarray, sizes: np.ndarray) -> float:
    """The raw polysemy score."""
    weights = np.sqrt(sizes) / np.sqrt(sizes).sum()
    return float(weights @ distances @ weights / max(1 - weights @ weights, 1e-9))


def _large_branches(merges: np.ndarray, heights: np.ndarray, sizes: np.ndarray, fewest: float) -> list[list[int]]:
    """The clusters of each branch left by undoing the highest merges whose two sides both have `fewest` uses."""
    pairs, totals = merges.tolist(), sizes.tolist()
    for left, right in pairs:
        totals.append(totals[left] + totals[right])
    splits = np.flatnonzero((np.array(totals)[merges].min(axis=1) >= fewest) & (heights > _FINEST_HEIGHT))
    undone = set(splits[1 - MOST_LEAVES :].tolist())
    # A node is None once a split lies under it.
    whole: list[list[int] | None] = [[cluster] for cluster in range(len(sizes))]
    branches = []
    for step, pair in enumerate(pairs):
        sides = [side for node in pair if (side := whole[node])]
        if step in undone:
            branches += sides
        whole.append(sides[0] + sides[1] if len(sides) == 2 and step not in undone else None)
    return branches or [list(range(len(sizes)))]
