import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import f1_score

from neurosem_core.evaluation.estimates import _counts, f1, mean, spearman
from neurosem_core.evaluation.task import Score


def resample(n, draw):
    return np.repeat(np.arange(n), _counts(n, 0)[draw + 1].astype(int))


@given(st.integers(0, 1000), st.integers(30, 80))
def test_spearman_and_its_draws_match_scipy_with_ties(seed, n):
    x, y = np.random.default_rng(seed).integers(0, 7, (2, n))
    found, rows = spearman(x, y), resample(n, 5)
    assert found.value == pytest.approx(spearmanr(x, y).statistic, abs=1e-6)
    assert found.draws[5] == pytest.approx(spearmanr(x[rows], y[rows]).statistic, abs=1e-6)


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_f1_matches_scikit_learn(average):
    rng = np.random.default_rng(0)
    gold, said = rng.choice(list("aabbbc"), 200), rng.choice(list("ab"), 200)
    found, rows = f1(said, gold, weighted=average == "weighted"), resample(200, 0)
    assert found.value == pytest.approx(f1_score(gold, said, average=average), abs=1e-6)
    assert found.draws[0] == pytest.approx(f1_score(gold[rows], said[rows], average=average), abs=1e-6)


def test_the_interval_of_an_accuracy_is_the_binomial_one():
    assert mean(np.arange(1000) < 700).interval == pytest.approx((0.7 - 0.0284, 0.7 + 0.0284), abs=0.004)


def test_a_small_steady_lead_is_seen_because_draws_are_paired():
    ours, theirs = mean(np.arange(1000) < 710), mean(np.arange(1000) < 700)
    score = Score.of("m", "accuracy", "all", ours, 1, ("b", theirs), (0.9, "someone"))
    assert score.low < score.baseline_value
    assert (score.against_baseline, score.against_published) == ("above", "below")
    assert Score.of("m", "accuracy", "all", ours, 1, ("fixed", 0.7)).against_baseline == "level"
