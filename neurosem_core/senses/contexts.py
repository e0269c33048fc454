"""A use of a word as a vector: what its context says about the word that fills the gap."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.spaces.space import Space, unit
from neurosem_core.storage import Folder

REACH = 40
"""Words further than this from a use play no part in it."""

# The blocks of a use's features. The last is known only in the corpus, where sentences have others around them.
BEFORE, AFTER, NEAR, SENTENCE, AROUND = range(5)
N_BLOCKS = 5

CLOSENESS = (0.75 ** np.arange(REACH + 1)).astype(np.float32)
"""A word's weight in the block `NEAR`, by its distance from the use."""

_HALF_WEIGHT_FREQUENCY = 3e-4


@dataclass(frozen=True, eq=False)
class Words:
    """What the features are made of: each word's centred vector, and a weight that falls with its frequency."""

    vocabulary: Vocabulary
    space: Space

    @cached_property
    def weights(self) -> np.ndarray:
        """(n_words,) a / (a + frequency), from Arora, Liang and Ma (2017)."""
        frequencies = self.vocabulary.counts / max(self.vocabulary.counts.sum(), 1)
        return (_HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + frequencies)).astype(np.float32)

    def centre(self) -> np.ndarray:
        """(n_dims,) the weighted mean vector of running text."""
        mass = self.weights * self.vocabulary.counts.astype(np.float32)
        return mass @ self.space.vectors() / mass.sum()


@dataclass(frozen=True, eq=False)
class Encoder:
    """A linear map from a use's features to its context vector.

    The features are `N_BLOCKS` sums of word vectors less `centre`: the word before, the word after, and at length 1 the
    near words, the sentence and the text around it. `maps` is (N_BLOCKS, n_dims, n_dims), `means` (N_BLOCKS, n_dims);
    the context vector is the sum of `(features[b] - means[b]) @ maps[b]` over the sentence's blocks, at length 1.
    """

    centre: np.ndarray
    means: np.ndarray
    maps: np.ndarray

    @cached_property
    def offset(self) -> np.ndarray:
        return np.einsum("bi,bij->j", self.means[:AROUND], self.maps[:AROUND])

    def encode(self, features: np.ndarray) -> np.ndarray:
        """(n_uses, n_dims) context vectors from (n_uses, N_BLOCKS, n_dims) features."""
        n_uses, _, n_dims = features.shape
        own = features.reshape(n_uses, -1)[:, : AROUND * n_dims]
        return unit(own @ self.maps[:AROUND].reshape(-1, n_dims) - self.offset)

    def surroundings(self, features: np.ndarray) -> np.ndarray:
        """As `encode`, for the text around each sentence; zero where there is none."""
        around = features[:, AROUND]
        return unit((around - self.means[AROUND]) @ self.maps[AROUND]) * around.any(axis=1, keepdims=True)

    def parts(self, words: Words, ids: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """(n, n_dims): what each word of a sentence adds to the context vector, before `offset` is taken away.

        `distances` are the words' signed places, counted from the use, and at most `REACH`.
        """
        vectors = words.space.vectors(ids) - self.centre
        weights = words.weights[ids]
        blocks = np.stack([distances == -1, distances == 1, weights * CLOSENESS[np.abs(distances)], weights])
        blocks[NEAR:] /= np.maximum(np.linalg.norm(blocks[NEAR:] @ vectors, axis=1, keepdims=True), 1e-12)
        return ((blocks[:, :, None] * vectors) @ self.maps[:AROUND]).sum(axis=0)

    def save(self, folder: Path) -> None:
        for name in ("centre", "means", "maps"):
            np.save(folder / f"context_{name}.npy", getattr(self, name).astype(np.float32))

    @classmethod
    def load(cls, folder: Folder) -> "Encoder":
        return cls(*(folder.array(f"context_{name}.npy") for name in ("centre", "means", "maps")))
