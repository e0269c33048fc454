"""Neighbours by angle and by distance, among rows of counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.lessons.sample import word_id
from neurosem_core.spaces.space import best

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Rows:
    """A sparse matrix with a row for each word. Unlike a `Space`, it keeps the rows' lengths."""

    def __init__(self, vocabulary: Vocabulary, matrix: csr_array) -> None:
        self.vocabulary, self.matrix = vocabulary, matrix.astype(np.float64)
        self._squares = self.matrix.power(2).sum(1)

    def neighbours(self, word: str, k: int = 10) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The nearest words by cosine, and by Euclidean distance. Both tables have word, uses, cosine and distance."""
        row = word_id(self.vocabulary, word)
        dots = self.matrix @ self.matrix[[row]].toarray()[0]
        table = pd.DataFrame(
            {
                "word": self.vocabulary.words,
                "uses": self.vocabulary.counts,
                "cosine": dots / np.sqrt(np.maximum(self._squares * self._squares[row], 1e-30)),
                "distance": np.sqrt(np.maximum(self._squares + self._squares[row] - 2 * dots, 0)),
            }
        ).drop(index=row)
        return table.iloc[best(table["cosine"].to_numpy(), k)], table.iloc[best(-table["distance"].to_numpy(), k)]
