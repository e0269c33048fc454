"""Above the word: the terms that set a text apart from a reference corpus."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from neurosem_core.corpus.encoded import Corpus
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.corpus.vocabulary import LONGEST_TEXT, Vocabulary
from neurosem_core.errors import NeurosemError, check_length
from neurosem_core.lessons.methods import commonest
from neurosem_core.spaces.counts import term_document


@dataclass(frozen=True, eq=False)
class Reference:
    """A corpus's words, and each one's entropy over its documents: 0 if in one alone, 1 if evenly in all."""

    vocabulary: Vocabulary
    entropies: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, n_words: int = 100_000) -> Reference:
        if len(corpus.passages) < 3:
            raise NeurosemError("Entropy compares documents, and the corpus has one. Split it, such as by paragraph.")
        uses = term_document(corpus.tokens, corpus.sentences[corpus.passages], len(corpus.vocabulary))[:n_words]
        totals = uses.sum(1)
        uses.data *= np.log(uses.data)
        entropies = (np.log(totals) - uses.sum(1) / totals) / np.log(uses.shape[1])
        return cls(commonest(corpus.vocabulary, n_words), np.clip(entropies, 0, 1))


def key_terms(text: str, reference: Reference) -> pd.DataFrame:
    """word, count, rank, reference_rank, rank_ratio, entropy, entropy_weight: a row for each word, commonest first.

    A key term has a low `rank_ratio`, its rank in the text over its rank in the reference (equal counts share their
    mean rank), and a high `entropy_weight`, log₂(1 + count) × (1 − entropy). A word that the reference lacks ranks
    just past its end, and gets the mean entropy of its rarest tenth. Numbers are left out.
    """
    check_length("text", text, LONGEST_TEXT)
    uses = pd.Series([word for word in tokenise(text) if not word[0].isdigit()]).value_counts()
    if len(uses) < 2:
        raise NeurosemError("Key terms stand out among other words. Write or paste a few sentences.")
    size = len(reference.vocabulary)
    ids = np.array([reference.vocabulary.index.get(word, size) for word in uses.index])
    entropies = np.append(reference.entropies, reference.entropies[size * 9 // 10 :].mean())[ids]
    count, rank = uses.to_numpy(), uses.rank(ascending=False).to_numpy()
    return pd.DataFrame(
        {
            "word": uses.index,
            "count": count,
            "rank": rank,
            "reference_rank": ids + 1,
            "rank_ratio": rank / (ids + 1),
            "entropy": entropies,
            "entropy_weight": np.log2(1 + count) * (1 - entropies),
        }
    )
