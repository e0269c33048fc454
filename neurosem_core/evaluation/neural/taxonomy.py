"""Do predicted scans sort concrete nouns into kinds?"""

from collections import Counter
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.evaluation.estimates import mean
from neurosem_core.evaluation.neural.clusters import chance_purity, cluster, purity
from neurosem_core.evaluation.neural.representations import LATE, NEURAL, VECTORS, compared, open_nouns, represent
from neurosem_core.evaluation.neural.sets import BATTIG, ESSLLI, load_battig, load_esslli
from neurosem_core.evaluation.neural.similarity import learn_similarity
from neurosem_core.evaluation.task import Score, require_items
from neurosem_core.progress import Progress

_PUBLISHED = ((0.61, 0.70, 0.71), (0.77, 0.95, 0.95), (0.66, 0.77, 0.72))
_TYPICAL = 10
# Battig's names for eleven of Mitchell's twelve categories. It has none for "man-made objects".
_CATEGORIES = (
    *("four-footed animal", "insect", "part of the human body", "article of clothing", "article of furniture"),
    *("kitchen utensil", "carpenters tool", "vegetable", "type of vehicle", "type of human dwelling"),
    "part of a building",
)
# Every second one of 26 concrete categories. The pooling of word vectors was chosen on the rest.
_HELD_OUT = (
    *("four-footed animal", "kitchen utensil", "part of the human body", "weapon", "alcoholic beverage", "bird"),
    *("natural earth formation", "part of a building", "toy", "type of footgear", "flower", "type of ship", "snake"),
)


def run(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    """Each score's `details` has the clusters. It is passed on, so neither it nor its order gives the set's classes."""
    nouns = load_esslli(data)
    words = [word for word in nouns if word in atlas]
    require_items(len(words) // 3, ESSLLI)
    similarities = learn_similarity(atlas, data, words).between(words, words)
    scores = []
    for level, figures in enumerate(_PUBLISHED):
        classes = [nouns[word][level] for word in words]
        k = len({levels[level] for levels in nouns.values()})
        clusters = {method: cluster(matrix, k) for method, matrix in similarities.items()}
        estimates = {method: purity(found, classes) for method, found in clusters.items()}
        published = dict(zip((NEURAL, VECTORS, LATE), figures, strict=True))
        chance, coverage = chance_purity(classes, k), len(words) / len(nouns)
        scores += [
            replace(score, details={"clusters": _members(words, clusters[score.method])})
            for score in compared(estimates, "purity", f"{k} classes", coverage, chance, published, "4.3", not level)
        ]
    return scores


def _members(words: list[str], clusters: np.ndarray) -> list[list[str]]:
    return sorted(sorted(compress(words, clusters == number)) for number in np.unique(clusters))


def _typical(norms: list[tuple[str, str]], categories: tuple[str, ...]) -> dict[str, str]:
    """The category of each one's ten most typical words, without those that two share."""
    typical = [(word, kind) for kind in categories for word in [w for named, w in norms if named == kind][:_TYPICAL]]
    uses = Counter(word for word, _ in typical)
    return {word: kind for word, kind in typical if uses[word] == 1}


def run_categories(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    norms, nouns, model = load_battig(data), load_esslli(data), open_nouns(atlas)
    scanned = set(model.stimuli.words)
    parts = {
        "Battig": _typical(norms, _CATEGORIES),
        "Battig, held-out categories": _typical(norms, _HELD_OUT),
        "ESSLLI, 6 classes": {word: levels[0] for word, levels in nouns.items()},
        "ESSLLI, 3 classes": {word: levels[1] for word, levels in nouns.items()},
    }
    scores: list[Score] = []
    for part, kinds in parts.items():
        unscanned = [word for word in kinds if word not in scanned]
        require_items(sum(word in atlas for word in unscanned), BATTIG)
        represented = represent(atlas, unscanned)
        words = represented.words
        # The maps as users get them, which are not centred on these words.
        maps = model.values(words)
        similarities = {method: np.corrcoef(rows) for method, rows in (represented.matrices | {NEURAL: maps}).items()}
        similarities[VECTORS] = represented.matrices[VECTORS] @ represented.matrices[VECTORS].T
        similarities[LATE] = sum(similarities[method] / similarities[method].std() for method in (NEURAL, VECTORS))
        gold, others = np.array([kinds[word] for word in words]), ~np.eye(len(words), dtype=bool)
        nearest = {method: np.where(others, matrix, -np.inf).argmax(axis=1) for method, matrix in similarities.items()}
        estimates = {method: mean(gold[rows] == gold) for method, rows in nearest.items()}
        chance = (gold[:, None] == gold)[others].mean()
        scores += compared(estimates, "accuracy", part, len(words) / len(unscanned), chance, {}, "", not scores)
    return scores
