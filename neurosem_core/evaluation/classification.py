"""Whole texts: 20 Newsgroups and paraphrases (the thesis's Tables 5.2 and 5.3)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.errors import NeurosemError
from neurosem_core.evaluation.documents import Bags, text_vectors
from neurosem_core.evaluation.estimates import f1, mean
from neurosem_core.evaluation.sets.files import DataSet
from neurosem_core.evaluation.sets.texts import NEWSGROUPS, PARAPHRASES, Labelled, load_newsgroups, load_paraphrases
from neurosem_core.evaluation.task import Score, Task, require_items
from neurosem_core.progress import Progress
from neurosem_core.spaces.space import unit

_PENALTIES = (0.3, 3, 30)
_GLOBAL = "Global space"
_MEASURES = ("accuracy", "weighted F1")
_METHOD = (
    "A text's vector is the mean of its words' smoothed topic vectors: weighted by the text's topics (AvgC), over all "
    "topics alike (Avg), or in its likeliest topic (MaxC). A linear SVM learns from the training split, with its "
    "penalty chosen on the last quarter of each class there. Coverage is of the test split's tokens. "
)

Features = dict[str, np.ndarray]
Variant = Callable[[Atlas, Bags, np.ndarray, np.ndarray], Features]
"""Each method's features for all items, given the rows and the labels of those that it may learn from."""


def predict(features: np.ndarray, rows: np.ndarray, labels: np.ndarray, penalty: float) -> np.ndarray:
    """Every item's label, by a linear SVM on features that are whitened. It learns from `rows` alone."""
    from sklearn.svm import LinearSVC

    centred = features - features[rows].mean(axis=0, dtype=np.float64)
    variances, axes = np.linalg.eigh(centred[rows].T @ centred[rows])
    white = unit(centred @ axes / np.sqrt(variances.clip(0) + 1e-4 * variances.mean() + 1e-12))
    return LinearSVC(C=penalty, dual=False, tol=1e-2).fit(white[rows], labels).predict(white)


def classify(features_for: Callable[[np.ndarray, np.ndarray], Features], labels: np.ndarray) -> Features:
    """Each method's labels for the items after the first `len(labels)`, which are the training split."""
    train = np.arange(len(labels))
    held = np.concatenate([train[own][own.sum() - own.sum() // 4 :] for own in _classes(labels)])
    fitted = np.setdiff1d(train, held)
    trial, final = features_for(fitted, labels[fitted]), features_for(train, labels)
    answers = {}
    for method, features in trial.items():
        hits = [(predict(features, fitted, labels[fitted], c)[held] == labels[held]).sum() for c in _PENALTIES]
        answers[method] = predict(final[method], train, labels, _PENALTIES[np.argmax(hits)])[len(labels) :]
    return answers


def _classes(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels)[:, None] == labels


def _plain(atlas: Atlas, bags: Bags, rows: np.ndarray, labels: np.ndarray) -> Features:
    return text_vectors(atlas, bags) | ({} if bags.posteriors is None else {"LDA": bags.posteriors})


def _weighted(atlas: Atlas, bags: Bags, rows: np.ndarray, labels: np.ndarray) -> Features:
    return text_vectors(atlas, bags.weighted(rows, labels))


def _joined(atlas: Atlas, bags: Bags, rows: np.ndarray, labels: np.ndarray) -> Features:
    return {name: np.hstack([v[::2], v[1::2]]) for name, v in text_vectors(atlas, bags).items()}


def _compared(atlas: Atlas, bags: Bags, rows: np.ndarray, labels: np.ndarray) -> Features:
    pairs = {name: (v[::2], v[1::2]) for name, v in text_vectors(atlas, bags).items()}
    return {name: np.hstack([np.abs(first - second), first * second]) for name, (first, second) in pairs.items()}


@dataclass(frozen=True)
class _Classification:
    """`published` has each method's accuracy and F1 in the thesis's `table`. Each variant is a part of the results."""

    data_set: DataSet
    load: Callable[[Path, str], list[Labelled]]
    variants: dict[str, Variant]
    table: str
    published: dict[str, tuple[float, float]]

    def __call__(self, atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
        train, test = self.load(data, "train"), self.load(data, "test")
        labels, gold = np.array([item.label for item in train]), np.array([item.label for item in test])
        if len(classes := _classes(labels)) < 2:
            raise NeurosemError(f"The training split of {self.data_set.name} has a single label. Use the whole set.")
        progress(self.data_set.name, 0)
        bags = Bags.of(atlas, [text for item in (*train, *test) for text in item.texts])
        known = bags.counts.sum(axis=1)[len(train) * len(train[0].texts) :]
        require_items(int(np.count_nonzero(known)), self.data_set)
        coverage = known.sum() / sum(len(tokenise(text)) for item in test for text in item.texts)
        commonest = np.repeat(labels[classes[classes.sum(axis=1).argmax()]][0], len(gold))
        scores = []
        for done, (part, variant) in enumerate(self.variants.items(), 1):
            answers = classify(partial(variant, atlas, bags), labels)
            scores += self._scores(part, answers, commonest, gold, coverage)
            progress(self.data_set.name, done / len(self.variants))
        return scores

    def _scores(
        self, part: str, answers: Features, commonest: np.ndarray, gold: np.ndarray, coverage: float
    ) -> list[Score]:
        source = f"Athanasiou 2019, Table {self.table}: plain means, all of Wikipedia, 500 dimensions"
        said = {**answers, "commonest label": commonest}
        found = {method: (mean(labels == gold), f1(labels, gold, weighted=True)) for method, labels in said.items()}
        scores: list[Score] = []
        for method in answers:
            baseline = "commonest label" if method == _GLOBAL else _GLOBAL
            for i, measure in enumerate(_MEASURES):
                beside = ((baseline.lower(), found[baseline][i]), (self.published[method][i], source))
                scores.append(Score.of(method, measure, part, found[method][i], coverage, *beside, not scores))
        return scores


TASKS = (
    Task(
        "newsgroups",
        "20 Newsgroups",
        "Text",
        "Which of 20 groups does a post belong to?",
        _METHOD + "Plain means follow the thesis. Weighted means count each word by how well it tells the groups apart "
        "in the training split; the global baseline gets the same weights, so their gain is not credited to topics.",
        NEWSGROUPS,
        _Classification(
            NEWSGROUPS,
            load_newsgroups,
            {"weighted means": _weighted, "plain means": _plain},
            "5.2",
            {
                "AvgC": (0.655, 0.645),
                "Avg": (0.643, 0.633),
                "MaxC": (0.630, 0.620),
                _GLOBAL: (0.633, 0.629),
                "LDA": (0.418, 0.388),
            },
        ),
    ),
    Task(
        "paraphrases",
        "Paraphrases",
        "Text",
        "Do two sentences say the same?",
        _METHOD + "The thesis joins a pair's two vectors end to end, which lets no linear model compare them. Compared "
        "vectors are their absolute difference and their product.",
        PARAPHRASES,
        _Classification(
            PARAPHRASES,
            load_paraphrases,
            {"compared vectors": _compared, "joined vectors": _joined},
            "5.3",
            {"AvgC": (0.694, 0.626), "Avg": (0.694, 0.640), "MaxC": (0.693, 0.621), _GLOBAL: (0.692, 0.620)},
        ),
    ),
)
