"""Similarity as a weighted squared distance between predicted scans (Eq 4.4), with weights learnt on MEN."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.brain.vectors import ridge_map
from neurosem_core.evaluation.estimates import spearman
from neurosem_core.evaluation.neural.representations import LATE, NEURAL, VECTORS, Represented, compared, represent
from neurosem_core.evaluation.neural.sets import CONCRETE_MEN, load_concrete_men
from neurosem_core.evaluation.sets.words import Pair
from neurosem_core.evaluation.task import Score, require_items
from neurosem_core.progress import Progress

_TOP_RATING = 50
_MOST, _LEAST = 0.85 * _TOP_RATING, 0.1 * _TOP_RATING
_DOUBT = "The published 0.83 on the most similar pairs comes from an indexing fault in the authors' code."


@dataclass(frozen=True, eq=False)
class Similarity:
    """Each method's predicted rating of a pair, from 0 to 1 or near it.

    `weights[method]` is b of Eq 4.4 with an intercept last. Word vectors get their cosine, on the same scale, and late
    fusion is the mean of that and the neural similarity.
    """

    represented: Represented
    weights: dict[str, np.ndarray]

    @classmethod
    def fit(cls, represented: Represented, pairs: Sequence[Pair]) -> "Similarity":
        first, second = map(represented.rows, _sides(pairs))
        ratings = np.array([[pair.rating / _TOP_RATING] for pair in pairs])
        weights = {}
        for method, matrix in represented.matrices.items():
            squares = (matrix[first] - matrix[second]) ** 2
            if method == VECTORS:
                # Between unit vectors, the squared distance is 2 - 2 cos: one weight for all dimensions.
                slope, intercept = np.polyfit(squares.sum(axis=1), ratings[:, 0], 1)
                weights[method] = np.append(np.full(matrix.shape[1], slope), intercept)
            else:
                weights[method] = ridge_map(squares, ratings)[:, 0]
        return cls(represented, weights)

    def between(self, first: Sequence[str], second: Sequence[str]) -> dict[str, np.ndarray]:
        """(n_first, n_second) for each method."""
        similarities = {}
        for method, matrix in self.represented.matrices.items():
            a, b = matrix[self.represented.rows(first)], matrix[self.represented.rows(second)]
            weights, intercept = self.weights[method][:-1], self.weights[method][-1]
            similarities[method] = intercept + (a**2 @ weights)[:, None] + b**2 @ weights - 2 * (a * weights) @ b.T
        return similarities | {LATE: (similarities[NEURAL] + similarities[VECTORS]) / 2}

    def of_pairs(self, pairs: Sequence[Pair]) -> dict[str, np.ndarray]:
        return {method: np.diagonal(matrix) for method, matrix in self.between(*_sides(pairs)).items()}


def _sides(pairs: Sequence[Pair]) -> tuple[list[str], list[str]]:
    return [pair.word1 for pair in pairs], [pair.word2 for pair in pairs]


def known_pairs(atlas: Atlas, pairs: Sequence[Pair]) -> list[Pair]:
    known = [pair for pair in pairs if pair.word1 in atlas and pair.word2 in atlas]
    require_items(len(known), CONCRETE_MEN)
    return known


def words_of(pairs: Sequence[Pair]) -> list[str]:
    return list(dict.fromkeys(word for pair in pairs for word in (pair.word1, pair.word2)))


def learn_similarity(
    atlas: Atlas, data: Path, words: Sequence[str], splits: Sequence[str] = ("dev", "test")
) -> Similarity:
    """Eq 4.4 for `words`, with weights from these splits of MEN's concrete nouns."""
    pairs = known_pairs(atlas, [pair for split in splits for pair in load_concrete_men(data, split)])
    return Similarity.fit(represent(atlas, [*words_of(pairs), *words]), pairs)


def run(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    everything = load_concrete_men(data, "test")
    test = known_pairs(atlas, everything)
    predicted = learn_similarity(atlas, data, words_of(test), ["dev"]).of_pairs(test)
    parts = {
        "concrete nouns": (lambda rating: rating >= 0, 0.48, 0.76),
        "most and least similar": (lambda rating: (rating > _MOST) | (rating < _LEAST), 0.88, 0.73),
        "least similar": (lambda rating: rating < _LEAST, 0.63, 0.43),
        "most similar": (lambda rating: rating > _MOST, 0.83, 0.14),
    }
    gold, all_gold = (np.array([pair.rating for pair in pairs]) for pairs in (test, everything))
    scores: list[Score] = []
    for part, (chooses, neural, vectors) in parts.items():
        if (chosen := chooses(gold)).sum() > 2:
            estimates = {method: spearman(values[chosen], gold[chosen]) for method, values in predicted.items()}
            coverage, published = chosen.sum() / chooses(all_gold).sum(), {NEURAL: neural, VECTORS: vectors}
            whole = not scores
            scores += compared(
                estimates, "Spearman", part, coverage, 0, published, "4.2", whole, "" if whole else _DOUBT
            )
    return scores
