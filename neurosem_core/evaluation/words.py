"""Words out of context: rated pairs and analogies."""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.evaluation.estimates import mean, spearman
from neurosem_core.evaluation.sets import words as sets
from neurosem_core.evaluation.sets.files import DataSet
from neurosem_core.evaluation.task import Score, Task, require_items
from neurosem_core.progress import Progress

_FAMILY = "Text"
_GLOVE = "GloVe, 6 billion tokens, 300 dimensions (Pennington, Socher and Manning 2014)"
_MOST_ANSWERS = 300_000


def _pairs_task(
    name: str, data_set: DataSet, question: str, load: Callable[[Path], list[sets.Pair]], published: tuple[float, str]
) -> Task:
    def run(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
        pairs = load(data)
        known = [pair for pair in pairs if pair.word1 in atlas and pair.word2 in atlas]
        require_items(len(known), data_set)
        ratings = np.array([pair.rating for pair in known])
        found = spearman(np.array([atlas.similarity(pair.word1, pair.word2) for pair in known]), ratings)
        coverage = len(known) / len(pairs)
        return [Score.of("Global space", "Spearman", "all pairs", found, coverage, ("chance", 0), published, True)]

    method = "Spearman's correlation between people's ratings and atlas.similarity, on the pairs that the atlas knows."
    return Task(name, data_set.name, _FAMILY, question, method, data_set, run)


def solve_analogies(atlas: Atlas, questions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For (n, 3) ids of a, b and c: the id nearest to b - a + c, and the one nearest to c. Neither is a, b or c."""
    words, rows = np.unique(questions, return_inverse=True)
    cosines = atlas.space.vectors(words) @ atlas.space.vectors(slice(_MOST_ANSWERS)).T
    answers = np.empty((2, len(questions)), np.int64)
    for i, (question, (a, b, c)) in enumerate(zip(questions, rows.reshape(-1, 3), strict=True)):
        for kind, scores in enumerate((cosines[b] - cosines[a] + cosines[c], cosines[c].copy())):
            scores[question[question < len(scores)]] = -np.inf
            answers[kind, i] = scores.argmax()
    return answers[0], answers[1]


def _run_analogies(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    analogies = sets.load_analogies(data)
    known = np.array([all(word in atlas for word in analogy.words) for analogy in analogies])
    require_items(known.sum(), sets.ANALOGIES)
    hits: list[np.ndarray] = []
    # A section has few different words, so their cosines to the whole vocabulary fit in memory.
    for _, section in groupby(np.flatnonzero(known), key=lambda i: analogies[i].section):
        ids = np.array([[atlas.vocabulary.id(word) for word in analogies[i].words] for i in section])
        hits.extend((np.stack(solve_analogies(atlas, ids[:, :3])) == ids[:, 3]).T)
        progress("Analogies", len(hits) / known.sum())
    syntactic = np.array([analogy.section.startswith("gram") for analogy in analogies])
    parts = {
        "all questions": (np.ones_like(syntactic), 0.717),
        "semantic": (~syntactic, 0.774),
        "syntactic": (syntactic, 0.670),
    }
    scores: list[Score] = []
    for part, (chosen, figure) in parts.items():
        if known[chosen].any():
            offset, nearest = map(mean, np.array(hits)[chosen[known]].T)
            beside = (("nearest word to c", nearest), (figure, _GLOVE))
            scores.append(Score.of("b − a + c", "accuracy", part, offset, known[chosen].mean(), *beside, not scores))
    return scores


TASKS = (
    _pairs_task(
        "men", sets.MEN, "Are related words near?", sets.load_men, (0.74, "GloVe (Athanasiou 2019, Table 4.7)")
    ),
    _pairs_task(
        "simlex",
        sets.SIMLEX,
        "Are similar words nearer than merely related ones?",
        sets.load_simlex,
        (0.37, "skip-gram, 1 billion tokens of Wikipedia (the set's home page)"),
    ),
    _pairs_task("wordsim", sets.WORDSIM, "Are similar or related words near?", sets.load_wordsim, (0.658, _GLOVE)),
    Task(
        "analogies",
        "Analogies",
        _FAMILY,
        "Athens is to Greece as Oslo is to what?",
        f"The answer is the word nearest to b − a + c in the global space, among the first {_MOST_ANSWERS:,} words "
        "and other than a, b and c. Questions with an unknown word are left out.",
        sets.ANALOGIES,
        _run_analogies,
    ),
)
