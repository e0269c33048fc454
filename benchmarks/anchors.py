"""Scoring anchors against the definition with full similarity matrices, and realigning against a loop of SciPy."""

import tracemalloc
from collections.abc import Callable

import numpy as np
from scipy.linalg import orthogonal_procrustes
from scipy.stats import spearmanr

from benchmarks.timing import Row, timed
from neurosem_core import Atlas
from neurosem_core.alignment.recipe import Recipe
from neurosem_core.alignment.scores import paper_scores, per_topic_scores
from neurosem_core.spaces.space import Space
from neurosem_core.studies.anchor_recipes import candidates_of, realign

N_WORDS = 12_000


def run() -> list[Row]:
    atlas = Atlas.open()
    return [*_scoring(atlas), *(_realigning(atlas, Recipe("scaled", count)) for count in (1024, 5000))]


def _scoring(atlas: Atlas) -> list[Row]:
    """On the largest topic alone, which is the definition's cost for each topic: no two share 12,000 words."""
    largest = max(atlas.topic_spaces, key=len)
    ids = np.arange(N_WORDS, dtype=np.int32)
    topic = Space(ids, largest.codes[:N_WORDS], largest.counts[:N_WORDS])
    space = Space(ids, atlas.space.codes[largest.ids[:N_WORDS]], topic.counts)

    def definition(scaled: bool) -> np.ndarray:
        both = (vectors - scaled * vectors.mean(axis=0) for vectors in (topic.vectors(), space.vectors()))
        own, overall = (vectors @ vectors.T for vectors in both)
        if scaled:
            for matrix in (own, overall):
                matrix /= np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]
        own -= overall
        return np.sqrt(np.einsum("ij,ij->i", own, own))

    def row(name: str, ours: Callable[[], np.ndarray], peer: Callable[[], np.ndarray]) -> Row:
        (found, memory), (expected, peer_memory) = _with_peak(ours), _with_peak(peer)
        note = (
            f"rank correlation {spearmanr(found, expected).statistic:.6f}; {memory:.0f} MB against {peer_memory:,.0f}"
        )
        return Row(f"{name}, {N_WORDS:,} words", timed(ours), "full similarity matrices", timed(peer, 3), note)

    return [
        row("anchor score", lambda: per_topic_scores(space, [topic]), lambda: definition(True)),
        row("the paper's anchor score", lambda: paper_scores(space, [topic]), lambda: definition(False)),
    ]


def _realigning(atlas: Atlas, recipe: Recipe) -> Row:
    """SciPy's loop is told which rows are anchors. Ours also chooses them, and scores the held-out words."""
    candidates, topics = candidates_of(atlas), range(len(atlas.labels))
    anchors = [rows[: recipe.n_anchors] for rows in candidates.ranked_rows(candidates.ranking(recipe), topics)]

    def loop() -> np.ndarray:
        return np.array([orthogonal_procrustes(*candidates.pairs(topic, anchors[topic]))[0] for topic in topics])

    gap = np.abs(realign(atlas, recipe).alignment.maps - loop()).max()
    what = f"realign {len(topics)} topics on {recipe.n_anchors:,} anchors each"
    ours, peer = timed(lambda: realign(atlas, recipe), 9), timed(loop, 9)
    return Row(what, ours, "loop of scipy orthogonal_procrustes", peer, f"maps differ by at most {gap:.0e}")


def _with_peak(job: Callable[[], np.ndarray]) -> tuple[np.ndarray, float]:
    """The job's result, and the most megabytes that it held."""
    tracemalloc.start()
    result = job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return result, peak / 1e6
