import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge as PeerRidge
from sklearn.linear_model import RidgeCV

from benchmarks.encoding import loop_margins, simulate
from neurosem_core import NeurosemError
from neurosem_core.brain.encoding.folds import PENALTIES, Folds, leave_two_out
from neurosem_core.brain.encoding.held_out import held_out_images, voxel_scores
from neurosem_core.brain.encoding.readers import load_study
from neurosem_core.brain.encoding.ridge import Ridge
from neurosem_core.brain.encoding.stability import stability, stable_voxels, stable_voxels_without
from neurosem_core.brain.encoding.study import make_study
from neurosem_core.brain.encoding.tables import read_feature_table

# From the notes that come with the scans, where they were computed by a loop of fits.
PUBLISHED = {
    "features25.csv": [0.723, 0.641, 0.573, 0.710, 0.618, 0.615, 0.646, 0.582, 0.531, 0.837],
    "features218.csv": [0.856, 0.561, 0.651, 0.809, 0.645, 0.469, 0.688, 0.556, 0.546, 0.811],
}


@pytest.mark.parametrize("n_voxels", [None, 20])
@pytest.mark.parametrize("penalties", [(0.0,), (1.0,), PENALTIES])
@pytest.mark.parametrize("n_features", [4, 30])
def test_margins_equal_those_of_a_fit_for_each_fold(n_voxels, penalties, n_features):
    study, features = simulate(12, 300, 60, n_features)
    outcome = leave_two_out(Folds.of(study, n_voxels), features, penalties)
    expected = loop_margins(study, features, outcome.folds.pairs, penalties, n_voxels)
    np.testing.assert_allclose(outcome.margins, expected, atol=1e-5)


@pytest.mark.parametrize("table", PUBLISHED)
def test_real_scans_give_the_known_accuracies(shared, table):
    folder = shared / "fmri" / "mitchell"
    studies = [load_study(path) for path in [*sorted(folder.glob("measured_P*.npz")), folder / "located.npz"]]
    features = read_feature_table(folder / table).loc[list(studies[0].words)].to_numpy()
    if "218" in table:
        features = features / np.linalg.norm(features, axis=1, keepdims=True)
    scores = [leave_two_out(Folds.of(study), features, [1.0]).accuracy for study in studies]
    np.testing.assert_allclose(scores, PUBLISHED[table], atol=0.001)


def test_pure_noise_scores_at_chance_with_selection_and_tuning():
    scores = []
    for seed in range(30):
        study, features = simulate(20, 1000, 0, n_repetitions=3, seed=seed)
        scores.append(leave_two_out(Folds.of(study, 20), features).accuracy)
    assert np.mean(scores) == pytest.approx(0.5, abs=0.06)


def test_a_held_out_pair_changes_neither_its_voxels_nor_its_penalty():
    study, features = simulate(12, 300, 60)
    trials = study.trials.copy()
    trials[np.isin(study.stimuli, study.words[:2])] *= -3
    changed = make_study("changed", trials, study.stimuli)
    before, after = (leave_two_out(Folds.of(each, 20), features) for each in (study, changed))
    assert set(before.folds.voxels[0]) == set(after.folds.voxels[0])
    assert before.penalties[0] == after.penalties[0]
    assert set(before.folds.voxels[-1]) != set(after.folds.voxels[-1])
    assert before.penalties[-1] != after.penalties[-1]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.floats(0.01, 100), st.floats(-50, 50), st.integers(0, 99))
def test_margins_ignore_the_scale_and_baseline_of_the_scans(scale, baseline, seed):
    study, features = simulate(8, 40, 20, seed=seed)
    moved = make_study("moved", (study.trials + baseline) * scale, study.stimuli)
    first, second = (leave_two_out(Folds.of(each), features, [1.0]).margins for each in (study, moved))
    np.testing.assert_allclose(first, second, atol=1e-3)


def test_words_with_equal_features_tie():
    study, features = simulate(10, 50, 50)
    features[1] = features[0]
    assert leave_two_out(Folds.of(study), features).margins[0] == 0


def test_stability_is_the_mean_correlation_between_repetitions():
    study, _ = simulate(15, 8, 4)
    upper = np.triu_indices(6, 1)
    expected = [np.corrcoef(study.repetitions[:, :, voxel].T)[upper].mean() for voxel in range(8)]
    np.testing.assert_allclose(stability(study.repetitions), expected, atol=1e-6)


def test_selection_finds_the_responsive_voxels_and_passes_over_flat_ones():
    repetitions = simulate(40, 600, 100)[0].repetitions.copy()
    repetitions[:, :, 599] = 0
    repetitions[0, :, 599] = 5
    chosen = stable_voxels_without(repetitions, np.array([[0, 1]]), 30)[0]
    assert chosen.tolist() == stable_voxels(repetitions[2:], 30).tolist()
    assert chosen.max() < 100


def test_selection_needs_repetitions_and_folds_need_words():
    with pytest.raises(NeurosemError, match="only once"):
        Folds.of(simulate(10, 50, 5, n_repetitions=1)[0], 10)
    with pytest.raises(NeurosemError, match="3 different stimuli"):
        Folds.of(simulate(3, 50, 5)[0])


def test_the_fit_on_all_words_equals_scikit_learns():
    study, features = simulate(12, 30, 30, n_features=20)
    peer = RidgeCV(PENALTIES).fit(features, study.images)
    ridge = Ridge.of(features)
    assert ridge.best_penalty(study.images, PENALTIES) == peer.alpha_
    weights, intercept = ridge.weights(study.images, peer.alpha_)
    np.testing.assert_allclose(weights, peer.coef_.T, atol=1e-9)
    np.testing.assert_allclose(intercept, peer.intercept_, atol=1e-9)


def test_held_out_images_come_from_fits_without_the_word():
    study, features = simulate(10, 30, 20)
    expected = [
        RidgeCV(PENALTIES).fit(np.delete(features, word, 0), np.delete(study.images, word, 0)).predict(features[[word]])
        for word in range(10)
    ]
    np.testing.assert_allclose(held_out_images(study.images, features), np.vstack(expected), atol=1e-9)


def test_voxel_scores_correlate_held_out_differences():
    study, features = simulate(10, 30, 15)
    outcome = leave_two_out(Folds.of(study), features, [1.0])
    pairs, images = outcome.folds.pairs, study.images
    fits = [PeerRidge(1.0).fit(np.delete(features, pair, 0), np.delete(images, pair, 0)) for pair in pairs]
    predicted = np.array([fit.coef_ @ (features[i] - features[j]) for fit, (i, j) in zip(fits, pairs, strict=True)])
    measured = images[pairs[:, 0]] - images[pairs[:, 1]]
    expected = (predicted * measured).sum(0) / np.linalg.norm(predicted, axis=0) / np.linalg.norm(measured, axis=0)
    np.testing.assert_allclose(voxel_scores(outcome, features), expected, atol=1e-9)


def test_a_prediction_of_zero_has_cosines_of_zero():
    study, _ = simulate(7, 300, 60)
    outcome = leave_two_out(Folds.of(study), np.array([[0.0], [9], [-2], [-1], [0], [1], [2]]), [1.0])
    assert outcome.cosines[0, 0].tolist() == [0, 0]
    assert np.abs(outcome.cosines).max() <= 1
