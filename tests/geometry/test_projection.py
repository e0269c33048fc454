import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq, curve_fit
from scipy.spatial.distance import cdist, squareform
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness
from sklearn.manifold._t_sne import _joint_probabilities

from neurosem_core import NeurosemError
from neurosem_core.geometry import layouts
from neurosem_core.geometry.distances import nearest_points
from neurosem_core.geometry.neighbour_graphs import tsne_affinities, umap_edges
from neurosem_core.geometry.projection import METHODS, faithfulness, project, variance_kept

# A little noise parts the tied distances of whole-numbered pixels.
DIGITS = load_digits().data[:300] + np.random.default_rng(0).normal(0, 1e-3, (300, 64))


@pytest.mark.parametrize("n_points", [20, 300])
def test_pca_agrees_with_scikit_learn(n_points):
    points = DIGITS[:n_points]
    ours, theirs = project(points), PCA(2, svd_solver="full").fit(points)
    np.testing.assert_allclose(np.abs(ours), np.abs(theirs.transform(points)), atol=1e-6)
    assert variance_kept(points, ours) == pytest.approx(theirs.explained_variance_ratio_.sum())


def test_pca_does_not_flip_when_the_space_is_rotated():
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(64, 64)))[0]
    np.testing.assert_allclose(project(DIGITS @ rotation), project(DIGITS), atol=1e-6)


def test_the_blocked_search_finds_the_true_neighbours():
    indices, squares = nearest_points(DIGITS, 5)
    exact = cdist(DIGITS, DIGITS, "sqeuclidean")
    np.testing.assert_array_equal(np.sort(indices), np.sort(exact.argsort()[:, 1:6]))
    np.testing.assert_allclose(squares, np.take_along_axis(exact, indices, axis=1))


def test_tsne_affinities_agree_with_scikit_learn():
    points = DIGITS[:60]
    theirs = squareform(_joint_probabilities(cdist(points, points, "sqeuclidean"), 20, 0))
    np.testing.assert_allclose(tsne_affinities(points, 20), theirs, atol=1e-6)


def test_umap_memberships_follow_their_definition():
    points, k = DIGITS[:50], 8
    directed = np.zeros((50, 50))
    for row, distances in zip(directed, cdist(points, points), strict=True):
        nearest = distances.argsort()[1:k]
        gaps = distances[nearest] - distances[nearest[0]]
        width = brentq(lambda w, gaps=gaps: np.exp(-gaps / w).sum() - np.log2(k), 1e-6, 1e3)
        row[nearest] = np.exp(-gaps / width)
    heads, tails, weights = umap_edges(points, k)
    graph = np.zeros((50, 50))
    graph[heads, tails] = weights
    np.testing.assert_allclose(graph, 1 - (1 - directed) * (1 - directed.T), atol=1e-4)


def test_the_umap_curve_fits_its_minimum_distance():
    r = np.linspace(0, 3, 300)
    wanted = np.minimum(1, np.exp(layouts.MIN_DIST - r))
    fitted, _ = curve_fit(lambda r, a, b: 1 / (1 + a * r ** (2 * b)), r, wanted)
    np.testing.assert_allclose([layouts._A, layouts._B], fitted, atol=1e-3)


def test_layouts_keep_neighbourhoods_as_well_as_scikit_learns_tsne():
    reference = trustworthiness(DIGITS, TSNE(random_state=0).fit_transform(DIGITS))
    assert trustworthiness(DIGITS, project(DIGITS, "t-SNE")) > reference - 0.003
    assert trustworthiness(DIGITS, project(DIGITS, "UMAP")) > reference - 0.015


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sampled_from(METHODS), st.integers(1, 12), st.integers(6, 20))
def test_few_or_repeated_points_give_a_finite_repeatable_picture(method, n_distinct, n_points):
    points = DIGITS[np.arange(n_points) % n_distinct]
    picture = project(points, method)
    assert picture.shape == (n_points, 2)
    assert np.isfinite(picture).all()
    np.testing.assert_array_equal(picture, project(points, method))


def test_mistakes_name_their_remedy():
    with pytest.raises(NeurosemError, match="use PCA"):
        project(DIGITS[:3], "UMAP")
    with pytest.raises(NeurosemError, match="Choose from"):
        project(DIGITS, "MDS")


def test_faithfulness_runs_from_chance_to_one():
    flat = project(DIGITS)
    assert faithfulness(flat, 3 * flat).kept == 1
    shuffled = faithfulness(DIGITS, np.random.default_rng(0).permutation(flat))
    assert shuffled.kept == pytest.approx(shuffled.chance, abs=0.015)
