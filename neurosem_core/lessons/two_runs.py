"""Two trainings of a 2-D space on the same counts, and the turn that lays one on the other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.alignment.procrustes import procrustes
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.lessons.sample import word_id
from neurosem_core.lessons.skipgram import chance_counts, fit_skip_gram
from neurosem_core.spaces.space import best

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_N_CONTEXTS = 300
# Without weight decay, runs could also differ by a stretch, which no turn undoes.
_DECAY = 1e-4
_STEPS = 600


@dataclass(frozen=True)
class Turn:
    """Anticlockwise by `degrees`, after swapping left and right if `mirrored`."""

    degrees: float = 0
    mirrored: bool = False

    @classmethod
    def fitted(cls, source: np.ndarray, target: np.ndarray) -> Turn:
        """Procrustes' turn of (n, 2) anchors."""
        matrix = procrustes(source, target)
        return cls(float(np.degrees(np.arctan2(-matrix[1, 0], matrix[1, 1]))), bool(np.linalg.det(matrix) < 0))

    def __call__(self, points: np.ndarray) -> np.ndarray:
        cos, sin = np.cos(np.radians(self.degrees)), np.sin(np.radians(self.degrees))
        return (points * (-1 if self.mirrored else 1, 1)) @ np.array([[cos, sin], [-sin, cos]])


def train_flat(vocabulary: Vocabulary, counts: csr_array, words: Sequence[str], seed: int) -> np.ndarray:
    """(n_words, 2) skip-gram vectors, fitted to the words' commonest content contexts from a random start."""
    ids = np.array([word_id(vocabulary, word) for word in words])
    rows = counts[ids].toarray()
    contexts = best(rows.sum(0) * vocabulary.content, _N_CONTEXTS)
    return fit_skip_gram(
        rows[:, contexts], chance_counts(counts, ids, contexts), 2, decay=_DECAY, steps=_STEPS, seed=seed
    )[0]


def gap(first: np.ndarray, second: np.ndarray) -> float:
    """The root mean square distance between matching points."""
    return float(np.sqrt(((first - second) ** 2).sum(1).mean()))


def shape_agreement(first: np.ndarray, second: np.ndarray) -> float:
    """The correlation between the distances within one set of points and those within the other."""
    from scipy.spatial.distance import pdist

    return float(np.corrcoef(pdist(first), pdist(second))[0, 1])
