"""The words that may be anchors, the words that may not, and each strategy's ranking."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from neurosem_core.alignment.maps import Map, fit_map
from neurosem_core.alignment.procrustes import procrustes
from neurosem_core.alignment.recipe import Recipe
from neurosem_core.alignment.scores import count_topics, paper_scores, per_topic_scores
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import NeurosemError
from neurosem_core.spaces.space import Space

HELD_OUT_EVERY = 10

_MOST_ROUNDS = 5
_SETTLED = 0.01


class Candidates:
    """The words with a topic vector, ready to be ranked. Each score and ranking is worked out once, when first needed.

    `held_out` marks every tenth word of the vocabulary, which is in order of frequency. No strategy may take one, so
    all are judged on the same words. `scores` passes in the scaled score where it is known already.
    """

    def __init__(
        self,
        space: Space,
        topic_spaces: Sequence[Space],
        vocabulary: Vocabulary | None = None,
        scores: np.ndarray | None = None,
    ) -> None:
        self.space, self.topic_spaces, self.vocabulary = space, topic_spaces, vocabulary
        self.n_topics = count_topics(space, topic_spaces)
        self.held_out = space.ids % HELD_OUT_EVERY == HELD_OUT_EVERY - 1
        for topic in topic_spaces:
            if len(topic) <= space.n_dims:
                raise NeurosemError(f"A space of {len(topic)} words cannot be aligned in {space.n_dims} dimensions.")
            if np.count_nonzero(~self.held_out[topic.ids]) < space.n_dims:
                self.held_out[topic.ids] = False  # It has none to spare.
        self._scores = {} if scores is None else {"scaled": scores}
        self._rankings: dict[str, np.ndarray] = {}

    def scores(self, kind: str = "scaled") -> np.ndarray:
        """(n_words,) a score in `recipe.SCORES`; NaN for a word with no topic vector."""
        if kind not in self._scores:
            spaces = self.space, self.topic_spaces
            found = paper_scores(*spaces) if kind == "paper" else per_topic_scores(*spaces, scaled=kind == "scaled")
            self._scores[kind] = found
        return self._scores[kind]

    @cached_property
    def ids(self) -> np.ndarray:
        """All candidates, held-out ones too, by their scaled score."""
        return self._by(self.scores()).astype(np.int32)

    def ranking(self, recipe: Recipe) -> np.ndarray:
        """The ids of the words that the recipe's strategy may take, in the order in which it takes them."""
        if recipe.anchors == "own":
            return self._allowed(self._listed(recipe.words))
        if recipe.anchors == "random":
            return self._allowed(np.random.default_rng(recipe.seed).permutation(len(self.space)))
        if recipe.anchors not in self._rankings:
            self._rankings[recipe.anchors] = self._allowed(self._rank(recipe.anchors))
        return self._rankings[recipe.anchors]

    def ranked_rows(self, ranking: np.ndarray, topics: Sequence[int]) -> list[np.ndarray]:
        """For each of `topics`, the rows of its space that hold words of `ranking`, in that order."""
        place = np.full(len(self.space), len(ranking), np.int32)
        place[ranking] = np.arange(len(ranking))
        places = (place.take(self.topic_spaces[topic].ids) for topic in topics)
        return [own.argsort()[: np.count_nonzero(own < len(ranking))] for own in places]

    def pairs(self, topic: int, rows: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray]:
        """The unit vectors of some rows of a topic's space: its own, and the global ones of the same words."""
        space = self.topic_spaces[topic]
        return space.vectors(rows), self.space.vectors(space.ids[rows])

    def held_out_rows(self, topic: int) -> np.ndarray:
        return np.flatnonzero(self.held_out[self.topic_spaces[topic].ids])

    def fit(self, topic: int, rows: np.ndarray, kind: str) -> Map:
        """The topic's map, with the words in `rows` of its space as anchors."""
        if kind != "orthogonal":
            return fit_map(kind, *self.pairs(topic, rows))
        # A rotation needs only source.T @ target, so one side can carry both lengths: a third of the time saved.
        space = self.topic_spaces[topic]
        source = space.codes.take(rows, axis=0).astype(np.float32, copy=False)
        target = self.space.codes.take(space.ids[rows], axis=0).astype(np.float32, copy=False)
        source *= self._inverse_lengths[topic][rows, None]
        return fit_map(kind, source, target)

    @cached_property
    def held_out_moments(self) -> np.ndarray:
        """(n_topics, n_dims, n_dims) means of x'y over held-out words. A rotation's mean cosine is its dot with one."""
        pairs = (self.pairs(topic, self.held_out_rows(topic)) for topic in range(len(self.topic_spaces)))
        return np.array([source.T @ target / np.float32(len(source) or np.nan) for source, target in pairs])

    @cached_property
    def _inverse_lengths(self) -> list[np.ndarray]:
        """For each topic's words, one over the product of the lengths of their two codes."""
        return [topic.inverse_lengths * self.space.inverse_lengths[topic.ids] for topic in self.topic_spaces]

    def _rank(self, strategy: str) -> np.ndarray:
        if strategy == "all":
            return self.space.ids
        if strategy == "frequent":
            return self._by(-self.space.counts.astype(np.int64))
        if strategy == "worst":
            return self.ids[::-1]
        return self._refine() if strategy == "refined" else self._by(self.scores(strategy))

    def _refine(self) -> np.ndarray:
        """Section 6.2.2: align on each topic's better half, rank by semantic range, and repeat until it settles.

        The range is the trace of the covariance of a word's aligned topic vectors, and the narrowest comes first. A
        word of one topic has none, and follows in the order of its score.
        """
        ranking, before = self._allowed(self.ids), np.zeros(len(self.space), bool)
        place = np.zeros(len(self.space), np.int64)
        place[self.ids] = np.arange(len(self.ids))
        n = self.n_topics[self.ids]
        for _ in range(_MOST_ROUNDS):
            sums, used = np.zeros((len(self.ids), self.space.n_dims), np.float32), np.zeros_like(before)
            for k, rows in enumerate(self.ranked_rows(ranking, range(len(self.topic_spaces)))):
                topic, anchors = self.topic_spaces[k], rows[: max(len(rows) // 2, self.space.n_dims)]
                sums[place[topic.ids]] += topic.vectors() @ procrustes(*self.pairs(k, anchors))
                used[topic.ids[anchors]] = True
            ranges = np.where(n > 1, (n - np.einsum("ij,ij->i", sums, sums) / n) / np.maximum(n - 1, 1), np.inf)
            ranking = self._allowed(self.ids[np.argsort(ranges, kind="stable")])
            if np.count_nonzero(used & ~before) < _SETTLED * used.sum():
                break
            before = used
        return ranking

    def _listed(self, words: Sequence[str]) -> np.ndarray:
        if self.vocabulary is None:
            raise NeurosemError("A list of anchors needs the vocabulary that it refers to.")
        ids = dict.fromkeys(map(self.vocabulary.find, words))
        return np.array([word_id for word_id in ids if word_id is not None], np.int64)

    def _by(self, values: np.ndarray) -> np.ndarray:
        ids = np.flatnonzero(self.n_topics)
        return ids[np.argsort(values[ids], kind="stable")]

    def _allowed(self, ids: np.ndarray) -> np.ndarray:
        return ids[(self.n_topics[ids] > 0) & ~self.held_out[ids]].astype(np.intp)
