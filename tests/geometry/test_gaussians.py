import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from neurosem_core import NeurosemError
from neurosem_core.geometry.contours import contour
from neurosem_core.geometry.gaussians import fit_mixture, mixture_distance, semantic_range
from neurosem_core.spaces.space import unit


def clouds(n_clouds, n_points, n_dims=64, apart=1.5, seed=0):
    random = np.random.default_rng(seed)
    labels = np.arange(n_points) % n_clouds
    return apart * random.normal(size=(n_clouds, n_dims))[labels] + random.normal(size=(n_points, n_dims)), labels


@pytest.mark.parametrize("n_clouds", [1, 2, 3, 4])
def test_bic_finds_the_planted_components(n_clouds):
    points, labels = clouds(n_clouds, 24)
    mixture = fit_mixture(points)
    assert len(mixture) == n_clouds
    assert adjusted_rand_score(labels, mixture.assignment) == 1


def test_overlapping_components_agree_with_scikit_learn():
    points, _ = clouds(2, 900, n_dims=3, seed=3)
    ours = fit_mixture(points, 2)
    theirs = GaussianMixture(2, covariance_type="spherical", tol=1e-8, max_iter=500, random_state=0).fit(points)
    order = np.argsort(-theirs.weights_)
    np.testing.assert_allclose(ours.means, theirs.means_[order], atol=0.01)
    np.testing.assert_allclose(ours.variances, theirs.covariances_[order], rtol=0.01)
    assert ours.bic == pytest.approx(theirs.bic(points), rel=1e-4)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(1, 9), st.none() | st.integers(1, 12), st.integers(1, 3))
def test_any_handful_of_points_gives_a_proper_mixture(n_points, n_components, repeats):
    points = np.repeat(clouds(1, n_points, 16)[0], repeats, axis=0)
    mixture = fit_mixture(points, n_components)
    assert 1 <= len(mixture) <= n_points
    assert np.isfinite(mixture.bic)
    assert mixture.weights.sum() == pytest.approx(1)
    np.testing.assert_allclose(mixture.weights @ mixture.means, points.mean(axis=0), atol=1e-6)


def test_no_components_is_refused():
    with pytest.raises(NeurosemError, match="1 or more"):
        fit_mixture(np.eye(3), 0)


def test_the_range_of_unit_vectors_is_one_minus_their_mean_cosine():
    points = unit(clouds(2, 9)[0])
    assert semantic_range(points) == pytest.approx(1 - (points @ points.T)[np.triu_indices(9, 1)].mean(), abs=1e-6)
    assert semantic_range(points[:1]) == 0


def test_the_distance_has_its_closed_forms():
    points, _ = clouds(3, 12)
    assert mixture_distance(fit_mixture(points, 3), fit_mixture(points + 0.5, 3)) == pytest.approx(0.5 * 8)
    centred = points - points.mean(axis=0)
    doubled = mixture_distance(fit_mixture(centred, 1), fit_mixture(2 * centred, 1))
    assert doubled == pytest.approx(np.sqrt(semantic_range(points)))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 1000))
def test_the_distance_is_a_metric(seed):
    a, b, c = (fit_mixture(clouds(k, 10, 4, seed=seed + k)[0], k) for k in (1, 2, 3))
    assert mixture_distance(c, c) == pytest.approx(0, abs=1e-6)
    assert mixture_distance(b, c) == pytest.approx(mixture_distance(c, b))
    assert mixture_distance(a, c) <= mixture_distance(a, b) + mixture_distance(b, c) + 1e-9


@pytest.mark.parametrize(("sigmas", "share"), [(1, 0.39), (2, 0.86)])
def test_a_contour_holds_its_share_of_a_gaussian(sigmas, share):
    from matplotlib.path import Path

    points = np.random.default_rng(0).multivariate_normal([3, -1], [[4, 1.5], [1.5, 1]], 20_000)
    assert Path(contour(points, sigmas)).contains_points(points).mean() == pytest.approx(share, abs=0.012)


def test_points_on_a_line_still_get_an_outline():
    assert np.ptp(contour(np.array([[0.0, 0], [1, 0], [2, 0]]), 1, least_width=0.1)[:, 1]) == pytest.approx(0.2)
