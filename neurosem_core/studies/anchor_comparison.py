"""Strategies and maps side by side, on the held-out words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from neurosem_core.alignment.anchors import Candidates
from neurosem_core.alignment.quality import Probe, evenly
from neurosem_core.alignment.recipe import MAPS, STRATEGIES, Recipe
from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError
from neurosem_core.paths import ASSETS_DIR
from neurosem_core.progress import Progress, silent
from neurosem_core.storage import digest
from neurosem_core.studies.anchor_recipes import candidates_of

MEASURES = {"cosine": "cosine", "p_at_1": "precision at 1", "p_at_10": "precision at 10"}
N_DRAWS = 10
ALL = "all"
STORED_DIR = ASSETS_DIR / "anchors"

_BASELINES = {"random": "random words", "frequent": "the most frequent words", "worst": "the worst-scoring words"}


@dataclass(frozen=True)
class Sample:
    """Up to `n_words` of the held-out test words, in each of up to `n_topics` topics that span the topics' sizes."""

    n_topics: int | None = 6
    n_words: int | None = 100
    development: bool = False

    def topics(self, candidates: Candidates) -> list[int]:
        by_size = np.argsort([len(space) for space in candidates.topic_spaces], kind="stable")
        return by_size[evenly(len(by_size), self.n_topics)].tolist()

    def probes(self, candidates: Candidates, stage: str, progress: Progress) -> Iterator[tuple[int, Probe]]:
        """Each topic that has held-out words, with its probe."""
        topics, found = self.topics(candidates), False
        for done, topic in enumerate(topics):
            progress(stage, done / len(topics))
            if len(probe := Probe(candidates, topic, self.n_words, self.development)):
                found = True
                yield topic, probe
        if not found:
            raise NeurosemError("These spaces share too few words to hold any out, so maps cannot be judged.")
        progress(stage, 1)

    def describe(self, atlas: Atlas) -> str:
        n_topics = len(atlas.labels)
        topics = f"{self.n_topics} of the {n_topics}" if (self.n_topics or n_topics) < n_topics else f"all {n_topics}"
        return f"{f'up to {self.n_words}' if self.n_words else 'all'} held-out words a topic, in {topics} topics"


QUICK = Sample()
FULL = Sample(None, 200)


def anchor_counts(atlas: Atlas) -> list[int]:
    """Numbers of anchors that double from a quarter of the dimension, up to what a typical topic has."""
    candidates = candidates_of(atlas)
    most = np.median([np.count_nonzero(~candidates.held_out[space.ids]) for space in candidates.topic_spaces])
    counts = np.maximum(atlas.space.n_dims * 2 ** np.arange(16) // 4, 1)
    return np.unique(counts[counts < most]).tolist()


def strategy_curves(atlas: Atlas, sample: Sample = QUICK, progress: Progress = silent) -> pd.DataFrame:
    """strategy, draw, anchors, cosine, p_at_1, p_at_10: each strategy's orthogonal maps, by anchors a topic.

    `anchors` is text: a number, or "all". "random" has ten draws. The measures are means over topics.
    """
    recipes = [Recipe(name) for name in STRATEGIES if name not in ("all", "random", "own")]
    return _curves(atlas, recipes + [Recipe("random", seed=seed) for seed in range(N_DRAWS)], sample, progress)


def own_curve(atlas: Atlas, words: Sequence[str], sample: Sample = QUICK, progress: Progress = silent) -> pd.DataFrame:
    """As `strategy_curves`, for a list of words in its own order. The curve is flat once the list runs out."""
    recipe = Recipe("own", words=tuple(words))
    if not len(candidates_of(atlas).ranking(recipe)):
        raise NeurosemError("None of the listed words can be an anchor in this atlas. Give common words.")
    return _curves(atlas, [recipe], sample, progress)


def stored_curves(atlas: Atlas) -> pd.DataFrame | None:
    """`strategy_curves(atlas, FULL)`, if these are the spaces that neurosem ships them for."""
    path = STORED_DIR / _curves_name(atlas)
    return pd.read_csv(path, dtype={"anchors": str}) if path.is_file() else None


def store_curves(atlas: Atlas) -> None:
    """Work out the curves that `stored_curves` reads. For the embedded atlas, whenever its vectors change."""
    strategy_curves(atlas, FULL).round(4).to_csv(STORED_DIR / _curves_name(atlas), index=False)


def _curves_name(atlas: Atlas) -> str:
    """A file name that changes with the global and topic vectors, and not with the alignment."""
    files = atlas.manifest["files"]
    return f"curves-{digest([atlas.space_fingerprint, files.get('topic_vectors.npy')])}.csv"


def compare_maps(atlas: Atlas, recipe: Recipe, sample: Sample = QUICK, progress: Progress = silent) -> pd.DataFrame:
    """map, cosine, p_at_1, p_at_10, distortion: each kind of map on the recipe's anchors, as means over topics."""
    return judge_recipes(atlas, [replace(recipe, map=kind) for kind in MAPS], sample, progress).drop(
        columns=["strategy", "draw", "anchors"]
    )


def judge_recipes(atlas: Atlas, recipes: Sequence[Recipe], sample: Sample, progress: Progress = silent) -> pd.DataFrame:
    """strategy, draw, anchors, map, the measures and distortion, with a row for each recipe."""
    candidates, results = candidates_of(atlas), []
    rankings = [candidates.ranking(recipe) for recipe in recipes]
    for topic, probe in sample.probes(candidates, "Judging maps", progress):
        ranked = [candidates.ranked_rows(ranking, [topic])[0] for ranking in rankings]
        maps = [candidates.fit(topic, rows[: r.n_anchors], r.map) for r, rows in zip(recipes, ranked, strict=True)]
        results.append([[*probe.judge(each), probe.distortion(each)] for each in maps])
    names = [(recipe.anchors, recipe.seed, str(recipe.n_anchors or ALL), recipe.map) for recipe in recipes]
    table = pd.DataFrame(names, columns=["strategy", "draw", "anchors", "map"])
    return table.join(pd.DataFrame(np.mean(results, axis=0), columns=[*MEASURES, "distortion"]))


def summary(curves: pd.DataFrame, anchors: str, measure: str = "cosine") -> pd.DataFrame:
    """strategy and the measures at one number of anchors, best `measure` first; `spread` is its range over draws."""
    draws = curves[curves["anchors"] == anchors].groupby("strategy", sort=False)
    table = draws[list(MEASURES)].mean().assign(spread=draws[measure].agg(np.ptp).where(draws.size() > 1))
    return table.sort_values(measure, ascending=False).reset_index()


def telling_count(curves: pd.DataFrame, n_dims: int) -> str:
    """Where strategies are compared: eight anchors a dimension, or the most that still leaves each a real choice."""
    counts = [int(count) for count in curves["anchors"].unique() if count != ALL]
    return str(min(8 * n_dims, counts[max(len(counts) - 2, 0)]))


def verdict(curves: pd.DataFrame, anchors: str, measure: str = "cosine") -> str:
    """Whether the paper's anchors beat the baselines, in a sentence. Within the draws' spread, two are as good."""
    table = summary(curves, anchors, measure).set_index("strategy")
    values, spread, name = table[measure], table["spread"]["random"], MEASURES[measure]
    if anchors == ALL:
        return f"With every word as an anchor, all strategies are the same: held-out {name} is {values['paper']:.3f}."
    rival = str(values[list(_BASELINES)].idxmax())
    gap = values[rival] - values["paper"]
    relation = "better than" if gap > spread else "as well as"
    outcome = f"{_BASELINES[rival].capitalize()} do {relation} the paper's anchors"
    if gap < -spread:
        outcome = f"The paper's anchors beat every baseline, of which {_BASELINES[rival]} come nearest"
    return (
        f"{outcome}: with {int(anchors):,} anchors a topic, held-out {name} is {values[rival]:.3f} for them and "
        f"{values['paper']:.3f} for the paper's."
    )


def maps_verdict(maps: pd.DataFrame) -> str:
    """What the map with the best cosine pays for it, in a sentence. `maps` is from `compare_maps`."""
    table = maps.set_index("map")
    rotation, top = table.loc["orthogonal"], table.loc[table["cosine"].idxmax()]
    if top.name == "orthogonal":
        return f"No map comes closer to the global vectors than the rotation (cosine {rotation['cosine']:.2f})."
    return (
        f"{MAPS[str(top.name)]} maps come closest to the global vectors (cosine {top['cosine']:.2f}, against "
        f"{rotation['cosine']:.2f} for rotations), but replace {top['distortion']:.0%} of a word's neighbours in "
        "its own topic."
    )


def _curves(atlas: Atlas, recipes: Sequence[Recipe], sample: Sample, progress: Progress) -> pd.DataFrame:
    candidates, counts, rankings, results = candidates_of(atlas), [*anchor_counts(atlas), None], [], []
    for done, recipe in enumerate(recipes):
        progress("Ranking words", done / len(recipes))
        rankings.append(candidates.ranking(recipe))
    progress("Ranking words", 1)
    for topic, probe in sample.probes(candidates, "Fitting maps", progress):
        judged: dict[bytes, np.ndarray] = {}  # Strategies meet once they have taken all of a topic's words.
        measures = []
        for ranking in rankings:
            (ranked,) = candidates.ranked_rows(ranking, [topic])
            for rows in (np.sort(ranked[:count]) for count in counts):
                if (key := rows.tobytes()) not in judged:
                    judged[key] = probe.judge(candidates.fit(topic, rows, "orthogonal"))
                measures.append(judged[key])
        results.append(measures)
    names = [(recipe.anchors, recipe.seed, str(count or ALL)) for recipe in recipes for count in counts]
    table = pd.DataFrame(names, columns=["strategy", "draw", "anchors"])
    return table.join(pd.DataFrame(np.mean(results, axis=0), columns=list(MEASURES)))
