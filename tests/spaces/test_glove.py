import numpy as np
import pytest
from scipy.sparse import csr_array

from neurosem_core.errors import NeurosemError
from neurosem_core.spaces.glove import train_glove
from neurosem_core.spaces.glove_kernel import run_epoch


def test_one_step_by_hand():
    words, contexts = np.float32([[1, 0, 0.5]]), np.float32([[2, 1, 0.5]])
    pair, histories = np.zeros(1, np.int32), np.ones((2, 1, 2), np.float32)
    # The model gives 2 + 0.5 + 0.5 for a logarithm of 1. At half weight, that error of 2 has a slope of 1.
    loss = run_epoch(pair, pair, np.float32([1]), np.float32([0.5]), words, contexts, *histories, np.float32(0.1))
    assert loss == pytest.approx(2)
    assert words[0] == pytest.approx([0.8, -0.1, 0.4])
    assert contexts[0] == pytest.approx([1.9, 1, 0.4])
    assert histories[:, 0].tolist() == [[3.5, 2], [1.5, 2]]


def test_recovers_planted_log_counts():
    rng = np.random.default_rng(0)
    logs = 0.6 * rng.normal(size=(20, 2)) @ rng.normal(size=(2, 15)) + rng.normal(4, 0.5, (20, 1))
    model = train_glove(csr_array(np.exp(logs)), n_dims=3, epochs=300)
    assert model.fitted(*np.indices(logs.shape).reshape(2, -1)) == pytest.approx(logs.ravel(), abs=0.05)


def test_nothing_to_fit_and_divergence_are_reported():
    with pytest.raises(NeurosemError, match="no pairs"):
        train_glove(csr_array((3, 3)))
    with pytest.raises(NeurosemError, match="diverged"):
        train_glove(csr_array(np.arange(1.0, 101).reshape(10, 10)), rate=1e4)
