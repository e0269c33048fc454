"""What GloVe and skip-gram aim at, shown by fitting them afresh to a corner of a corpus's counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.lessons.skipgram import chance_counts, fit_skip_gram
from neurosem_core.spaces.glove import train_glove

if TYPE_CHECKING:
    from scipy.sparse import csr_array

N_WORDS = 100


def glove_fit(vocabulary: Vocabulary, counts: csr_array, n_dims: int, epochs: int) -> pd.DataFrame:
    """first, second, count, target (log count), fitted: each pair that meets among the commonest content words."""
    ids = np.flatnonzero(vocabulary.content)[:N_WORDS]
    corner = counts[ids][:, ids]
    rows, columns = corner.nonzero()
    seen = corner.toarray()[rows, columns]
    fitted = train_glove(corner, n_dims, epochs).fitted(rows, columns)
    return _pairs(vocabulary, ids[rows], ids[columns], seen, np.log(seen), fitted)


def skip_gram_fit(vocabulary: Vocabulary, counts: csr_array, n_dims: int, negatives: int) -> pd.DataFrame:
    """As `glove_fit`. The target is PMI − log `negatives`, and what is fitted is a dot product."""
    ids = np.flatnonzero(vocabulary.content)[:N_WORDS]
    corner, chance = counts[ids][:, ids].toarray(), chance_counts(counts, ids, ids)
    words, contexts = fit_skip_gram(corner, chance, n_dims, negatives)
    met = corner.nonzero()
    target = np.log(corner[met] / chance[met] / negatives)
    return _pairs(vocabulary, ids[met[0]], ids[met[1]], corner[met], target, (words @ contexts.T)[met])


def _pairs(
    vocabulary: Vocabulary,
    first: np.ndarray,
    second: np.ndarray,
    seen: np.ndarray,
    target: np.ndarray,
    fitted: np.ndarray,
) -> pd.DataFrame:
    names = {"first": vocabulary.spell(first), "second": vocabulary.spell(second)}
    return pd.DataFrame({**names, "count": seen.astype(int), "target": target, "fitted": fitted})
