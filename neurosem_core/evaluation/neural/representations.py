"""The representations that every neural task compares.

A predicted scan is a linear function of a word's features, so it can hold nothing that they do not. The control is
therefore a random projection of the same features to as many voxels: only a lead over it is owed to the brain.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.brain.encoding.features import FeatureSet, choose_features, embedded_verbs
from neurosem_core.brain.model import BrainModel
from neurosem_core.brain.vectors import unit_vectors
from neurosem_core.errors import NeurosemError
from neurosem_core.evaluation.estimates import Estimate
from neurosem_core.evaluation.task import Score, Unsuited

NEURAL, VECTORS, EARLY, LATE, RANDOM = "neural", "word vectors", "early fusion", "late fusion", "random projection"
METHODS = (NEURAL, VECTORS, EARLY, LATE, RANDOM)
_BASELINES = {NEURAL: RANDOM, EARLY: VECTORS, LATE: VECTORS}


@dataclass(frozen=True, eq=False)
class Represented:
    """Words, with a row each in the matrix of every method but late fusion, which joins the methods' results."""

    words: Sequence[str]
    matrices: dict[str, np.ndarray]

    @classmethod
    def of(cls, words: Sequence[str], vectors: np.ndarray, features: np.ndarray, scans: np.ndarray) -> "Represented":
        projection = np.random.default_rng(0).normal(size=(features.shape[1], scans.shape[1]))
        neural, random = _standard(scans), _standard(features @ projection)
        early = np.hstack([_standard(vectors), neural]) / np.sqrt(2, dtype=np.float32)
        return cls(words, {NEURAL: neural, VECTORS: vectors, EARLY: early, RANDOM: random})

    def rows(self, words: Sequence[str]) -> np.ndarray:
        return np.array([self._index[word] for word in words], np.intp)

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def open_nouns(atlas: Atlas) -> BrainModel:
    try:
        return BrainModel.open("nouns", atlas)
    except NeurosemError as error:
        raise Unsuited(str(error)) from None


def features_for(atlas: Atlas, stimuli: Sequence[str], words: Sequence[str]) -> FeatureSet:
    """The built-in features of an encoder of `stimuli`, with rows for all of the atlas's `words` too."""
    try:
        return choose_features("both", atlas, stimuli, embedded_verbs(atlas, [*stimuli, *words]))
    except NeurosemError as error:
        raise Unsuited(str(error)) from None


def represent(atlas: Atlas, words: Sequence[str]) -> Represented:
    """Those of `words` that the atlas has, with their scans as the nouns model predicts them."""
    model = open_nouns(atlas)
    words = [word for word in dict.fromkeys(words) if word in atlas]
    features = features_for(atlas, model.stimuli.words, words).matrix(words)
    return Represented.of(words, unit_vectors(atlas, words), features, model.values(words))


def compared(
    estimates: Mapping[str, Estimate],
    measure: str,
    part: str,
    coverage: float,
    chance: float,
    published: Mapping[str, float],
    table: str,
    headline: bool = False,
    note: str = "",
) -> list[Score]:
    """A score for each method: the neural one against the control, fusions against word vectors, the rest by chance."""
    return [
        Score.of(
            method,
            measure,
            part,
            estimates[method],
            coverage,
            (_BASELINES[method], estimates[_BASELINES[method]]) if method in _BASELINES else ("chance", chance),
            (published[method], f"Athanasiou 2019, Table {table}") if method in published else None,
            headline and method == NEURAL,
            note if method == NEURAL else "",
        )
        for method in METHODS
    ]


def _standard(rows: np.ndarray) -> np.ndarray:
    """Centred, with a total variance of 1."""
    return ((rows - rows.mean(axis=0)) / np.sqrt(rows.var(axis=0).sum())).astype(np.float32)
