import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes
from sklearn.cross_decomposition import CCA
from sklearn.linear_model import Ridge

from neurosem_core.alignment.maps import PENALTY, cca, fit_map, ridge
from neurosem_core.alignment.procrustes import procrustes
from neurosem_core.spaces.space import unit


def related(n_words=300, n_dims=5, seed=0):
    rng = np.random.default_rng(seed)
    source = rng.normal(size=(n_words, n_dims)) * np.linspace(1, 3, n_dims)
    return source, source @ rng.normal(size=(n_dims, n_dims)) + 3 * rng.normal(size=source.shape)


@given(st.integers(2, 20), st.integers(0, 999))
def test_procrustes_agrees_with_scipy_and_beats_its_neighbours(n_dims, seed):
    source, target = related(5 * n_dims, n_dims, seed)
    found = procrustes(source, target)
    np.testing.assert_allclose(found, orthogonal_procrustes(source, target)[0], atol=1e-8)
    turn = np.eye(n_dims)
    turn[:2, :2] = [[np.cos(0.01), -np.sin(0.01)], [np.sin(0.01), np.cos(0.01)]]
    for other in (found @ turn, found @ turn.T):
        assert np.linalg.norm(source @ found - target) < np.linalg.norm(source @ other - target)


def test_ridge_agrees_with_scikit_learn():
    source, target = related()
    np.testing.assert_allclose(ridge(source, target), Ridge(PENALTY, fit_intercept=False).fit(source, target).coef_.T)


def test_cca_goes_through_scikit_learns_canonical_coordinates():
    source, target = (each - each.mean(axis=0) for each in related())
    model = CCA(5, scale=False, max_iter=10_000, tol=1e-14).fit(source, target)
    into, out_of = (
        rotations / (points @ rotations).std(axis=0)
        for points, rotations in ((source, model.x_rotations_), (target, model.y_rotations_))
    )
    np.testing.assert_allclose(cca(source, target, penalty=0), into @ np.linalg.inv(out_of), atol=1e-3)


def test_only_the_nonlinear_map_follows_a_bend():
    source = unit(np.random.default_rng(0).normal(size=(3000, 4)))
    target = unit(source + 2 * np.roll(source, 1, axis=1) ** 2)

    def held_out(kind):
        return np.vecdot(fit_map(kind, source[:2000], target[:2000])(source[2000:]), target[2000:]).mean()

    assert held_out("nonlinear") > 0.99
    assert max(map(held_out, ("orthogonal", "ridge", "cca"))) < 0.8


@pytest.mark.parametrize("kind", ["orthogonal", "ridge", "cca", "nonlinear"])
def test_one_vector_maps_as_it_does_among_many(kind):
    source, target = map(unit, related(40))
    mapping = fit_map(kind, source, target)
    np.testing.assert_allclose(mapping(source[3]), mapping(source)[3], atol=1e-5)
