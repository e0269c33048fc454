"""Topic vectors before and after alignment, in one projection."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError
from neurosem_core.geometry.projection import Faithfulness, faithfulness, project, variance_kept
from neurosem_core.studies.mixtures import word_mixture
from neurosem_core.studies.portrait import Portrait

MOST_WORDS = 8
# PCA's axes follow mostly the global vectors, which alignment cannot move. Raw and aligned ones have an equal say.
_SAY_OF_GLOBAL = 3


@dataclass(frozen=True, eq=False)
class Picture:
    """`series` maps each colour's index to its name: a word's meanings, or several words.

    `points` are topic vectors: word, topic, label, count, series, outline, raw_cosine, cosine, raw_x, raw_y, x, y.
    Those with the same series and outline share a contour, and the cosines are to the word's global vector.
    `landmarks` are global vectors: word, series (-1 for none), target (a word of `points`, or its neighbour), x, y.
    `faithfulness` and `variance` (PCA only) judge the aligned half.
    """

    method: str
    series: dict[int, str]
    points: pd.DataFrame
    landmarks: pd.DataFrame
    faithfulness: Faithfulness
    variance: float | None
    ordered: bool


def meanings_picture(atlas: Atlas, found: Portrait, method: str = "PCA", n_neighbours: int = 16) -> Picture:
    """One word, coloured by meaning, among `n_neighbours` words that stand for its meanings."""
    names = {meaning.colour: meaning.name for meaning in found.meanings}
    colours = [found.meanings[index].colour for index in found.topics["meaning"]]
    points = found.topics[["topic", "label", "count"]].assign(word=found.word, series=colours, outline=0)
    landmarks = {found.word: -1}
    for words in zip_longest(*(meaning.landmarks for meaning in found.meanings)):
        for meaning, word in zip(found.meanings, words, strict=True):
            if word is not None and len(landmarks) <= n_neighbours:
                landmarks.setdefault(word, meaning.colour)
    return _picture(atlas, method, names, points, found.raw, found.aligned, landmarks)


def words_picture(
    atlas: Atlas, words: Sequence[str], method: str = "PCA", n_components: int | None = 1, n_neighbours: int = 3
) -> Picture:
    """Up to eight words, with a contour for each mixture component and `n_neighbours` words near each word."""
    words = list(dict.fromkeys(atlas.vocabulary.words[atlas.vocabulary.id(word)] for word in words))
    if not 1 <= len(words) <= MOST_WORDS:
        raise NeurosemError(f"A picture takes 1 to {MOST_WORDS} words, and got {len(words)}.")
    parts, landmarks = [], {word: series for series, word in enumerate(words)}
    for series, word in enumerate(words):
        mixture = word_mixture(atlas, word, n_components).mixture
        parts.append(atlas.topics_of(word).assign(word=word, series=series, outline=mixture.assignment))
        lists = [atlas.neighbours_of(mean, k=n_neighbours + MOST_WORDS)["word"] for mean in mixture.means]
        fresh = dict.fromkeys(near for rank in zip(*lists, strict=True) for near in rank if near not in landmarks)
        landmarks |= dict.fromkeys(list(fresh)[:n_neighbours], series)
    raw, aligned = (np.vstack([atlas.topic_vectors(word, flag) for word in words]) for flag in (False, True))
    points = pd.concat(parts, ignore_index=True).drop(columns="share")
    return _picture(atlas, method, dict(enumerate(words)), points, raw, aligned, landmarks)


def _picture(
    atlas: Atlas,
    method: str,
    series: dict[int, str],
    points: pd.DataFrame,
    raw: np.ndarray,
    aligned: np.ndarray,
    landmarks: dict[str, int],
) -> Picture:
    fixed = np.array([atlas.vector(word) for word in landmarks])
    n_points = len(points)
    vectors = np.vstack([raw, aligned, fixed])
    weights = np.repeat([1 / n_points, _SAY_OF_GLOBAL / len(fixed)], [2 * n_points, len(fixed)])
    flat = project(vectors, method, weights=weights)
    before, after, places = np.split(flat, [n_points, 2 * n_points])

    words = points["word"].tolist()
    centres = fixed[[list(landmarks).index(word) for word in words]]
    cosines = {"raw_cosine": (raw * centres).sum(axis=1), "cosine": (aligned * centres).sum(axis=1)}
    points = points.assign(**cosines, raw_x=before[:, 0], raw_y=before[:, 1], x=after[:, 0], y=after[:, 1])
    table = pd.DataFrame(
        {
            "word": list(landmarks),
            "series": list(landmarks.values()),
            "target": [word in words for word in landmarks],
            "x": places[:, 0],
            "y": places[:, 1],
        }
    )
    judged = vectors[n_points:], flat[n_points:]
    variance = variance_kept(*judged) if method == "PCA" else None
    return Picture(method, series, points, table, faithfulness(*judged), variance, atlas.ordered)
