"""How far apart two clusters of a word are in meaning, and not merely in setting."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neurosem_core.senses.surveys import Surveys
from neurosem_core.senses.vectors import shifted
from neurosem_core.spaces.space import unit

_NEIGHBOURS = 100
_SHARPNESS = 20


@dataclass(frozen=True, eq=False)
class StandIns:
    """The words that could stand in for the one at `row`: the neighbours of `vector`, with all their clusters.

    A neighbour stands in for a cluster as far as it has one of its own like it. The same words stand in for "hospital"
    in a novel and in a report, but those for a "bank" that lends have no uses by a river.
    """

    surveys: Surveys
    row: int
    vector: np.ndarray

    def distances(self, means: np.ndarray) -> np.ndarray:
        """(n, n) for the clusters' (n, n_dims) mean contexts: 1 less the mean of two agreements.

        One is the cosine of the contexts. The other is the Bhattacharyya overlap of two distributions over neighbours,
        each in proportion to the root of the mean of exp(`_SHARPNESS` x cosine) over the neighbour's uses.
        """
        directions, (theirs, shares) = unit(means), self._clusters
        roots = unit(np.sqrt(np.sqrt(shares @ np.exp(theirs @ (_SHARPNESS * directions.T)))).T)
        return np.clip(1 - (directions @ directions.T + roots @ roots.T) / 2, 0, 1)

    def of_branch(self, own: np.ndarray, usual: np.ndarray) -> "StandIns":
        """Those of one sense, from its mean context and the whole word's."""
        return StandIns(self.surveys, self.row, shifted(self.vector, own, usual, self.surveys.lift))

    @cached_property
    def _clusters(self) -> tuple[np.ndarray, np.ndarray]:
        """The (m, n_dims) directions of the neighbours' clusters, and the (n_neighbours, m) share of each."""
        from scipy.sparse import csr_array

        space = self.surveys.space
        neighbours = space.rows(space.nearest(self.vector, _NEIGHBOURS, space.ids[self.row])[0])
        directions, shares, bounds = self.surveys.main_clusters(neighbours)
        return directions, csr_array((shares, np.arange(len(shares)), bounds))
