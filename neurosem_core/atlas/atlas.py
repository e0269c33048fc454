"""The atlas as users ask it."""

from __future__ import annotations

import copy
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from neurosem_core.alignment.alignment import Alignment
from neurosem_core.atlas import evidence
from neurosem_core.atlas import similarity as similarities
from neurosem_core.atlas.meanings import Meanings
from neurosem_core.atlas.sense_queries import SenseQueries
from neurosem_core.atlas.store import ATLAS, Topic, read_topic_vectors
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.paths import ASSETS_DIR
from neurosem_core.senses.tree import Granularity
from neurosem_core.spaces import nibbles
from neurosem_core.spaces.space import Space, best
from neurosem_core.storage import Folder, digest
from neurosem_core.topics.model import TopicModel

if TYPE_CHECKING:
    from pandas import DataFrame


class Atlas(SenseQueries):
    """A vocabulary, a global space, a space for each topic, and the maps between them.

    It never changes, so threads can share one. A `topic` is a number or a label from `topics()`.
    """

    def __init__(self, folder: Folder) -> None:
        # All files are mapped now, so that an open atlas outlives the replacement of its folder.
        self.folder = folder
        self.vocabulary = Vocabulary.load(folder.path)
        ids = np.arange(len(self.vocabulary), dtype=np.int32)
        self.space = Space(ids, folder.array("global_vectors.npy"), self.vocabulary.counts)

        entries = folder.json("topics.json")
        self.topic_info = [Topic(entry["label"], entry["n_tokens"], entry["titles"]) for entry in entries]
        self.labels = [topic.label for topic in self.topic_info]
        self._topic_words, self._topic_codes, self._topic_counts = read_topic_vectors(folder)
        self._offsets = np.cumsum([0, *(entry["n_words"] for entry in entries)])

        self._alignment = Alignment.load(folder.path) if entries else None
        self.topic_model = TopicModel.load(folder.path, self.vocabulary) if "lda_words.npy" in folder else None
        self.meanings = Meanings(folder, self.vocabulary, self.space)
        self.fingerprint = folder.fingerprint

    @classmethod
    def open(cls, folder: str | PathLike[str] | None = None) -> Atlas:
        """The atlas in a folder, or the embedded one."""
        return cls(ATLAS.open(ASSETS_DIR / "atlas" if folder is None else Path(folder).expanduser()))

    def __repr__(self) -> str:
        return f"<Atlas of {len(self):,} words, {len(self.labels)} topics, {self.space.n_dims} dimensions>"

    def __len__(self) -> int:
        return len(self.vocabulary)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.vocabulary.find(word) is not None

    @property
    def manifest(self) -> dict[str, Any]:
        return self.folder.manifest

    @property
    def ordered(self) -> bool:
        """Whether the topics are labels with an order, such as decades."""
        return self.manifest["ordered"]

    @cached_property
    def topic_spaces(self) -> list[Space]:
        """Each topic's raw vectors."""
        codes = nibbles.unpack(self._topic_codes) if self._topic_codes.dtype == np.uint8 else self._topic_codes
        parts = map(slice, self._offsets, self._offsets[1:])
        return [Space(self._topic_words[part], codes[part], self._topic_counts[part]) for part in parts]

    @cached_property
    def space_fingerprint(self) -> str:
        """Changes with the vocabulary and the global vectors, and with nothing else."""
        return digest([self.manifest["files"][name] for name in ("words.json", "global_vectors.npy")])

    @cached_property
    def senses_fingerprint(self) -> str:
        """As `space_fingerprint`, and changes too when senses are found anew, which renumbers their leaves."""
        return digest([self.space_fingerprint, self.manifest["files"].get("sense_codes.npy")])

    @property
    def alignment(self) -> Alignment:
        if self._alignment is None:
            raise NeurosemError(
                "This atlas has a single space, so there is nothing to align. "
                "Build an atlas from a corpus, or import several vector files."
            )
        return self._alignment

    def with_alignment(self, alignment: Alignment) -> Atlas:
        """The same atlas under other maps, with its own `fingerprint`. This one stays as it is."""
        view = copy.copy(self)
        view.topic_spaces, view._alignment = self.topic_spaces, alignment
        view.fingerprint = digest([self.folder.fingerprint, alignment.fingerprint])
        return view

    def topic_id(self, topic: int | str) -> int:
        if isinstance(topic, str) and topic in self.labels:
            return self.labels.index(topic)
        if isinstance(topic, int | np.integer) and 0 <= topic < len(self.labels):
            return int(topic)
        choice = f"Give a label, or a number from 0 to {len(self.labels) - 1}." if self.labels else "It has no topics."
        raise NeurosemError(f"This atlas has no topic {quoted(str(topic))}. {choice}")

    def places(self, word: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The word's topics, its row in the space of each, and its uses there; most uses first."""
        found = np.flatnonzero(self._topic_words == self.vocabulary.id(word))
        counts = self._topic_counts[found].astype(np.int64)
        order = np.argsort(-counts, kind="stable")
        topics = self._offsets.searchsorted(found[order], side="right") - 1
        return topics, found[order] - self._offsets[topics], counts[order]

    def topics(self) -> DataFrame:
        """topic, label, tokens, words, and the mean cosine to the global vector of non-anchors, raw and aligned."""
        quality = self.alignment.quality if self.labels else np.zeros((0, 2))
        return _table(
            topic=np.arange(len(self.labels)),
            label=self.labels,
            tokens=[topic.n_tokens for topic in self.topic_info],
            words=np.diff(self._offsets),
            raw_cosine=quality[:, 0],
            aligned_cosine=quality[:, 1],
        )

    def topics_of(self, word: str) -> DataFrame:
        """topic, label, count, share: the topics where the word has a vector, most uses first. Shares sum to one."""
        topics, _, counts = self.places(word)
        weights = counts if counts.any() else np.ones(len(counts))
        return _table(topic=topics, label=[self.labels[t] for t in topics], count=counts, share=weights / weights.sum())

    def vector(self, word: str, topic: int | str | None = None, aligned: bool = True) -> np.ndarray:
        """The word's unit vector: the global one, or a topic's own, unsmoothed."""
        space, row = self._locate(word, topic)
        vector = space.vectors(row)
        return self.alignment.apply(self.topic_id(topic), vector) if aligned and topic is not None else vector

    def topic_vectors(self, word: str, aligned: bool = True) -> np.ndarray:
        """(n_topics, n_dims) unit vectors, in the order of `topics_of`."""
        topics, rows, _ = self.places(word)
        vectors = np.empty((len(topics), self.space.n_dims), np.float32)
        for i, (topic, row) in enumerate(zip(topics.tolist(), rows.tolist(), strict=True)):
            raw = self.topic_spaces[topic].vectors(row)
            vectors[i] = self.alignment.apply(topic, raw) if aligned else raw
        return vectors

    def neighbours(self, word: str, topic: int | str | None = None, k: int = 10) -> DataFrame:
        """word, cosine: the nearest other words, in the global space or in a topic's."""
        space, row = self._locate(word, topic)
        ids, cosines = space.neighbours(row, _positive(k))
        return _table(word=self.vocabulary.spell(ids), cosine=cosines)

    def topic_neighbours(self, word: str, k: int = 10) -> DataFrame:
        """topic, word, cosine: the word's neighbours in each of its topics, in the order of `topics_of`."""
        topics, rows, _ = self.places(word)
        k = _positive(k)
        found = [self.topic_spaces[t].neighbours(row, k) for t, row in zip(topics.tolist(), rows.tolist(), strict=True)]
        topics, ids, cosines = _stack(topics, found)
        return _table(topic=topics, word=self.vocabulary.spell(ids), cosine=cosines)

    def neighbours_of(
        self, vector: np.ndarray, topic: int | str | None = None, k: int = 10, exclude: str | None = None
    ) -> DataFrame:
        """word, cosine: the words nearest to any vector of the global space; with a topic, among its aligned ones."""
        if np.shape(vector) != (self.space.n_dims,) or not np.isfinite(vector).all():
            raise NeurosemError(f"A vector of this atlas is {self.space.n_dims} finite numbers. Start from `vector`.")
        skip = None if exclude is None else self.vocabulary.id(exclude)
        if topic is None:
            ids, cosines = self.space.nearest(vector, _positive(k), skip)
        else:
            topic = self.topic_id(topic)
            ids, cosines = self.alignment.nearest(topic, self.topic_spaces[topic], vector, _positive(k), skip)
        return _table(word=self.vocabulary.spell(ids), cosine=cosines)

    def cross_topic_neighbours(self, word: str, topic: int | str | None = None, k: int = 10) -> DataFrame:
        """word, topic, label, cosine: the nearest aligned vectors from any topic, each other word once."""
        vector, skip, k = self.vector(word, topic), self.vocabulary.id(word), _positive(k)
        found = [self.alignment.nearest(t, space, vector, k, skip) for t, space in enumerate(self.topic_spaces)]
        topics, ids, cosines = _stack(np.arange(len(found)), found)
        order = best(cosines, len(cosines))
        top = order[np.sort(np.unique(ids[order], return_index=True)[1])[:k]]
        labels = [self.labels[t] for t in topics[top]]
        return _table(word=self.vocabulary.spell(ids[top]), topic=topics[top], label=labels, cosine=cosines[top])

    def anchors(self) -> DataFrame:
        """word, score, used: every candidate, best first. The score is a distance, so the best is the lowest."""
        alignment = self.alignment
        return _table(word=self.vocabulary.spell(alignment.candidates), score=alignment.scores, used=alignment.used)

    def topic_posterior(self, text: str) -> np.ndarray:
        """(n_topics,) p(topic | text)."""
        if self.topic_model is None:
            raise NeurosemError("Imported vectors have no topic model. Build an atlas from a corpus to get one.")
        return self.topic_model.posterior(self.vocabulary.encode(text))

    def similarity(
        self, word1: str, word2: str, context1: str | None = None, context2: str | None = None, method: str = "best"
    ) -> float:
        """How alike two words are in meaning, each in its context if one is given. 1 is the most."""
        return similarities.similarity(self, word1, word2, context1, context2, method)

    def topic_senses(self, word: str, granularity: Granularity = None) -> np.ndarray:
        """For each row of `topics_of`, the position in `senses` of the sense that the word mostly has there."""
        return evidence.topic_senses(self, word, granularity)

    def concordance(
        self, word: str, granularity: Granularity = None, limit: int = 2000, topic: int | str | None = None
    ) -> DataFrame:
        """left, match, right, sense, label, probability, topic, topic_label, title: uses from across the corpus."""
        return evidence.concordance(self, word, granularity, limit, topic)

    def _locate(self, word: str, topic: int | str | None) -> tuple[Space, int]:
        word_id = self.vocabulary.id(word)
        if topic is None:
            return self.space, word_id
        topic = self.topic_id(topic)
        if (row := self.topic_spaces[topic].row(word_id)) is None:
            own = ", ".join(map(str, self.places(word)[0])) or "none"
            raise NeurosemError(
                f"{quoted(word)} is too rare in topic {topic} ({self.labels[topic]}) to have a vector there. "
                f"Its topics: {own}."
            )
        return self.topic_spaces[topic], row


def _positive(k: int) -> int:
    if k < 1:
        raise NeurosemError(f"Ask for one neighbour or more, not {k}.")
    return k


def _stack(topics: np.ndarray, found: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, ...]:
    """Each topic's ids and cosines, as three columns."""
    ids = np.concatenate([np.zeros(0, np.int32), *(part[0] for part in found)])
    cosines = np.concatenate([np.zeros(0, np.float32), *(part[1] for part in found)])
    return np.repeat(topics, [len(part[0]) for part in found]), ids, cosines


def _table(**columns: Any) -> DataFrame:
    from pandas import DataFrame

    return DataFrame(columns)
