"""A few typed sentences, and their matrices with the words written on."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from neurosem_core.corpus.tokens import tokenise
from neurosem_core.errors import NeurosemError
from neurosem_core.spaces import counts

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LONGEST = 2000
MOST_SENTENCES = 16

_SENTENCE_END = re.compile(r"\n|(?<=[.!?])\s+")


def split_sentences(text: str) -> list[str]:
    """The sentences and lines of a short text, or a hint if there is too little or too much to work on."""
    sentences = [part.strip() for part in _SENTENCE_END.split(text[:LONGEST]) if tokenise(part)]
    if len(text) > LONGEST or len(sentences) > MOST_SENTENCES:
        raise NeurosemError(f"That is too much to draw. Keep to {MOST_SENTENCES} sentences and {LONGEST:,} characters.")
    if not any(len(set(tokenise(sentence))) > 1 for sentence in sentences):
        raise NeurosemError("A word is known by its company. Write a sentence or two, each of a few words.")
    return sentences


@dataclass(frozen=True, eq=False)
class SmallText:
    """`words` are in the order of their first use, and `sentences` hold their positions in it."""

    words: list[str]
    sentences: list[list[int]]

    @classmethod
    def of(cls, text: str) -> SmallText:
        sentences = [tokenise(sentence) for sentence in split_sentences(text)]
        words = list(dict.fromkeys(word for sentence in sentences for word in sentence))
        return cls(words, [[words.index(word) for word in sentence] for sentence in sentences])

    def term_document(self, tf_idf: bool = False) -> pd.DataFrame:
        """Words by sentences, which are numbered from 1."""
        uses = counts.term_document(*self._arrays())
        matrix = counts.tf_idf(uses) if tf_idf else uses
        return pd.DataFrame(matrix.toarray(), self.words, range(1, len(self.sentences) + 1))

    def cooccurrences(self, window: int, weighting: str = "flat") -> pd.DataFrame:
        return self._square(self._near(window, weighting).toarray())

    def pmi(self, window: int, shift: float | None = None) -> pd.DataFrame:
        """PMI, with NaN for pairs that never meet; with a `shift`, max(PMI − log shift, 0)."""
        near = self._near(window)
        if shift is not None:
            return self._square(counts.positive_pmi(near, shift).toarray())
        return self._square(np.where(near.toarray() > 0, counts.pmi(near).toarray(), np.nan))

    def lsa(self, n_dims: int) -> Lsa:
        weighted = counts.tf_idf(counts.term_document(*self._arrays()))
        if not weighted.data.any():
            raise NeurosemError("LSA compares sentences. Write two or more, with some different words.")
        left, strengths, right = counts.truncated_svd(weighted, n_dims)
        vectors = pd.DataFrame(left * strengths, self.words, range(1, len(strengths) + 1))
        rebuilt = pd.DataFrame(vectors.to_numpy() @ right, self.words, range(1, len(self.sentences) + 1))
        return Lsa(vectors, rebuilt, float((strengths**2).sum() / (weighted.data**2).sum()))

    def _arrays(self) -> tuple[np.ndarray, np.ndarray, int]:
        return np.concatenate(self.sentences), np.cumsum([0, *map(len, self.sentences)]), len(self.words)

    def _near(self, window: int, weighting: str = "flat") -> csr_array:
        return counts.cooccurrences(*self._arrays(), window, weighting)

    def _square(self, values: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(values, self.words, self.words)


@dataclass(frozen=True, eq=False)
class Lsa:
    """Word `vectors` (U s), the tf-idf matrix `rebuilt` from them, and the share of its sum of squares `kept`."""

    vectors: pd.DataFrame
    rebuilt: pd.DataFrame
    kept: float


def largest_cell(matrix: pd.DataFrame) -> tuple[str, str, float]:
    """The row, column and value of a matrix's largest entry."""
    row, column = matrix.stack().idxmax()
    return row, str(column), float(matrix.loc[row, column])
