"""Carries a brain model over to an atlas that it was not fitted on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.brain.vectors import ridge_map, unit_vectors, with_ones
from neurosem_core.errors import NeurosemError

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas

_FEWEST_ANCHORS = 200
_LEAST_FIDELITY = 0.3
# A corpus in another language quotes many English words, and their vectors fit a little. But its own commonest words
# are not anchors, and nothing shows that the map holds for them: such an atlas must fit as only the same language does.
_HEAD, _LEAST_HEAD_SHARE, _SAME_LANGUAGE_FIDELITY = 1000, 0.15, 0.7


@dataclass(frozen=True, eq=False)
class Carry:
    """A linear map from the open atlas's vectors to those that the model was fitted on.

    `fidelity` is the mean correlation between a word's carried map and its original one, both less the mean word's,
    on a fifth of the anchors that the map was not fitted on.
    """

    matrix: np.ndarray
    n_anchors: int
    fidelity: float

    def apply(self, vectors: np.ndarray) -> np.ndarray:
        return with_ones(vectors) @ self.matrix

    def __str__(self) -> str:
        return (
            f"Carried over from another atlas through {self.n_anchors:,} shared words. For held-out words, carried "
            f"maps correlate {self.fidelity:.2f} with the original ones."
        )


def carry_over(name: str, atlas: Atlas, words: Sequence[str], home: np.ndarray, gram: np.ndarray) -> Carry:
    """Fit the map on the anchor `words`, whose vectors in the model's own space are `home`, or decline.

    `u @ gram @ v` is the inner product of the maps that the model makes from its vectors `u` and `v`.
    """
    ids = {row: found for row, word in enumerate(words) if (found := atlas.vocabulary.find(word)) is not None}
    if len(ids) < _FEWEST_ANCHORS:
        raise _declined(name, f"they share only {len(ids)} of the {_FEWEST_ANCHORS} common words that are needed")
    source, target = unit_vectors(atlas, [words[row] for row in ids]), home[list(ids)]
    held = np.arange(len(ids)) % 5 == 0
    mean = target[~held].mean(axis=0)
    carried, original = with_ones(source[held]) @ ridge_map(source[~held], target[~held]) - mean, target[held] - mean
    lengths = np.sqrt((carried @ gram * carried).sum(axis=1) * (original @ gram * original).sum(axis=1))
    fidelity = float(np.mean((carried @ gram * original).sum(axis=1) / np.maximum(lengths, 1e-20)))
    if fidelity < _LEAST_FIDELITY:
        raise _declined(name, f"carried maps would correlate only {fidelity:.2f} with the original ones")
    head_share = np.isin(np.flatnonzero(atlas.vocabulary.content)[:_HEAD], list(ids.values())).mean()
    if head_share < _LEAST_HEAD_SHARE and fidelity < _SAME_LANGUAGE_FIDELITY:
        raise _declined(name, f"they share only {head_share:.0%} of this atlas's commonest words, as two languages do")
    return Carry(ridge_map(source, target), len(ids), fidelity)


def _declined(name: str, cause: str) -> NeurosemError:
    return NeurosemError(
        f'The brain model "{name}" was fitted on another atlas, and cannot be carried over to this one: {cause}. '
        "Use the atlas that it was fitted on, or fit a model on this one with neurosem fit-brain."
    )
