"""Do predicted scans know by which of the five modalities a thing is perceived?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.brain.vectors import ridge_map, with_ones
from neurosem_core.evaluation.estimates import average, spearman
from neurosem_core.evaluation.neural.clusters import chance_purity, cluster, purity
from neurosem_core.evaluation.neural.representations import LATE, METHODS, NEURAL, VECTORS, compared
from neurosem_core.evaluation.neural.sets import MODALITIES, SENSICON, Sensory, load_sensicon
from neurosem_core.evaluation.neural.similarity import learn_similarity
from neurosem_core.evaluation.task import Score, require_items
from neurosem_core.progress import Progress

# Neural, word vectors and fused. One modality stands against all the others. Smell has only four nouns.
_CLASSES = {
    MODALITIES: (0.37, 0.33, 0.39),
    ("sight", "hearing"): (0.55, 0.55, 0.57),
    ("sight", "touch"): (0.68, 0.66, 0.69),
    ("sight", "taste"): (0.60, 0.60, 0.61),
    ("hearing", "touch"): (0.59, 0.58, 0.59),
    ("hearing", "taste"): (0.57, 0.55, 0.57),
    ("taste", "touch"): (0.54, 0.54, 0.54),
    ("sight",): (0.68, 0.68, 0.68),
    ("hearing",): (0.74, 0.74, 0.74),
    ("touch",): (0.81, 0.81, 0.81),
    ("taste",): (0.78, 0.78, 0.79),
}
_STRENGTHS = {
    "sight": (0.28, 0.27),
    "hearing": (0.57, 0.58),
    "taste": (0.72, 0.71),
    "smell": (0.48, 0.48),
    "touch": (0.42, 0.43),
}
_MEAN = "mean of the five"
_STRONG = 0.1
_SEEDS = 200
_FOLDS = 10
_FEWEST_WORDS = 30


def run_classes(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    single = [entry for entry in load_sensicon(data) if entry.is_noun and np.count_nonzero(entry.strengths) == 1]
    words, strengths = _known(atlas, single)
    gold = np.array(MODALITIES)[np.abs(strengths).argmax(axis=1)]
    similarities = learn_similarity(atlas, data, words).between(words, words)
    halves = {method: cluster(matrix, 2) for method, matrix in similarities.items()}
    scores: list[Score] = []
    for done, (modalities, figures) in enumerate(_CLASSES.items()):
        progress("Clustering modalities", done / len(_CLASSES))
        if len(modalities) == 1:
            part, classes, k, clusters = f"{modalities[0]} against the rest", gold == modalities[0], 2, halves
        else:
            rows = np.flatnonzero(np.isin(gold, modalities))
            part, classes, k = (
                " and ".join(modalities) if len(modalities) == 2 else "five-way",
                gold[rows],
                len(modalities),
            )
            require_items(len(rows) - k, SENSICON)
            clusters = {method: cluster(matrix[np.ix_(rows, rows)], k) for method, matrix in similarities.items()}
        estimates = {method: purity(found, classes) for method, found in clusters.items()}
        published, chance = dict(zip((NEURAL, VECTORS, LATE), figures, strict=True)), chance_purity(classes, k)
        scores += compared(estimates, "purity", part, len(words) / len(single), chance, published, "4.5", not scores)
    progress("Clustering modalities", 1)
    return scores


def run_strengths(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    strong = _strong_nouns(data)
    words, strengths = _known(atlas, strong)
    similarities = learn_similarity(atlas, data, words).between(words, words)
    fold = np.random.default_rng(0).permutation(len(words)) % _FOLDS
    predicted = {method: np.empty(strengths.shape) for method in METHODS}
    for held_out in range(_FOLDS):
        train, test = np.flatnonzero(fold != held_out), fold == held_out
        for method, matrix in similarities.items():
            predicted[method][test] = predict_strengths(
                matrix[np.ix_(train, train)], strengths[train], matrix[test][:, train]
            )
        progress("Predicting modalities", (held_out + 1) / _FOLDS)
    parts = {
        modality: {method: spearman(values[:, column], strengths[:, column]) for method, values in predicted.items()}
        for column, modality in enumerate(MODALITIES)
    }
    means = {method: replace(average([each[method] for each in parts.values()]), n=len(words)) for method in METHODS}
    figures = {_MEAN: np.mean(list(_STRENGTHS.values()), axis=0).tolist(), **_STRENGTHS}
    scores = []
    for part, estimates in ({_MEAN: means} | parts).items():
        published = dict(zip((NEURAL, VECTORS), figures[part], strict=True))
        scores += compared(estimates, "Spearman", part, len(words) / len(strong), 0, published, "4.4", part == _MEAN)
    return scores


def predict_strengths(among: np.ndarray, strengths: np.ndarray, to_rated: np.ndarray) -> np.ndarray:
    """Eq 4.6: strength(w) = a0 + sum over seeds of a_i * strength(seed_i) * similarity(seed_i, w), with a by ridge.

    `among` (n_rated, n_rated) and `to_rated` (n_new, n_rated) are similarities, and `strengths` is (n_rated, 5). Each
    modality's seeds are its 200 strongest rated words, of either sign. Returns (n_new, 5).
    """
    columns = []
    for rated in strengths.T:
        seeds = np.argsort(-np.abs(rated), kind="stable")[:_SEEDS]
        weights = ridge_map(among[:, seeds] * rated[seeds], rated[:, None])
        columns.append(with_ones(to_rated[:, seeds] * rated[seeds]) @ weights)
    return np.hstack(columns)


def modality_profile(atlas: Atlas, data: Path | str, words: Sequence[str]) -> pd.DataFrame:
    """word, modality, strength: Eq 4.6 on neural similarity, fitted on your copies of Sensicon and MEN under `data`.

    Strength is in standard deviations among the rated nouns. The ratings of `words` themselves are left out.
    """
    words = [atlas.vocabulary.words[atlas.vocabulary.id(word)] for word in words]
    rated, strengths = _known(atlas, [entry for entry in _strong_nouns(Path(data)) if entry.word not in words])
    similarities = learn_similarity(atlas, Path(data), [*rated, *words]).between([*rated, *words], rated)[NEURAL]
    predicted = predict_strengths(similarities[: len(rated)], strengths, similarities[len(rated) :])
    table = pd.DataFrame((predicted - strengths.mean(axis=0)) / strengths.std(axis=0), columns=list(MODALITIES))
    return table.assign(word=words).melt("word", var_name="modality", value_name="strength")


def _strong_nouns(data: Path) -> list[Sensory]:
    return [entry for entry in load_sensicon(data) if entry.is_noun and max(entry.strengths) >= _STRONG]


def _known(atlas: Atlas, entries: Sequence[Sensory]) -> tuple[list[str], np.ndarray]:
    known = {entry.word: entry.strengths for entry in entries if entry.word in atlas}
    require_items(len(known) if len(known) >= _FEWEST_WORDS else 0, SENSICON)
    return list(known), np.array(list(known.values()))
