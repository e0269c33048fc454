import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr

from benchmarks.encoding import simulate
from neurosem_core import NeurosemError
from neurosem_core.brain.encoding.folds import Folds, leave_two_out
from neurosem_core.brain.encoding.readers import load_study
from neurosem_core.brain.encoding.statistics import (
    noise_ceiling,
    permutation_test,
    representational_similarity,
    voxel_ceilings,
)
from neurosem_core.brain.encoding.study import make_study
from neurosem_core.brain.encoding.sweeps import sweep_penalty, sweep_voxels
from neurosem_core.brain.encoding.tables import read_feature_table


def test_shuffled_labels_score_a_half_on_real_scans(shared):
    folder = shared / "fmri" / "mitchell"
    study = load_study(folder / "located.npz")
    features = read_feature_table(folder / "features25.csv").loc[list(study.words)].to_numpy()
    test = permutation_test(Folds.of(study), features, [1.0], n=300)
    assert test.shuffled.mean() == pytest.approx(0.5, abs=0.01)
    assert test.p == 1 / 301


def test_p_values_on_noise_are_spread_evenly():
    studies = [simulate(10, 60, 0, seed=seed) for seed in range(40)]
    p = np.array([permutation_test(Folds.of(study), features, n=19).p for study, features in studies])
    assert p.mean() == pytest.approx(0.525, abs=0.13)


def test_people_get_the_same_shuffles_whatever_the_order_of_their_words():
    study, features = simulate(10, 60, 30, n_repetitions=1)
    backwards = make_study("backwards", study.trials[::-1], study.stimuli[::-1])
    first = permutation_test(Folds.of(study), features, n=5)
    second = permutation_test(Folds.of(backwards), features[::-1], n=5)
    np.testing.assert_allclose(first.shuffled, second.shuffled)


def test_representational_similarity_is_spearman_between_cosine_distances():
    study, features = simulate(15, 80, 80)
    distances = [pdist(rows - rows.mean(axis=0), "cosine") for rows in (study.images, features)]
    test = representational_similarity(study, features, n=99)
    assert test.observed == pytest.approx(spearmanr(*distances).statistic, abs=1e-4)
    assert test.p == 0.01


@pytest.mark.parametrize("n_voxels", [None, 15])
def test_the_ceiling_matches_odd_repetitions_to_even_ones(n_voxels):
    study, _ = simulate(10, 200, 12)
    folds = Folds.of(study, n_voxels)
    right = []
    for fold, pair in enumerate(folds.pairs):
        voxels = slice(None) if n_voxels is None else folds.voxels[fold]
        halves = [study.repetitions[:, start::2].mean(axis=1)[:, voxels] for start in (0, 1)]
        odd, even = (half[pair] - np.delete(half, pair, 0).mean(axis=0) for half in halves)
        odd, even = (half / np.linalg.norm(half, axis=1, keepdims=True) for half in (odd, even))
        right.append((odd[0] - odd[1]) @ (even[0] - even[1]) > 0)
    assert 0.5 < noise_ceiling(folds) == pytest.approx(np.mean(right))


def test_voxel_ceilings_are_the_correlation_of_the_true_signal_with_the_scans():
    rng = np.random.default_rng(0)
    signal = rng.normal(size=(800, 3)) * [0.4, 0.8, 2]
    study = make_study("known", np.tile(signal, (4, 1)) + rng.normal(size=(3200, 3)), list(map(str, range(800))) * 4)
    expected = [np.corrcoef(signal[:, voxel], study.images[:, voxel])[0, 1] for voxel in range(3)]
    np.testing.assert_allclose(voxel_ceilings(study), expected, atol=0.05)
    with pytest.raises(NeurosemError, match="repetitions"):
        voxel_ceilings(simulate(10, 5, 5, n_repetitions=1)[0])


def test_each_point_of_a_sweep_is_a_whole_evaluation():
    study, features = simulate(12, 400, 10)
    folds = Folds.of(study)
    for penalty, score in sweep_penalty(folds, features, [0, 1, 100])[["penalty", "accuracy"]].to_numpy():
        assert score == leave_two_out(folds, features, [penalty]).accuracy
    table = sweep_voxels(study, features, counts=[5, 200, 1000])
    assert table["accuracy"].tolist() == [leave_two_out(Folds.of(study, n), features).accuracy for n in (5, 200)]


def test_testing_on_the_training_words_praises_even_noise():
    study, features = simulate(12, 100, 0, n_features=30)
    row = sweep_penalty(Folds.of(study), features, [0.01]).iloc[0]
    assert row["trained_on"] == row["shuffled_trained_on"] == 1
    assert row["shuffled"] == pytest.approx(0.5, abs=0.12)


def test_without_repetitions_the_swept_voxels_are_random():
    study, features = simulate(12, 400, 400, n_repetitions=1)
    table = sweep_voxels(study, features, counts=[3, 300])
    assert set(table["chosen"]) == {"random"}
    assert table["accuracy"].diff().iloc[1] > 0.1
