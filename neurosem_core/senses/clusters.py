"""The first pass: each word's uses in many small clusters, each of one meaning in one setting."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.senses.contexts import Encoder
from neurosem_core.senses.uses import Sample
from neurosem_core.spaces.space import unit

MOST_CLUSTERS = 24
_USES_A_CLUSTER = 30
_STEPS = 6

# The text around a sentence and the word's letter case help to group uses, beside the sentence's weight of 1.
_AROUND_WEIGHT = 0.6
_CASE_WEIGHT = 0.35


@dataclass(frozen=True, eq=False)
class Clusters:
    """A partition of a word's sampled uses.

    `labels` is (n_uses,). `sizes` counts the uses that each cluster was fitted on, and `means` (n_clusters, n_dims) is
    their mean context vector.
    """

    labels: np.ndarray
    sizes: np.ndarray
    means: np.ndarray


@dataclass(frozen=True, eq=False)
class Survey:
    """`main` is fitted on all sampled uses and `repeat`, from another start, on those of half the passages.

    `fits` is each use's cosine to its cluster in `main`.
    """

    main: Clusters
    repeat: Clusters
    fits: np.ndarray


def survey_word(sample: Sample, encoder: Encoder, seed: int, word: int) -> Survey:
    uses = sample.uses(word, seed)
    features = sample.features(uses)
    contexts = encoder.encode(features)
    points = unit(
        np.column_stack([contexts + _AROUND_WEIGHT * encoder.surroundings(features), _CASE_WEIGHT * uses.case])
    )
    random = np.random.default_rng([seed, word, 1])
    passages = np.unique(uses.passages, return_inverse=True)[1]
    half = random.permutation(passages[-1] + 1)[passages] % 2 == 0
    main, fits = _cluster(points, contexts, slice(None), random)
    return Survey(main, _cluster(points, contexts, half, random)[0], fits)


def spherical_kmeans(points: np.ndarray, n_clusters: int, random: np.random.Generator) -> np.ndarray:
    """At most (n_clusters, n_dims) unit centres of unit points, after a few of Lloyd's steps from a random start."""
    centres = points[random.choice(len(points), n_clusters, replace=False)]
    for _ in range(_STEPS - 1):
        centres = unit(sum_by((points @ centres.T).argmax(axis=1), points, n_clusters))
    return centres


def sum_by(labels: np.ndarray, rows: np.ndarray, n_labels: int) -> np.ndarray:
    """(n_labels, n_columns): the sum of the rows with each label."""
    from neurosem_core.senses.kernels import add_rows

    sums = np.zeros((n_labels, rows.shape[1]), np.float32)
    add_rows(np.array(labels, np.int64), np.require(rows, np.float32, "CW"), sums)
    return sums


def _cluster(
    points: np.ndarray, contexts: np.ndarray, fitted: np.ndarray | slice, random: np.random.Generator
) -> tuple[Clusters, np.ndarray]:
    own = points[fitted]
    n_clusters = min(max(len(own) // _USES_A_CLUSTER, 3), MOST_CLUSTERS, len(own))
    cosines = points @ spherical_kmeans(own, n_clusters, random).T
    labels = cosines.argmax(axis=1)
    sizes = np.bincount(labels[fitted], minlength=n_clusters)
    if not sizes.all():
        cosines, sizes = cosines[:, sizes > 0], sizes[sizes > 0]
        labels = cosines.argmax(axis=1)
    means = sum_by(labels[fitted], contexts[fitted], len(sizes)) / sizes[:, None]
    fits = cosines[np.arange(len(labels)), labels]
    return Clusters(labels.astype(np.int8), sizes.astype(np.int16), means.astype(np.float32)), fits.astype(np.float16)
