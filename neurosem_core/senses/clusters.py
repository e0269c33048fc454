"""The first pass: each word's uses in many small clusters, each of one meaning in one setting."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.senses.contexts import Encoder
from neurosem_core.senses.kernels import add_rows
from neurosem_core.senses.uses import Sample, Uses
from neurosem_core.spaces.space import unit

MOST_CLUSTERS = 40
_USES_A_CLUSTER = 14
_STEPS = 3

# Beside the sentence's weight of 1: the text around it, the passage's other uses of the word, and the letter case.
_AROUND_WEIGHT, _PASSAGE_WEIGHT, _CASE_WEIGHT = 0.6, 0.4, 0.22
# Taking away this much of what all the word's uses share leaves more clusters for its rarer senses.
_CENTRING = 0.7


@dataclass(frozen=True, eq=False)
class Clusters:
    """A partition of a word's sampled uses.

    `labels` is (n_uses,). `sizes` counts the uses that each cluster was fitted on, `capitals` estimates how many of
    them have a capital, and `means` (n_clusters, n_dims) is their mean context vector.
    """

    labels: np.ndarray
    sizes: np.ndarray
    capitals: np.ndarray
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
    passages = np.cumsum(np.diff(uses.passages, prepend=uses.passages[0]) > 0)
    points = _points(contexts + _AROUND_WEIGHT * encoder.surroundings(features), passages, uses.case)
    random = np.random.default_rng([seed, word, 1])
    half = random.permutation(passages[-1] + 1)[passages] % 2 == 0
    main, fits = _cluster(points, contexts, uses, slice(None), MOST_CLUSTERS, random)
    return Survey(main, _cluster(points, contexts, uses, half, MOST_CLUSTERS // 2, random)[0], fits)


def spherical_kmeans(points: np.ndarray, n_clusters: int, random: np.random.Generator) -> np.ndarray:
    """(n_clusters, n_dims) unit centres of unit points, after a few of Lloyd's steps from a random start."""
    centres = points[random.choice(len(points), n_clusters, replace=False)]
    for _ in range(_STEPS):
        centres = unit(sum_by((points @ centres.T).argmax(axis=1), points, n_clusters))
    return centres


def sum_by(labels: np.ndarray, rows: np.ndarray, n_labels: int) -> np.ndarray:
    """(n_labels, n_columns): the sum of the rows with each label."""
    sums = np.zeros((n_labels, rows.shape[1]), np.float32)
    add_rows(np.array(labels, np.int64), np.require(rows, np.float32, ["C", "W"]), sums)
    return sums


def _points(vectors: np.ndarray, passages: np.ndarray, case: np.ndarray) -> np.ndarray:
    """What is clustered. A word tends to keep one sense through a passage, so its uses there are drawn together."""
    pull = (_PASSAGE_WEIGHT / np.maximum(np.bincount(passages) - 1, 1)).astype(np.float32)[:, None]
    sums = sum_by(passages, vectors, len(pull))
    sums *= pull
    vectors *= 1 - pull[passages]
    vectors += sums[passages]
    vectors -= _CENTRING * vectors.mean(axis=0)
    return unit(np.column_stack([vectors, _CASE_WEIGHT * case]))


def _cluster(
    points: np.ndarray,
    contexts: np.ndarray,
    uses: Uses,
    fitted: np.ndarray | slice,
    most: int,
    random: np.random.Generator,
) -> tuple[Clusters, np.ndarray]:
    own, case = points[fitted], uses.case[fitted]
    n_clusters = min(max(len(own) // _USES_A_CLUSTER, 3), most, len(own))
    cosines = points @ spherical_kmeans(own, n_clusters, random).T
    labels = cosines.argmax(axis=1)
    sizes = np.bincount(labels[fitted], minlength=n_clusters)
    if not sizes.all():
        cosines, sizes = cosines[:, sizes > 0], sizes[sizes > 0]
        labels = cosines.argmax(axis=1)
    means = sum_by(labels[fitted], contexts[fitted], len(sizes)) / sizes[:, None]
    capitals = sizes * np.bincount(labels[fitted], case > 0) / np.maximum(np.bincount(labels[fitted], case != 0), 1)
    clusters = Clusters(labels.astype(np.int8), *(array.astype(np.float32) for array in (sizes, capitals, means)))
    return clusters, cosines[np.arange(len(labels)), labels].astype(np.float16)
