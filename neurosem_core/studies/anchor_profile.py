"""Why a word is an anchor or not: its cosines to other words, in the global space and in two topics (Figure 5.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.spaces.space import best, unit
from neurosem_core.studies.anchor_recipes import candidates_of
from neurosem_core.studies.mixtures import why_no_topics

GLOBAL = "global space"

_FEWEST_SHARED = 50
_LEADING_TOPICS = 8
_GRID = np.linspace(-1, 1, 201)


@dataclass(frozen=True, eq=False)
class Profile:
    """`cosines` is (n_spaces, n_others): from the word to the `others` that all of the spaces have, global first.

    `names` are the spaces'. `percentile` is the share of candidates with a better `score`; both are NaN for a word
    that is no candidate.
    """

    word: str
    topics: tuple[int, ...]
    names: tuple[str, ...]
    others: list[str]
    cosines: np.ndarray
    score: float
    percentile: float

    def standing(self) -> str:
        """Where the word ranks, in a sentence."""
        if np.isnan(self.score):
            return f"“{self.word}” is in one space only, so it is no candidate."
        better = min(int(100 * (1 - self.percentile)), 99)
        return f"“{self.word}” scores {self.score:.3f}, which is steadier than {better}% of the candidates."

    def agreement(self) -> np.ndarray:
        """For each topic, the correlation of its cosines with the global ones."""
        return np.corrcoef(self.cosines)[0, 1:]

    def densities(self) -> tuple[np.ndarray, np.ndarray]:
        """A grid of cosines, and each space's Gaussian kernel density on it, with Scott's bandwidth."""
        width = max(float(self.cosines.std()) * len(self.others) ** -0.2, 0.01)
        bins = np.rint((np.clip(self.cosines, -1, 1) + 1) / 2 * (len(_GRID) - 1)).astype(int)
        shares = np.array([np.bincount(row, minlength=len(_GRID)) for row in bins]) / len(self.others)
        return _GRID, shares @ np.exp(-0.5 * ((_GRID[:, None] - _GRID) / width) ** 2) / (width * np.sqrt(2 * np.pi))

    def moved(self, k: int = 8) -> pd.DataFrame:
        """topic, label, word, global_cosine, topic_cosine, change: for each topic, the `k` words that came closest to
        this one and the `k` that went furthest from it."""
        tables = []
        for topic, name, cosines in zip(self.topics, self.names[1:], self.cosines[1:], strict=True):
            change = cosines - self.cosines[0]
            rows = np.concatenate([best(change, k), best(-change, k)])
            columns = {"global_cosine": self.cosines[0, rows], "topic_cosine": cosines[rows], "change": change[rows]}
            tables.append(
                pd.DataFrame({"topic": topic, "label": name, "word": [self.others[r] for r in rows], **columns})
            )
        return pd.concat(tables, ignore_index=True)


def contrasting_topics(atlas: Atlas, word: str) -> tuple[int, ...]:
    """The word's main topic, and of its next few the one where its aligned vector is least like that."""
    topics = atlas.places(word)[0][:_LEADING_TOPICS].tolist()
    if not topics:
        raise NeurosemError(why_no_topics(atlas, word))
    vectors = unit(np.array([atlas.vector(word, topic) for topic in topics]))
    return tuple(dict.fromkeys([topics[0], topics[int((vectors @ vectors[0]).argmin())]]))


def anchor_profile(atlas: Atlas, word: str, topics: Sequence[int | str] = ()) -> Profile:
    """By default in the word's `contrasting_topics`. The cosines are those of raw vectors: no map enters them."""
    word_id, candidates = atlas.vocabulary.id(word), candidates_of(atlas)
    chosen = tuple(dict.fromkeys(map(atlas.topic_id, topics))) or contrasting_topics(atlas, word)
    vectors = [atlas.vector(word), *(atlas.vector(word, topic, aligned=False) for topic in chosen)]
    spaces = [atlas.space, *(atlas.topic_spaces[topic] for topic in chosen)]
    shared = reduce(np.intersect1d, [space.ids for space in spaces[1:]])
    shared = shared[shared != word_id]
    if len(shared) < _FEWEST_SHARED:
        raise NeurosemError(f"These topics share only {len(shared)} words besides {quoted(word)}. Choose others.")
    cosines = np.array([space.vectors(space.rows(shared)) @ own for space, own in zip(spaces, vectors, strict=True)])
    score = float(candidates.scores()[word_id])
    percentile = np.nan if np.isnan(score) else float(np.mean(atlas.alignment.scores < score))
    names = (GLOBAL, *(atlas.labels[topic] for topic in chosen))
    return Profile(
        atlas.vocabulary.words[word_id], chosen, names, atlas.vocabulary.spell(shared), cosines, score, percentile
    )
