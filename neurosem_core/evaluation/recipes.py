"""Each anchor strategy and each map, on held-out words and on SCWS: the table behind the build's default."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from neurosem_core.alignment.recipe import MAPS, N_ANCHORS, STRATEGIES, Recipe
from neurosem_core.atlas import Atlas
from neurosem_core.atlas.similarity import SMOOTHING
from neurosem_core.errors import NeurosemError
from neurosem_core.evaluation.prototypes import Uses, topic_prototypes
from neurosem_core.evaluation.sets.contexts import load_scws
from neurosem_core.progress import Progress, silent
from neurosem_core.studies.anchor_comparison import FULL, N_DRAWS, Sample, judge_recipes
from neurosem_core.studies.anchor_recipes import realign

_SCWS_COLUMNS = ["avgsimc", "maxsimc", "avgsimc_smoothed", "maxsimc_smoothed"]
_FEWEST_PAIRS = 20


def compare_recipes(atlas: Atlas, data: Path, sample: Sample = FULL, progress: Progress = silent) -> pd.DataFrame:
    """`judge_recipes` with four Spearman correlations on SCWS. Random anchors are the mean of ten draws.

    Each strategy comes with eight anchors a dimension and with the paper's 5,000, and each map with every word. A
    `development` sample takes SCWS's odd-numbered pairs, and any other the even ones.
    """
    from scipy.stats import spearmanr

    pairs = [
        pair
        for pair in load_scws(data)
        if (pair.number % 2 == 1) == sample.development and pair.word1 in atlas and pair.word2 in atlas
    ]
    if len(pairs) < _FEWEST_PAIRS:
        raise NeurosemError(f"This atlas knows only {len(pairs)} of SCWS's pairs. Use --compare strategies or maps.")
    uses, ratings = Uses.of(atlas, pairs), [pair.rating for pair in pairs]
    recipes = [
        Recipe(name, count, seed=seed)
        for count in dict.fromkeys((8 * atlas.space.n_dims, N_ANCHORS))
        for name in STRATEGIES
        if name not in ("all", "own")
        for seed in range(N_DRAWS if name == "random" else 1)
    ] + [replace(Recipe(), map=kind) for kind in MAPS]

    correlations = []
    for done, recipe in enumerate(recipes):
        progress("SCWS", done / len(recipes))
        view = realign(atlas, recipe)
        predicted = np.vstack([uses.similarities(topic_prototypes(view, uses.ids, each)) for each in (0, SMOOTHING)])
        correlations.append([spearmanr(own, ratings).statistic for own in predicted])
    progress("SCWS", 1)
    table = judge_recipes(atlas, recipes, sample, progress).join(pd.DataFrame(correlations, columns=_SCWS_COLUMNS))
    return table.drop(columns="draw").groupby(["strategy", "anchors", "map"], sort=False).mean().reset_index()
