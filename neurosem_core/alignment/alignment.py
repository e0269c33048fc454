"""The maps of all topics, with the anchors that they were fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from neurosem_core.alignment.anchors import anchor_scores
from neurosem_core.alignment.procrustes import procrustes
from neurosem_core.errors import NeurosemError
from neurosem_core.spaces.space import Space, unit
from neurosem_core.storage import digest, map_array

_MOST_ANCHORS = 5000


@dataclass(frozen=True, eq=False)
class Alignment:
    """`maps` is (n_topics, n_dims, n_dims). `candidates` are word ids, best `scores` (lowest) first.

    `used` marks those that some map was fitted on. `quality` is (n_topics, 2): the mean cosine of the other words'
    topic vectors to their global ones, raw and aligned.
    """

    maps: np.ndarray
    candidates: np.ndarray
    scores: np.ndarray
    used: np.ndarray
    quality: np.ndarray

    @property
    def fingerprint(self) -> str:
        return digest([self.quality.tolist(), int(self.used.sum())])

    def apply(self, topic: int, vectors: np.ndarray) -> np.ndarray:
        """The topic's raw unit vectors, as unit vectors of the global space."""
        return unit(vectors @ self.maps[topic])

    def nearest(
        self, topic: int, space: Space, query: np.ndarray, k: int, exclude: int | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """`Space.nearest` among the topic's aligned vectors, for a query in the global space."""
        return space.nearest(self.maps[topic] @ query, k, exclude)

    def save(self, folder: Path) -> None:
        for name, array in vars(self).items():
            np.save(folder / f"alignment_{name}.npy", array)

    @classmethod
    def load(cls, folder: Path) -> "Alignment":
        return cls(*(map_array(folder / f"alignment_{name}.npy") for name in cls.__dataclass_fields__))


def align(space: Space, topic_spaces: Sequence[Space]) -> Alignment:
    """Choose anchors and fit a map for each topic. A topic with few of the anchors adds its own next best words."""
    candidates, scores = anchor_scores(space, topic_spaces)
    ranks = np.zeros(len(space), np.int64)
    ranks[candidates] = np.arange(len(candidates))
    n_anchors = min(_MOST_ANCHORS, len(candidates) // 2)
    used = np.zeros(len(candidates), bool)
    maps = []
    for topic in topic_spaces:
        if len(topic) <= space.n_dims:
            raise NeurosemError(f"A space of {len(topic)} words cannot be aligned in {space.n_dims} dimensions.")
        own = ranks[topic.ids]
        wanted = max((own < n_anchors).sum(), min(8 * space.n_dims, len(topic) // 2), space.n_dims)
        rows = np.argsort(own)[:wanted]
        used[own[rows]] = True
        maps.append(procrustes(topic.vectors(rows), space.vectors(topic.ids[rows])))
    quality = np.full((len(maps), 2), np.nan, np.float32)
    for k, topic in enumerate(topic_spaces):
        if len(rows := np.flatnonzero(~used[ranks[topic.ids]])):
            source, target = topic.vectors(rows), space.vectors(topic.ids[rows])
            quality[k] = np.vdot(source, target) / len(rows), np.vdot(source @ maps[k], target) / len(rows)
    return Alignment(np.stack(maps), candidates, scores, used, quality)
