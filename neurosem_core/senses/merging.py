"""The second pass: a word's clusters, merged into a tree of senses."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.senses.clusters import Clusters
from neurosem_core.senses.kernels import average_linkage
from neurosem_core.senses.stand_ins import StandIns
from neurosem_core.senses.tree import node_members

THRESHOLD = 0.57
"""Branches that join above this height are different senses, by default."""

MOST_LEAVES = 12
RAREST_SHARE = 0.015
FEWEST_USES = 8

# Nearly any word is also the name of some song or shop, so a use with a capital counts for less toward a sense's size.
_NAME_WEIGHT = 0.55
# A split's height gains this much for each factor of e by which its smaller side passes a tenth of the uses.
_SIZE_BONUS, _USUAL_SHARE = 0.055, 0.1
# Branches that join below this height differ too little to be worth keeping apart at any granularity.
_FINEST_HEIGHT = 0.4
# A sense this small has few stand-ins among the word's neighbours, so its clusters are compared again through its own.
_MINOR_SHARE, _MINOR_HEIGHT = 0.25, 0.62
# The polysemy score loses this much for each factor of e by which a split's smaller side falls short of half.
_BALANCE = 0.06


@dataclass(frozen=True, eq=False)
class Branching:
    """A tree over leaves, which are groups of clusters: cluster `c` lies in leaf `leaf_of[c]`.

    Leaves are numbered from the largest. Merge `i` joins the two nodes `merges[i]` at `heights[i]`, into node
    `n_leaves + i`. `gap` is the raw polysemy score: the widest split, less a little for being lopsided.
    """

    leaf_of: np.ndarray
    merges: np.ndarray
    heights: np.ndarray
    gap: float


def link(distances: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Average linkage of groups of the given sizes: (n - 1, 2) merges, numbered as SciPy's are, and their heights."""
    merges, heights = np.empty((len(sizes) - 1, 2), np.int64), np.empty(len(sizes) - 1)
    average_linkage(np.array(distances, np.float64, order="C"), np.array(sizes, np.float64), merges, heights)
    return merges, heights


def merge_clusters(clusters: Clusters, stand_ins: StandIns, fewest_uses: float) -> Branching:
    sizes, means = clusters.sizes, clusters.means
    distances, total = stand_ins.distances(means), float(sizes.sum())
    weights = sizes - (1 - _NAME_WEIGHT) * clusters.capitals
    fewest = max(fewest_uses, RAREST_SHARE * total)
    for members in _branches(*link(distances, sizes), weights, fewest, _MINOR_HEIGHT):
        if 2 * fewest <= weights[members].sum() and sizes[members].sum() <= _MINOR_SHARE * total and len(members) > 1:
            own, block = stand_ins.of_branch(sizes[members] @ means[members], sizes @ means), np.ix_(members, members)
            distances[block] = np.maximum(distances[block], own.distances(means[members]))
    return branch(distances, sizes, weights, fewest)


def branch(distances: np.ndarray, sizes: np.ndarray, weights: np.ndarray, fewest: float) -> Branching:
    """The tree of clusters with these distances. `weights` are their `sizes` as they count toward a sense.

    A branch that weighs less than `fewest`, which is most often noise, joins the nearest leaf.
    """
    merges, heights = link(distances, sizes)
    smaller = _totals(merges, weights)[merges].min(axis=1)
    gap = (heights + _BALANCE * np.log(2 * smaller / weights.sum()))[smaller >= fewest].max(initial=0)
    large = _branches(merges, heights, weights, fewest, _FINEST_HEIGHT)
    parts = np.zeros((len(large), len(sizes)))
    for leaf, members in enumerate(large):
        parts[leaf, members] = sizes[members] / sizes[members].sum()
    leaf_of = np.where(parts.any(axis=0), parts.argmax(axis=0), (parts @ distances).argmin(axis=0))
    order = np.argsort(-np.bincount(leaf_of, sizes), kind="stable")
    leaf_of, parts = order.argsort()[leaf_of], parts[order]

    merges, heights = link(parts @ distances @ parts.T, np.bincount(leaf_of, sizes))
    smaller = (node_members(merges) @ np.bincount(leaf_of, weights))[merges].min(axis=1)
    heights += _SIZE_BONUS * np.log(smaller / weights.sum() / _USUAL_SHARE)
    return Branching(leaf_of, *_rising(merges, np.clip(heights, 0, 1)), float(gap))


def _totals(merges: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each node's weight."""
    totals = weights.tolist()
    for left, right in merges.tolist():
        totals.append(totals[left] + totals[right])
    return np.array(totals)


def _branches(
    merges: np.ndarray, heights: np.ndarray, weights: np.ndarray, fewest: float, lowest: float
) -> list[list[int]]:
    """The clusters of each branch left by undoing the merges above `lowest` whose two sides both weigh `fewest`."""
    splits = np.flatnonzero((_totals(merges, weights)[merges].min(axis=1) >= fewest) & (heights > lowest))
    undone = set(splits[1 - MOST_LEAVES :].tolist())
    # A node is None once a split lies under it.
    whole: list[list[int] | None] = [[cluster] for cluster in range(len(weights))]
    branches = []
    for step, pair in enumerate(merges.tolist()):
        sides = [side for node in pair if (side := whole[node])]
        if step in undone:
            branches += sides
        whole.append(sides[0] + sides[1] if len(sides) == 2 and step not in undone else None)
    return branches or [list(range(len(weights)))]


def _rising(merges: np.ndarray, heights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same tree with no merge lower than one under it, and its merges in order of height."""
    n_leaves = len(merges) + 1
    raised = [0.0] * n_leaves
    for (left, right), height in zip(merges.tolist(), heights.tolist(), strict=True):
        raised.append(max(height, raised[left], raised[right]))
    heights = np.array(raised[n_leaves:])
    order = np.argsort(heights, kind="stable")
    return np.concatenate([np.arange(n_leaves), n_leaves + order.argsort()])[merges[order]], heights[order]
