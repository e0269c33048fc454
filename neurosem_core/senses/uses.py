"""A fair sample of each word's uses in a corpus, and their features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from neurosem_core import simd
from neurosem_core.corpus.encoded import Corpus
from neurosem_core.senses import kernels
from neurosem_core.senses.contexts import N_BLOCKS, Words
from neurosem_core.storage import map_array

MOST_USES = 2000
MOST_A_PASSAGE = 5
"""One long article must not make a sense by itself."""


def uses_a_word(corpus: Corpus) -> int:
    """Fewer in a small corpus, whose build is short."""
    return min(max(len(corpus.tokens) // 12_000, 500), MOST_USES)


@dataclass(frozen=True, eq=False)
class Uses:
    """Some uses of one word, in the corpus's order: for each, its token, sentence and passage.

    `case` is 1 for a capital, -1 for a small letter, and 0 at the start of a sentence, where it says nothing.
    """

    word: int
    places: np.ndarray
    sentences: np.ndarray
    passages: np.ndarray
    case: np.ndarray

    def __len__(self) -> int:
        return len(self.places)


@dataclass(frozen=True)
class Sample:
    """The folder that `draw_sample` wrote. Its arrays are memory-mapped, and it pickles as its path."""

    corpus: Corpus
    folder: Path

    def __reduce__(self) -> tuple[type, tuple[Corpus, Path]]:
        return Sample, (self.corpus, self.folder)

    @cached_property
    def arrays(self) -> dict[str, np.ndarray]:
        return {path.stem: map_array(path) for path in self.folder.glob("*.npy")}

    def uses(self, word: int, seed: int, limit: int | None = None) -> Uses:
        """At most `limit` uses, or what the corpus's size allows, and `MOST_A_PASSAGE` from one passage."""
        random = np.random.default_rng([seed, word])
        part = slice(*self.arrays["starts"][word : word + 2])
        places, passage_starts = self.arrays["places"][part], self.arrays["passage_starts"]
        passages = passage_starts.searchsorted(places, side="right") - 1
        shuffled = np.argsort(passages + random.random(len(places)))
        fair = shuffled[np.arange(len(places)) - passages.searchsorted(passages) < MOST_A_PASSAGE]
        chosen = np.sort(random.permutation(fair)[: limit or uses_a_word(self.corpus)])
        places, sentences = places[chosen].astype(np.int64), self.arrays["sentences"][part][chosen]
        case = (2 * self.corpus.capitalised[places].astype(np.float32) - 1) * (
            places > self.corpus.sentences[sentences]
        )
        return Uses(word, places, sentences, passages[chosen], case)

    def features(self, uses: Uses) -> np.ndarray:
        """(n_uses, N_BLOCKS, n_dims), as `contexts.Encoder` describes them."""
        vectors, passages, sentences = self.arrays["vectors"], self.arrays["passage_starts"], self.corpus.sentences
        starts = (passages[uses.passages], sentences[uses.sentences])
        stops = (sentences[uses.sentences + 1], passages[uses.passages + 1])
        spans = np.column_stack([*starts, uses.places, *stops])
        features = np.empty((len(uses) * N_BLOCKS, vectors.shape[1]), np.float32)
        lanes = simd.lanes_of(vectors)
        kernels.gather_features(self.corpus.tokens, spans, vectors, self.arrays["weights"], lanes, features)
        return features.reshape(len(uses), N_BLOCKS, -1)[:, :, : len(self.arrays["centre"])]

    def topics(self, uses: Uses) -> np.ndarray:
        """(n_uses, n_topics or a few more): 1 where the use's sentence is in the topic's sub-corpus."""
        return np.unpackbits(self.arrays["topics"][uses.sentences], axis=1)


def draw_sample(
    corpus: Corpus, words: Words, targets: np.ndarray, subcorpora: Sequence[np.ndarray], seed: int, folder: Path
) -> Sample:
    """Index up to about twice `MOST_USES` uses of each target, spread evenly over the corpus."""
    keep = np.zeros(len(corpus.vocabulary), np.float32)
    keep[targets] = 2 * MOST_USES / np.maximum(corpus.vocabulary.counts[targets], 1)
    counts = np.zeros(len(keep), np.int64)
    draw = partial(kernels.sample_places, corpus.tokens, corpus.sentences, keep)
    draw(counts, seed, np.zeros(0, np.int64), np.zeros(0, np.int32))
    starts = np.concatenate([[0], np.cumsum(counts)])
    places, sentences = np.empty(starts[-1], np.int64), np.empty(starts[-1], np.int32)
    draw(starts[:-1].copy(), seed, places, sentences)

    centre = words.centre()
    vectors = simd.padded_zeros(len(words.space), words.space.n_dims)
    vectors[:, : len(centre)] = words.space.vectors() - centre
    topics = np.zeros((len(corpus.sentences) - 1, -(-len(subcorpora) // 8)), np.uint8)
    for topic, members in enumerate(subcorpora):
        topics[members, topic // 8] |= 128 >> topic % 8
    arrays = {
        "topics": topics,
        "starts": starts,
        "places": places,
        "sentences": sentences,
        "passage_starts": corpus.sentences[corpus.passages],
        "centre": centre,
        "vectors": vectors,
        "weights": words.weights,
    }
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    return Sample(corpus, folder)
