"""Words as mixtures of Gaussians over their aligned topic vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.geometry.gaussians import Mixture, fit_mixture, mixture_distance, semantic_range


@dataclass(frozen=True, eq=False)
class WordMixture:
    """Row i of the mixture's responsibilities belongs to `topics[i]`. `semantic_range` is 1 - the mean cosine."""

    topics: np.ndarray
    mixture: Mixture
    semantic_range: float


def why_no_topics(atlas: Atlas, word: str) -> str:
    """For a word with no topic vector: the reason, as a sentence."""
    if not atlas.labels:
        return "This atlas has a single space, so its words have no topic vectors."
    if uses := atlas.vocabulary.counts[atlas.vocabulary.id(word)]:
        return (
            f"{quoted(word)} has {uses:,} uses in the corpus: too few in any one topic for a vector of its own there."
        )
    return f"{quoted(word)} is in none of the spaces that were aligned."


def word_mixture(atlas: Atlas, word: str, n_components: int | None = None) -> WordMixture:
    """The word's mixture, with `n_components` or as many as BIC chooses."""
    vectors = atlas.topic_vectors(word)
    if not len(vectors):
        raise NeurosemError(f"{why_no_topics(atlas, word)} Use its global vector.")
    return WordMixture(atlas.places(word)[0], fit_mixture(vectors, n_components), semantic_range(vectors))


def components(atlas: Atlas, word: str, n_components: int | None = None, k: int = 8) -> pd.DataFrame:
    """word, component, weight, spread, topics, neighbours: a row for each Gaussian, heaviest first.

    `spread` is the trace of its covariance, and `neighbours` are the global words nearest to its mean.
    """
    fitted = word_mixture(atlas, word, n_components)
    mixture = fitted.mixture
    return pd.DataFrame(
        {
            "word": word,
            "component": np.arange(1, len(mixture) + 1),
            "weight": mixture.weights,
            "spread": mixture.variances * atlas.space.n_dims,
            "topics": [[atlas.labels[t] for t in fitted.topics[mixture.assignment == c]] for c in range(len(mixture))],
            "neighbours": [list(atlas.neighbours_of(mean, k=k, exclude=word)["word"]) for mean in mixture.means],
        }
    )


def distances(atlas: Atlas, words: Sequence[str], n_components: int | None = None) -> pd.DataFrame:
    """The square table of 2-Wasserstein distances between the words' mixtures."""
    mixtures = [word_mixture(atlas, word, n_components).mixture for word in words]
    table = np.zeros((len(words), len(words)))
    for i, j in combinations(range(len(words)), 2):
        table[i, j] = table[j, i] = mixture_distance(mixtures[i], mixtures[j])
    return pd.DataFrame(table, list(words), list(words))
