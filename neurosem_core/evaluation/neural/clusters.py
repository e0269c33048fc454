"""Spectral clustering of words by their similarity, scored by purity (Eq 4.5)."""

import warnings
from collections.abc import Sequence

import numpy as np

from neurosem_core.evaluation.estimates import Estimate, mean

_SHARPNESS = 4
_SHUFFLES = 200


def affinities(similarities: np.ndarray) -> np.ndarray:
    """Each pair's rank among all pairs, from 0 to 1, to the fourth power.

    Eq 4.4 can be negative and has long tails. Ranks give every method a graph with the same weights.
    """
    upper = np.triu_indices(len(similarities), 1)
    graph = np.zeros(similarities.shape)
    graph[upper] = ((similarities[upper].argsort().argsort() + 1) / len(upper[0])) ** _SHARPNESS
    return graph + graph.T


def cluster(similarities: np.ndarray, k: int) -> np.ndarray:
    """A cluster number for each word."""
    from sklearn.cluster import spectral_clustering

    # It warns of a graph in pieces wherever a rank's fourth power is tiny, though no weight is ever zero.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return spectral_clustering(affinities(similarities), n_clusters=k, random_state=0)


def purity(clusters: np.ndarray, classes: Sequence[object] | np.ndarray) -> Estimate:
    """The share of words that are in their cluster's largest class.

    The interval resamples words, with the clusters and their largest classes fixed: choosing those anew for each
    resample would bias it upwards.
    """
    gold = np.unique(np.asarray(classes), return_inverse=True)[1]
    table = np.zeros((clusters.max() + 1, gold.max() + 1))
    np.add.at(table, (clusters, gold), 1)
    return mean(table.argmax(axis=1)[clusters] == gold)


def chance_purity(classes: Sequence[object] | np.ndarray, k: int) -> float:
    """The mean purity of `k` clusters drawn at random. It is never under the largest class's share."""
    gold = np.unique(np.asarray(classes), return_inverse=True)[1]
    drawn = np.random.default_rng(0).integers(k, size=(_SHUFFLES, len(gold)))
    tables = np.zeros((_SHUFFLES, k, gold.max() + 1))
    np.add.at(tables, (np.arange(_SHUFFLES)[:, None], drawn, gold), 1)
    return float(tables.max(axis=2).sum(axis=1).mean() / len(gold))
