"""Similarity in context: every row of the thesis's Table 5.1, and our best method."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from neurosem_core.alignment.recipe import PAPER
from neurosem_core.atlas import Atlas
from neurosem_core.atlas.similarity import SMOOTHING
from neurosem_core.evaluation.estimates import Estimate, average, spearman
from neurosem_core.evaluation.prototypes import MEASURES, Uses, mixture_prototypes, topic_prototypes
from neurosem_core.evaluation.sets.contexts import SCWS, RatedUses, load_scws
from neurosem_core.evaluation.task import Score, Task, require_items
from neurosem_core.progress import Progress
from neurosem_core.studies.anchor_recipes import random_alignment, realign

_RANDOM_DRAWS = 10
_COMPONENTS = {"1 Gaussian": 1, "2 Gaussians": 2, "3 Gaussians": 3, "8 Gaussians": 8, "10 Gaussians": 10}
_COMPONENTS_BY_WORD = "Gaussians by BIC"

# For each measure, the figures at 300 and at 500 dimensions.
_TABLE_5_1 = {
    "Global space": ((0.671, 0.676), (0.671, 0.676)),
    "Topics": ((0.696, 0.702), (0.671, 0.680)),
    "The thesis's anchors": ((0.696, 0.702), (0.671, 0.680)),
    "Random anchors": ((0.691, 0.694), (0.664, 0.665)),
    "1 Gaussian": ((0.674, 0.676), (0.674, 0.676)),
    "2 Gaussians": ((0.684, 0.688), (0.683, 0.686)),
    "3 Gaussians": ((0.689, 0.690), (0.683, 0.685)),
    "8 Gaussians": ((0.691, 0.695), (0.680, 0.685)),
    "10 Gaussians": ((0.690, 0.692), (0.678, 0.680)),
}
_BEST_PUBLISHED = (
    0.702,
    "the best of Athanasiou 2019, Table 5.1, on all of Wikipedia; the best that it cites is 0.709",
)


@dataclass(frozen=True, eq=False)
class _Row:
    """One method's similarities: (n_draws, n_pairs), with several draws only for a random method."""

    method: str
    measure: str
    draws: np.ndarray
    published: tuple[float, str] | None

    def correlations(self, ratings: np.ndarray, kept: np.ndarray) -> list[Estimate]:
        # Many pairs are one word twice, with a cosine of 1. Floating-point noise must not break those ties.
        return [spearman(draw[kept].round(5), ratings[kept]) for draw in self.draws]


def _published(method: str, measure: int) -> tuple[float, str] | None:
    if method not in _TABLE_5_1:
        return None
    at_300, at_500 = _TABLE_5_1[method][measure]
    return at_300, f"Athanasiou 2019, Table 5.1, on all of Wikipedia at 300 dimensions ({at_500:.3f} at 500)"


def _topic_rows(atlas: Atlas, pairs: list[RatedUses], progress: Progress) -> Iterator[_Row]:
    uses = Uses.of(atlas, pairs)
    views = {
        "The thesis's anchors": [realign(atlas, PAPER)],
        "Random anchors": [atlas.with_alignment(random_alignment(atlas, seed)) for seed in range(_RANDOM_DRAWS)],
    }
    for half, (variant, smoothing) in enumerate({"smoothed": SMOOTHING, "unsmoothed": 0}.items()):
        own = topic_prototypes(atlas, uses.ids, smoothing)
        found = {"Topics": [uses.similarities(own)]}
        for method, others in views.items():
            found[method] = [uses.similarities(topic_prototypes(other, uses.ids, smoothing)) for other in others]
        for step, method in enumerate([*_COMPONENTS, _COMPONENTS_BY_WORD]):
            progress("SCWS", (half + (step + 1) / (len(_COMPONENTS) + 2)) / 2)
            mixed = mixture_prototypes(own, _COMPONENTS.get(method))
            found[method] = [uses.similarities(mixed)]
        for method, draws in found.items():
            for i, measure in enumerate(MEASURES):
                yield _Row(f"{method}, {variant}", measure, np.array(draws)[:, i], _published(method, i))


def _run(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    pairs = load_scws(data)
    known = np.array([pair.word1 in atlas and pair.word2 in atlas for pair in pairs])
    require_items(known.sum(), SCWS)
    scored = [pair for pair, has in zip(pairs, known, strict=True) if has]
    ratings = np.array([pair.rating for pair in scored])

    def similarities(method: str) -> np.ndarray:
        return np.array([[atlas.similarity(p.word1, p.word2, p.context1, p.context2, method) for p in scored]])

    best = _Row("Best method", "Spearman", similarities("best"), _BEST_PUBLISHED)
    overall = _Row("Global space", "Spearman", similarities("global"), _published("Global space", 0))
    by_senses = [_Row("Senses alone", "Spearman", similarities("senses"), None)] if atlas.has_senses else []
    rows = [best, *by_senses, overall, *(_topic_rows(atlas, scored, progress) if atlas.topic_model else ())]
    odd = np.array([pair.number % 2 == 1 for pair in pairs])
    scores = []
    for part, chosen in {"all pairs": np.ones_like(odd), "odd pairs (tuning)": odd, "even pairs": ~odd}.items():
        if not (kept := chosen[known]).any():
            continue
        baseline = ("global space", overall.correlations(ratings, kept)[0])
        for row in rows:
            draws = row.correlations(ratings, kept)
            spread = np.std([draw.value for draw in draws])
            note = f"Mean of {len(draws)} draws, with a standard deviation of {spread:.4f}." if len(draws) > 1 else ""
            scores.append(
                Score.of(
                    *(row.method, row.measure, part, average(draws), known[chosen].mean()),
                    baseline=("chance", 0) if row is overall else baseline,
                    published=row.published,
                    headline=row is best and chosen.all().item(),
                    note=note,
                )
            )
    return scores


TASK = Task(
    "scws",
    "SCWS",
    "Text",
    "How alike are two words, each in its own passage?",
    "Spearman's correlation with people's ratings. The best method blends AvgSimC, the senses and the passages' own "
    "vectors. AvgSimC weighs a word's topic vectors by the topics of its passage, and MaxSimC takes the likeliest. "
    "Topics and Gaussians use the atlas's own alignment; random anchors are the control for the thesis's. Smoothed "
    "vectors are shrunk toward the global one, the more so the rarer they are: that gain is not alignment's. Settings "
    "were chosen on the odd-numbered pairs, so the even ones are the clean test. The published figures are for all "
    "pairs.",
    SCWS,
    _run,
)
