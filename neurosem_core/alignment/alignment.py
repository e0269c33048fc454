"""The maps of all topics, with the anchors that they were fitted on."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import xxhash

from neurosem_core.alignment.anchors import Candidates
from neurosem_core.alignment.maps import Map
from neurosem_core.alignment.recipe import Recipe
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.spaces.space import Space, best, quantise, unit
from neurosem_core.storage import digest, map_array, read_json, write_json

FILE_PREFIX = "alignment_"
POORLY_ALIGNED = "Poorly aligned"
POOR_COSINE = 0.4

_ARRAYS = ("maps", "landmarks", "candidates", "scores", "used", "quality")
_SPARE = 8


@dataclass(frozen=True, eq=False)
class Alignment:
    """`maps` and `landmarks` stack the arrays of each topic's `Map`; a linear one is (n_dims, n_dims).

    `candidates` are word ids, best scaled `scores` (lowest) first, and `used` marks those that some map was fitted on.
    `quality` is (n_topics, 2): the mean cosine of held-out words' topic vectors to their global ones, raw and aligned.
    """

    recipe: Recipe
    maps: np.ndarray
    landmarks: np.ndarray
    candidates: np.ndarray
    scores: np.ndarray
    used: np.ndarray
    quality: np.ndarray
    _mapped: dict[int, Space] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the recipe and with any number in any array."""
        arrays = [xxhash.xxh3_64_hexdigest(getattr(self, name).tobytes()) for name in _ARRAYS]
        return digest([vars(self.recipe), arrays])

    @property
    def cosine(self) -> float:
        """The mean over topics of the held-out words' cosine to their global vectors, once aligned."""
        return float(np.ma.masked_invalid(self.quality[:, 1]).mean(keepdims=True).filled(np.nan)[0])

    def map(self, topic: int) -> Map:
        return Map(self.maps[topic], self.landmarks[topic])

    def apply(self, topic: int, vectors: np.ndarray) -> np.ndarray:
        """The topic's raw unit vectors, as unit vectors of the global space."""
        return self.map(topic)(vectors)

    def nearest(
        self, topic: int, space: Space, query: np.ndarray, k: int, exclude: int | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """`Space.nearest` among the aligned vectors of the topic's `space`, for a query in the global space."""
        if self.recipe.map == "orthogonal":  # Turning the query back is the same, and needs no second copy.
            return space.nearest(self.maps[topic] @ query, k, exclude)
        if topic not in self._mapped:
            self._mapped[topic] = Space(space.ids, quantise(self.apply(topic, space.vectors())), space.counts)
        ids, _ = self._mapped[topic].nearest(query, k + _SPARE, exclude)
        cosines = self.apply(topic, space.vectors(space.rows(ids))) @ unit(query)
        order = best(cosines, k)
        return ids[order], cosines[order]

    def cautions(self, labels: Sequence[str]) -> list[str]:
        """A note for the atlas's manifest, if any topic aligned too poorly to trust."""
        poor = [quoted(label) for label, cosine in zip(labels, self.quality[:, 1], strict=True) if cosine < POOR_COSINE]
        return [f"{POORLY_ALIGNED}, with a mean cosine under {POOR_COSINE}: {', '.join(poor)}."] if poor else []

    def save(self, folder: Path) -> None:
        write_json(folder / f"{FILE_PREFIX}recipe.json", asdict(self.recipe))
        arrays = {name: getattr(self, name) for name in _ARRAYS} | {"used": np.packbits(self.used)}
        for name, array in arrays.items():
            np.save(folder / f"{FILE_PREFIX}{name}.npy", array)

    @classmethod
    def load(cls, folder: Path) -> "Alignment":
        arrays = {name: map_array(folder / f"{FILE_PREFIX}{name}.npy") for name in _ARRAYS}
        arrays["used"] = np.unpackbits(arrays["used"], count=len(arrays["candidates"])).view(bool)
        return cls(Recipe(**read_json(folder / f"{FILE_PREFIX}recipe.json")), **arrays)


def align(
    space: Space, topic_spaces: Sequence[Space], recipe: Recipe | None = None, vocabulary: Vocabulary | None = None
) -> Alignment:
    """Score the words, choose anchors and fit each topic's map. Only a recipe with its own words needs `vocabulary`."""
    return fit_alignment(Candidates(space, topic_spaces, vocabulary), recipe or Recipe())


def fit_alignment(candidates: Candidates, recipe: Recipe) -> Alignment:
    """As `align`, with the scores that `candidates` has already worked out."""
    topics = range(len(candidates.topic_spaces))
    anchors = [rows[: recipe.n_anchors] for rows in candidates.ranked_rows(candidates.ranking(recipe), topics)]
    _check_enough(anchors, candidates.space.n_dims, recipe)
    maps = _fit_maps(candidates, anchors, recipe.map)
    weights = np.array([each.weights for each in maps])

    moments = candidates.held_out_moments
    if recipe.map == "orthogonal":
        aligned = np.einsum("kij,kij->k", moments, weights)
    else:
        pairs = (candidates.pairs(topic, candidates.held_out_rows(topic)) for topic in topics)
        aligned = [np.vdot(each(x), y) / (len(x) or np.nan) for each, (x, y) in zip(maps, pairs, strict=True)]
    quality = np.column_stack([np.einsum("kii->k", moments), aligned]).astype(np.float32)

    used = np.zeros(len(candidates.space), bool)
    for topic, rows in zip(candidates.topic_spaces, anchors, strict=True):
        used[topic.ids[rows]] = True
    ids, landmarks = candidates.ids, np.array([each.landmarks for each in maps])
    return Alignment(recipe, weights, landmarks, ids, candidates.scores()[ids], used[ids], quality)


def _fit_maps(candidates: Candidates, anchors: Sequence[np.ndarray], kind: str) -> list[Map]:
    """A topic to a core. BLAS's own threads slow matrices this small, and their number would change the result."""
    import scipy.linalg  # noqa: F401  SciPy has a BLAS of its own, which must be loaded to be limited.
    from threadpoolctl import threadpool_limits

    from neurosem_core.workers import Workers

    with threadpool_limits(1, "blas"):
        return list(Workers().map(lambda topic: candidates.fit(topic, anchors[topic], kind), range(len(anchors))))


def _check_enough(anchors: Sequence[np.ndarray], n_dims: int, recipe: Recipe) -> None:
    if not (short := [len(rows) for rows in anchors if len(rows) < n_dims]):
        return
    cause = f"Too few anchors: with fewer than {n_dims}, a map in {n_dims} dimensions is undetermined."
    if recipe.n_anchors is not None and recipe.n_anchors < n_dims:
        raise NeurosemError(f"{cause} Ask for at least {n_dims}, and better {8 * n_dims:,}, not {recipe.n_anchors}.")
    raise NeurosemError(
        f"{cause} Your list falls short in {len(short)} of {len(anchors)} topics, one of which can use only "
        f"{min(short)} of its words. Add common words: a topic uses those that it has and that are not held out."
    )
