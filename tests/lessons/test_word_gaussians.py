import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import multivariate_normal, norm

from neurosem_core.lessons.word_gaussians import Gaussian, WordGaussians


def test_variance_by_hand():
    points, weights = np.array([[0.0], [4]]), np.array([3, 1])
    assert Gaussian.of(points, weights).mean == pytest.approx([1])
    assert Gaussian.of(points, weights).variances == pytest.approx([3], abs=0.01)
    assert Gaussian.of(points, weights, mean=np.zeros(1)).variances == pytest.approx([4], abs=0.01)


def test_entropy_and_divergence_match_scipy():
    narrow, wide = Gaussian(np.array([0.0, 1]), np.array([0.25, 1])), Gaussian(np.array([1.0, 1]), np.array([4.0, 1]))
    p, q = norm(0, 0.5), norm(1, 2)
    assert narrow.divergence(wide) == pytest.approx(quad(lambda x: p.pdf(x) * (p.logpdf(x) - q.logpdf(x)), -6, 6)[0])
    assert narrow.divergence(wide) < wide.divergence(narrow)
    assert narrow.entropy == pytest.approx(multivariate_normal(narrow.mean, narrow.variances).entropy())


def test_a_cloud_holds_the_words_own_counts(sample, atlas):
    cloud = (
        WordGaussians(sample.vocabulary, sample.counts, atlas).clouds(["piano", "river"]).set_index(["word", "context"])
    )
    assert (
        cloud.loc[("piano", "violin"), "count"]
        == sample.counts[sample.vocabulary.id("piano"), sample.vocabulary.id("violin")]
    )
    assert ("river", "the") not in cloud.index
