"""How well a fit does on papers that it never saw, and the trust that this earns each word."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from neurosem_core.brain.literature.density import PaperMaps
from neurosem_core.brain.literature.regression import Regression, tf_idf
from neurosem_core.brain.literature.trust import expected_score, level
from neurosem_core.spaces.space import unit

_FULL_WEIGHT_PAPERS = 5
_MOST_PAPERS_TO_HIDE = 50


def observe(maps: PaperMaps, mean_map: np.ndarray, basis: np.ndarray) -> np.ndarray:
    """(n_papers, rank): each paper's whole map less `mean_map`, at length 1, along the rows of `basis`."""
    products = maps.project(np.vstack([basis, mean_map]).T)
    lengths = np.sqrt(1 - 2 * products[:, -1:] + mean_map @ mean_map)
    return (products[:, :-1] - basis @ mean_map) / lengths


def paper_scores(fit: Regression, codes: np.ndarray, counts: Any, observed: np.ndarray) -> np.ndarray:
    """2-vs-2 for each paper, predicted as the tf-idf-weighted sum of its terms' `codes` less the mean paper's."""
    return two_vs_two(unit(tf_idf(counts, fit.idf) @ codes - fit.mean_paper @ codes) @ observed.T)


def two_vs_two(cosines: np.ndarray) -> np.ndarray:
    """For each paper, the share of the others with which the true pairing has a larger sum of cosines than the swap.

    `cosines[i, j]` is between prediction i and observation j. The mean is the accuracy over all pairs.
    """
    margins = cosines.diagonal()[:, None] - cosines
    wins = 0.5 + 0.5 * np.sign(margins + margins.T)
    return (wins.sum(axis=1) - 0.5) / (len(wins) - 1)


def word_scores(codes: np.ndarray, counts: Any, observed: np.ndarray) -> pd.DataFrame:
    """Term, score, weight: the area under the ROC curve for telling, by its map, the papers that use a term.

    The weight grows with their number up to five, so that a noisy score counts less and no common word dominates.
    """
    uses = (counts > 0).T.tocsr()
    n_using, n = uses.sum(axis=1), counts.shape[0]
    terms = np.flatnonzero((n_using > 0) & (n_using < n))
    rank_sums = np.concatenate(
        [
            np.take_along_axis(uses[part].toarray(), (codes[part] @ observed.T).argsort(axis=1), axis=1) @ np.arange(n)
            for part in np.array_split(terms, len(terms) // 1000 + 1)
        ]
    )
    m = n_using[terms]
    scores = (rank_sums / m - (m - 1) / 2) / (n - m)
    return pd.DataFrame({"term": terms, "score": scores, "weight": np.minimum(m, _FULL_WEIGHT_PAPERS)})


def word_folds(counts: Any, n_folds: int, rng: np.random.Generator) -> np.ndarray:
    """A fold for each paper, such that many words have all their papers in one fold.

    Holding that fold out makes them words that no training paper uses, as most words of an atlas are. Half of the
    papers are dealt out word by word, and the rest at random.
    """
    uses, folds = (counts > 0).T.tocsr(), np.full(counts.shape[0], -1)
    for term in rng.permutation(np.flatnonzero(uses.sum(axis=1) <= _MOST_PAPERS_TO_HIDE)):
        papers = uses.indices[uses.indptr[term] : uses.indptr[term + 1]]
        taken = np.unique(folds[papers][folds[papers] >= 0])
        if len(taken) < 2 and np.mean(folds >= 0) < 0.5:
            folds[papers] = taken[0] if len(taken) else rng.integers(n_folds)
    return np.where(folds < 0, rng.integers(n_folds, size=len(folds)), folds)


def calibrate(found: np.ndarray, scores: pd.DataFrame) -> np.ndarray:
    """The coefficients with which `expected_score` best predicts `scores` from the cues `found`."""
    root, target = np.sqrt(scores["weight"].to_numpy()), scores["score"].to_numpy()
    return least_squares(lambda c: root * (expected_score(found, c) - target), np.zeros(found.shape[1])).x


def reliability(scores: pd.DataFrame, expected: np.ndarray, seen: np.ndarray) -> pd.DataFrame:
    """For each level of trust: the words' mean expected and measured scores, apart for words `seen` in training."""
    groups = scores.assign(
        trust=[level(score) for score in expected],
        in_training=seen,
        expected=expected * scores["weight"],
        measured=scores["score"] * scores["weight"],
    ).groupby(["in_training", "trust"])
    means = groups[["expected", "measured"]].sum().div(groups["weight"].sum(), axis=0)
    return means.assign(words=groups.size()).reset_index().sort_values(["in_training", "expected"], ascending=False)
