"""One word across its topics, sorted into a few meanings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError
from neurosem_core.geometry.contours import FEWEST_POINTS
from neurosem_core.geometry.gaussians import fit_mixture
from neurosem_core.senses.tree import Granularity
from neurosem_core.studies.mixtures import why_no_topics

_LEADING_TOPICS = 10
_LANDMARKS = 12
# A neighbour is peculiar to a topic if it is this far down, or absent, in each of the word's other lists.
_ORDINARY_RANKS = 20


@dataclass(frozen=True)
class Meaning:
    """A sense, or a group of near-identical topics. `landmarks` are words that stand for it, nearest first."""

    name: str
    colour: int
    landmarks: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Portrait:
    """`topics` has topic, label, count, share, cosine (aligned, to the global vector), meaning and leading.

    `meaning` indexes `meanings`. The `leading` topics are the few that stand for their meaning. Rows are sorted by
    meaning and count, or follow the labels if those have an order; `raw` and `aligned` hold their vectors.
    """

    word: str
    meanings: tuple[Meaning, ...]
    topics: pd.DataFrame
    raw: np.ndarray
    aligned: np.ndarray
    ordered: bool


def portrait(atlas: Atlas, word: str, granularity: Granularity = None, names: Sequence[str] = ()) -> Portrait:
    """The meanings are the word's senses at `granularity`, under `names` if given; with no senses, groups of topics."""
    word = atlas.vocabulary.words[atlas.vocabulary.id(word)]
    topics, aligned = atlas.topics_of(word), atlas.topic_vectors(word)
    if topics.empty:
        raise NeurosemError(why_no_topics(atlas, word))
    if atlas.sense_tree(word).induced:
        meanings, groups = _senses(atlas, word, granularity, names), atlas.topic_senses(word, granularity)
    else:
        meanings, groups = _topic_groups(atlas, word, aligned)
    ranks = np.array([(groups[:row] == group).sum() for row, group in enumerate(groups)])
    # Each meaning's first topic, then each one's second, and so on.
    leading = ranks.argsort(kind="stable").argsort() < _LEADING_TOPICS
    topics = topics.assign(cosine=aligned @ atlas.vector(word), meaning=groups, leading=leading | atlas.ordered)
    order = np.argsort(topics["topic"].to_numpy() if atlas.ordered else groups, kind="stable")
    raw = atlas.topic_vectors(word, aligned=False)
    return Portrait(
        word, meanings, topics.iloc[order].reset_index(drop=True), raw[order], aligned[order], atlas.ordered
    )


def neighbour_table(atlas: Atlas, found: Portrait, k: int = 8) -> pd.DataFrame:
    """The portrait's topics with two more columns of lists: `neighbours`, and those of them `peculiar` to the topic."""
    pairs = atlas.topic_neighbours(found.word, max(k, _ORDINARY_RANKS))
    lists: dict[int, list[str]] = {topic: [] for topic in found.topics["topic"]}
    for topic, word in zip(pairs["topic"].tolist(), pairs["word"].tolist(), strict=True):
        lists[topic].append(word)
    once = set(pairs["word"].drop_duplicates(keep=False)) - set(atlas.neighbours(found.word, k=_ORDINARY_RANKS)["word"])
    return found.topics.assign(
        neighbours=[words[:k] for words in lists.values()],
        peculiar=[[word for word in words[:k] if word in once] for words in lists.values()],
    )


def companions(atlas: Atlas, word: str, k: int = 3) -> list[str]:
    """Up to `k` words to draw beside this one: near each of its meanings in turn, and with enough topic vectors."""
    lists = [
        [other for other in meaning.landmarks if len(atlas.places(other)[0]) >= FEWEST_POINTS]
        for meaning in portrait(atlas, word).meanings
    ]
    return list(dict.fromkeys(other for rank in zip_longest(*lists) for other in rank if other))[:k]


def _senses(atlas: Atlas, word: str, granularity: Granularity, names: Sequence[str]) -> tuple[Meaning, ...]:
    senses = atlas.senses(word, granularity)
    return tuple(
        Meaning(name, sense.colour, sense.neighbours[:_LANDMARKS])
        for sense, name in zip(senses, names or [sense.label for sense in senses], strict=True)
    )


def _topic_groups(atlas: Atlas, word: str, aligned: np.ndarray) -> tuple[tuple[Meaning, ...], np.ndarray]:
    """Near-identical topics: the components of a Gaussian mixture, named by the words nearest their centres."""
    mixture = fit_mixture(aligned)
    used, groups = np.unique(mixture.assignment, return_inverse=True)
    meanings: list[Meaning] = []
    seen: set[str] = set()
    for centre in mixture.means[used]:
        near = atlas.neighbours_of(centre, k=3 * _LANDMARKS, exclude=word)["word"]
        landmarks = tuple(other for other in near if other not in seen)[:_LANDMARKS] or tuple(near[:_LANDMARKS])
        seen.update(landmarks)
        # The first colour is that of the word's one sense, so parts of it start at the second.
        meanings.append(Meaning(" · ".join(landmarks[:3]), len(meanings) + (len(used) > 1), landmarks))
    return tuple(meanings), groups
