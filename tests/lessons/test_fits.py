import numpy as np
import pytest

from neurosem_core.lessons.fits import glove_fit, skip_gram_fit
from neurosem_core.spaces.counts import pmi


def test_skip_gram_nears_shifted_pmi_as_dimensions_grow(sample):
    few, many = (skip_gram_fit(sample.vocabulary, sample.counts, n_dims, 5) for n_dims in (2, 64))
    assert few["target"].corr(few["fitted"]) < 0.7 < 0.95 < many["target"].corr(many["fitted"])
    first, second = (sample.vocabulary.id(many[side].iloc[7]) for side in ("first", "second"))
    assert many["target"].iloc[7] == pytest.approx(pmi(sample.counts)[first, second] - np.log(5), abs=1e-3)


def test_glove_nears_log_counts_as_it_trains(sample):
    early, late = (glove_fit(sample.vocabulary, sample.counts, 16, epochs) for epochs in (1, 50))
    assert (late["fitted"] - np.log(late["count"])).std() < 0.8 * (early["fitted"] - np.log(early["count"])).std()
