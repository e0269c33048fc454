"""A word's senses from coarse to fine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neurosem_core.errors import NeurosemError

Leaves = tuple[int, ...]
Granularity = int | Sequence[Sequence[int]] | None
"""`None` for a word's default, a number of senses, or one's own grouping of the tree's leaves."""


def node_members(merges: np.ndarray) -> np.ndarray:
    """(n_nodes, n_leaves): 1 where the leaf lies under the node."""
    n_leaves = len(merges) + 1
    members = np.eye(2 * n_leaves - 1, n_leaves, dtype=np.float32)
    for node, (left, right) in enumerate(merges.tolist(), n_leaves):
        members[node] = members[left] + members[right]
    return members


@dataclass(frozen=True, eq=False)
class SenseTree:
    """The leaves are the finest senses, and `sizes` counts their sampled uses.

    Merge `i` joins the two nodes `merges[i]` at `heights[i]`, into node `finest + i`, as in SciPy's linkage. The
    default senses are the branches that join above `threshold`. One with less than the share `rarest` would be missed.
    A word whose uses were not examined has one leaf, and `reason` says why.
    """

    sizes: np.ndarray
    merges: np.ndarray
    heights: np.ndarray
    threshold: float
    rarest: float
    reason: str = ""

    @property
    def induced(self) -> bool:
        return not self.reason

    @property
    def sampled(self) -> int:
        return int(self.sizes.sum())

    @property
    def finest(self) -> int:
        return len(self.sizes)

    @property
    def default(self) -> int:
        return 1 + int((self.heights > self.threshold).sum())

    @cached_property
    def nodes(self) -> list[Leaves]:
        """The leaves under each node."""
        return [tuple(np.flatnonzero(row).tolist()) for row in node_members(self.merges)]

    def cut(self, granularity: Granularity = None) -> list[Leaves]:
        """The leaves of each sense, largest sense first. A number beyond what the tree has gives its nearest end."""
        if granularity is None or isinstance(granularity, int | np.integer):
            n_senses = min(max(self.default if granularity is None else int(granularity), 1), self.finest)
            n_merges = self.finest - n_senses
            joined = set(self.merges[:n_merges].ravel().tolist())
            groups = [self.nodes[node] for node in range(self.finest + n_merges) if node not in joined]
        else:
            groups = self._checked(granularity)
        sizes = self.sizes.tolist()
        return sorted(groups, key=lambda leaves: (-sum(sizes[leaf] for leaf in leaves), leaves))

    def colour(self, leaves: Leaves) -> int:
        """0 for the whole word. At a split the side with the largest leaf keeps its number, and the other is new."""
        colours = {0: 0}
        for left, right in self.merges[::-1].tolist():
            colours[max(self.nodes[left][0], self.nodes[right][0])] = len(colours)
        return min(colours[leaf] for leaf in leaves)

    def covering(self, leaves: Leaves) -> list[int]:
        """The fewest nodes that make up these leaves, largest first."""
        left, found = set(leaves), []
        for node in reversed(range(len(self.nodes))):
            if left.issuperset(self.nodes[node]):
                left.difference_update(self.nodes[node])
                found.append(node)
        return sorted(found, key=lambda node: -int(self.sizes[list(self.nodes[node])].sum()))

    def _checked(self, grouping: Sequence[Sequence[int]]) -> list[Leaves]:
        try:
            groups = [tuple(sorted(map(int, leaves))) for leaves in grouping]
        except (TypeError, ValueError):
            groups = []
        if not all(groups) or sorted(leaf for leaves in groups for leaf in leaves) != list(range(self.finest)):
            raise NeurosemError(
                f"A granularity is a whole number of senses, or groups that name each leaf from 0 to {self.finest - 1} "
                "once. Take the groups from the `leaves` of this word's senses."
            )
        return groups


def lone_tree(reason: str) -> SenseTree:
    return SenseTree(np.zeros(1, np.int64), np.zeros((0, 2), np.int64), np.zeros(0), 1.0, 1.0, reason)
