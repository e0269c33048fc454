"""From words to a model's features."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.brain.pooling import Pool
from neurosem_core.brain.store import Table
from neurosem_core.brain.vectors import unit_vectors, with_ones
from neurosem_core.errors import NeurosemError, quoted

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas


@dataclass(frozen=True, eq=False)
class Features:
    """Makes rows of [word vector, row of the table, 1], without the parts that the model lacks.

    `to_home` takes the atlas's vectors to the model's own space. A word that the table does not list gets
    `[vector, 1] @ fill` for its row; with no `fill` it has no features. With a `pool`, the word vector is a pooled one.
    """

    atlas: Atlas
    to_home: Callable[[np.ndarray], np.ndarray]
    n_dims: int
    table: Table
    fill: np.ndarray | None
    pool: Pool | None

    def spelling(self, word: str) -> str:
        """The word as the atlas spells it, or as the table does if that is all that the model reads."""
        if not self.n_dims and (row := self.table.row(word)) >= 0:
            return self.table.words[row]
        return self.atlas.vocabulary.words[self.atlas.vocabulary.id(word)]

    def of_words(self, words: Sequence[str]) -> np.ndarray:
        rows = np.array([self.table.row(word) for word in words], np.intp)
        features = np.ones((len(words), self.n_dims + self.table.values.shape[1] + 1), np.float32)
        features[rows >= 0, self.n_dims : -1] = self.table.values[rows[rows >= 0]]
        if unlisted := [word for word, row in zip(words, rows, strict=True) if row < 0]:
            features[rows < 0, self.n_dims : -1] = self._estimated(unit_vectors(self.atlas, unlisted), unlisted[0])
        if self.n_dims:
            vectors = self.pool.of_words(words) if self.pool else unit_vectors(self.atlas, words)
            features[:, : self.n_dims] = self.to_home(vectors)
        return features

    def of_vectors(self, vectors: np.ndarray, what: str) -> np.ndarray:
        """For unit vectors in the open atlas's global space. `what` names them in an error."""
        home = self.to_home(self.pool.of_vectors(vectors) if self.pool else vectors)
        return with_ones(np.hstack([home[:, : self.n_dims], self._estimated(vectors, what)]))

    def _estimated(self, vectors: np.ndarray, what: str) -> np.ndarray:
        if self.fill is None:
            raise NeurosemError(
                f"This brain model has features for {len(self.table.words):,} words, such as "
                f"{', '.join(self.table.words[:3])}, and none for {quoted(what)}. Try one, or another model."
            )
        return with_ones(self.to_home(vectors)) @ self.fill
