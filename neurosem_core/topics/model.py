"""A topic model: how often each word is used in each topic, and the topics of any text."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.spaces.space import best
from neurosem_core.storage import map_array

# LDA's two Dirichlet priors: on a text's topics, and on a topic's words.
ALPHA = 0.05
ETA = 0.02

_STEPS = 15
_NAME_RELEVANCE = 0.35


@dataclass(frozen=True, eq=False)
class TopicModel:
    """`shares[r, k]` is the part of the uses of word `ids[r]` that falls to topic `k`."""

    vocabulary: Vocabulary
    ids: np.ndarray
    shares: np.ndarray

    @classmethod
    def from_uses(cls, vocabulary: Vocabulary, ids: np.ndarray, uses: np.ndarray) -> "TopicModel":
        """From (n_words, n_topics) counts."""
        shares = uses / np.maximum(uses.sum(axis=1, keepdims=True), 1e-20)
        return cls(vocabulary, ids.astype(np.int32), shares.astype(np.float16))

    @property
    def n_topics(self) -> int:
        return self.shares.shape[1]

    @cached_property
    def uses(self) -> np.ndarray:
        """(n_words, n_topics) expected counts."""
        return self.shares.astype(np.float32) * self.vocabulary.counts[self.ids, None].astype(np.float32)

    @cached_property
    def probabilities(self) -> np.ndarray:
        """(n_words, n_topics) p(word | topic)."""
        return word_probabilities(self.uses)

    def top_words(self, topic: int, k: int = 10, relevance: float = 0.6) -> np.ndarray:
        """The rows of the topic's best words, by the relevance of Sievert and Shirley (2014).

        At 1 they rank by probability in the topic; at 0, by that probability over the one in the whole corpus.
        """
        overall = self.vocabulary.counts[self.ids]
        return best(np.log(self.probabilities[:, topic]) - (1 - relevance) * np.log(overall), k)

    def names(self) -> list[str]:
        """For each topic, three telling words, no two of which begin alike: "music · album · band"."""
        names: list[str] = []
        for topic in range(self.n_topics):
            chosen: list[str] = []
            words = self.vocabulary.spell(self.ids[self.top_words(topic, 30, _NAME_RELEVANCE)])
            # Short words come last, as they are so often particles and abbreviations: "al", "san", "get".
            for word in sorted(words, key=lambda word: word.isascii() and len(word) < 4):
                if not any(same_stem(word, other) for other in chosen):
                    chosen.append(word)
                if len(chosen) >= 3 and " · ".join(chosen) not in names:
                    break
            names.append(" · ".join(chosen))
        return names

    def infer(
        self, tokens: np.ndarray, starts: np.ndarray, stops: np.ndarray, priors: np.ndarray | float = ALPHA
    ) -> np.ndarray:
        """(n_texts, n_topics) posteriors of the texts `tokens[starts[i]:stops[i]]`. Rows sum to one."""
        from neurosem_core import simd
        from neurosem_core.topics import lda_kernel

        padded, uses = simd.padded_zeros(len(starts), self.n_topics), simd.padded_zeros(len(starts), self.n_topics)
        padded[:, : self.n_topics] = priors
        texts = (_read_only(tokens, np.int32), np.array(starts, np.int64), np.array(stops, np.int64))
        lda_kernel.infer(*texts, self._rows, self._phi, simd.lanes_of(uses), padded, uses, _STEPS, uses[:0])
        theta = (uses + padded)[:, : self.n_topics]
        return theta / theta.sum(axis=1, keepdims=True)

    def posterior(self, word_ids: np.ndarray) -> np.ndarray:
        """(n_topics,) p(topic | text). A text with no telling word gets the same for every topic."""
        return self.infer(word_ids, np.array([0]), np.array([len(word_ids)]))[0]

    def keep(self, topics: np.ndarray) -> "TopicModel":
        """The model with only these topics."""
        return TopicModel(self.vocabulary, self.ids, self.shares[:, topics])

    def save(self, folder: Path) -> None:
        np.save(folder / "lda_words.npy", self.ids)
        np.save(folder / "lda_shares.npy", self.shares)

    @classmethod
    def load(cls, folder: Path, vocabulary: Vocabulary) -> "TopicModel":
        return cls(vocabulary, map_array(folder / "lda_words.npy"), map_array(folder / "lda_shares.npy"))

    @cached_property
    def _rows(self) -> np.ndarray:
        return row_table(self.ids, len(self.vocabulary))

    @cached_property
    def _phi(self) -> np.ndarray:
        from neurosem_core import simd

        phi = simd.padded_zeros(*self.shares.shape)
        phi[:, : self.n_topics] = self.probabilities
        return phi


def word_probabilities(uses: np.ndarray) -> np.ndarray:
    """p(word | topic) from (n_words, n_topics) counts."""
    smoothed = uses + np.float32(ETA)
    smoothed /= smoothed.sum(axis=0)
    return smoothed


def row_table(ids: np.ndarray, n_words: int) -> np.ndarray:
    """For each word of the vocabulary its position in `ids`, or -1."""
    rows = np.full(n_words, -1, np.int32)
    rows[ids] = np.arange(len(ids))
    return rows


def same_stem(word: str, other: str) -> bool:
    length = min(len(word), len(other), 5)
    return length >= 3 and word[:length] == other[:length]


def _read_only(array: np.ndarray, dtype: type) -> np.ndarray:
    """Numba compiles once for arrays that can be written and once for mapped ones. This makes all look mapped."""
    view: np.ndarray = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view
