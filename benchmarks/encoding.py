"""Leave-two-out in closed form beside a loop over scikit-learn's `Ridge`. The tests use that loop as their oracle."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV

from benchmarks.timing import DATA_DIR, Row, timed
from neurosem_core.brain.encoding.folds import Folds, leave_two_out
from neurosem_core.brain.encoding.readers import load_study
from neurosem_core.brain.encoding.study import Study, make_study
from neurosem_core.brain.encoding.tables import read_feature_table

_MITCHELL_VOXELS = 21_764
_TIMED_FOLDS = 300


def simulate(
    n_words: int, n_voxels: int, n_responsive: int, n_features: int = 5, n_repetitions: int = 6, seed: int = 0
) -> tuple[Study, np.ndarray]:
    """Trials of unit noise, in which the first `n_responsive` voxels also follow the returned features."""
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(n_words, n_features)) / np.sqrt(n_features)
    trials = rng.normal(size=(n_repetitions, n_words, n_voxels))
    trials[:, :, :n_responsive] += features @ rng.normal(scale=0.5, size=(n_features, n_responsive))
    words = [f"w{word}" for word in range(n_words)]
    return make_study("simulated", trials.reshape(-1, n_voxels), words * n_repetitions), features


def plain_stability(repetitions: np.ndarray) -> np.ndarray:
    """The mean correlation over pairs of repetitions, from z-scores."""
    scores = repetitions - repetitions.mean(axis=0)
    scores /= np.sqrt(np.einsum("wrv,wrv->rv", scores, scores))
    total, count = scores.sum(axis=1), repetitions.shape[1]
    return (np.einsum("wv,wv->v", total, total) - count) / (count * (count - 1))


def loop_margins(
    study: Study, features: np.ndarray, pairs: np.ndarray, penalties: Sequence[float], n_voxels: int | None = None
) -> np.ndarray:
    """Eq 4.3's margin for each pair, from a fit of its own."""
    margins = []
    for pair in pairs:
        train = np.delete(np.arange(len(features)), pair)
        images = study.images
        if n_voxels:
            images = images[:, np.argpartition(-plain_stability(study.repetitions[train]), n_voxels)[:n_voxels]]
        single = Ridge(penalties[0]) if penalties[0] else LinearRegression()
        model = (RidgeCV(penalties) if len(penalties) > 1 else single).fit(features[train], images[train])
        both = np.vstack([model.predict(features[pair]), images[pair]]) - images[train].mean(axis=0)
        both /= np.linalg.norm(both, axis=1, keepdims=True)
        margins.append((both[0] - both[1]) @ (both[2] - both[3]))
    return np.array(margins)


def run() -> list[Row]:
    folder = DATA_DIR / "fmri" / "mitchell"
    measured = load_study(folder / "measured_P1.npz")
    published = read_feature_table(folder / "features25.csv").loc[list(measured.words)].to_numpy()
    simulated, features = simulate(60, _MITCHELL_VOXELS, 1000, n_features=25)
    return [
        _compare(f"1,770 folds on {measured.n_voxels:,} fixed voxels", measured, published, None, 1770),
        _compare(
            f"1,770 folds, each selecting 500 of {_MITCHELL_VOXELS:,} voxels", simulated, features, 500, _TIMED_FOLDS
        ),
    ]


def _compare(what: str, study: Study, features: np.ndarray, n_voxels: int | None, n_timed: int) -> Row:
    ours = leave_two_out(Folds.of(study, n_voxels), features, [1.0])
    seconds = timed(lambda: leave_two_out(Folds.of(replace(study), n_voxels), features, [1.0]), repeats=3)
    sample = np.linspace(0, len(ours.margins) - 1, n_timed).astype(int)
    start = time.perf_counter()
    margins = loop_margins(study, features, ours.folds.pairs[sample], [1.0], n_voxels)
    peer_seconds = (time.perf_counter() - start) * len(ours.margins) / n_timed
    same = ((margins > 0) == (ours.margins[sample] > 0)).sum()
    scaled = "" if n_timed == len(ours.margins) else "; simulated trials, the loop's time scaled from those folds"
    return Row(
        what,
        seconds,
        "a loop over scikit-learn's Ridge",
        peer_seconds,
        f"{same:,} of {n_timed:,} decisions the same{scaled}",
    )
