"""Word vectors as an encoder reads them: steadied by the word's plural, and by its neighbours among things like the
stimuli. A few dozen scans cannot teach an encoder to ignore the quirks and other meanings of one word's vector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.brain.vectors import nearness, unit_vectors
from neurosem_core.spaces.space import best, unit

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas

_COMMON_WORDS = 40_000
_POOL_WORDS = 6000
_NEIGHBOURS = 15
_PLURAL_COSINE = 0.3  # Under it, a word with an s is taken for another word.
_WORDS_A_BLOCK = 500


@dataclass(frozen=True, eq=False)
class Pool:
    """`words` are where neighbours come from, as far as the atlas has them."""

    atlas: Atlas
    words: Sequence[str]

    @classmethod
    def around(cls, atlas: Atlas, stimuli: Sequence[str]) -> Pool:
        """The 6,000 common words that are nearest to the stimuli."""
        near = nearness(atlas.space.vectors(slice(_COMMON_WORDS)) @ unit_vectors(atlas, stimuli).T)
        return cls(atlas, atlas.vocabulary.spell(atlas.space.ids[np.sort(best(near, _POOL_WORDS))]))

    def of_words(self, words: Sequence[str]) -> np.ndarray:
        """`of_vectors` for the directions midway between the words and their plurals."""
        own = unit_vectors(self.atlas, words)
        plurals = unit_vectors(self.atlas, [self._plural(word) for word in words])
        return self.of_vectors(unit(own + plurals * ((own * plurals).sum(axis=1, keepdims=True) > _PLURAL_COSINE)))

    def of_vectors(self, vectors: np.ndarray) -> np.ndarray:
        """(n, n_dims): the directions midway between unit vectors and the mean of their 15 nearest in the pool."""
        if len(self._vectors) < _NEIGHBOURS:
            return vectors
        sums = np.empty_like(vectors)
        for start in range(0, len(vectors), _WORDS_A_BLOCK):
            block = slice(start, start + _WORDS_A_BLOCK)
            near = np.argpartition(vectors[block] @ self._vectors.T, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
            sums[block] = self._vectors[near].sum(axis=1)
        return unit(vectors + unit(sums))

    def _plural(self, word: str) -> str:
        """The regular English plural, or the word itself if the atlas has none."""
        vocabulary = self.atlas.vocabulary
        word = vocabulary.words[vocabulary.id(word)]
        forms = [f"{word}s", f"{word}es", *[f"{word[:-1]}ies"] * word.endswith("y")]
        return next((form for form in forms if form in vocabulary.index), word)

    @cached_property
    def _vectors(self) -> np.ndarray:
        return unit_vectors(self.atlas, [word for word in self.words if word in self.atlas.vocabulary.index])
