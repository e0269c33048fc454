import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_expit

from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.updates import trace_word2vec, update


def test_one_update_by_hand():
    inputs, outputs = np.array([[1.0, 0], [0, 0], [0, 0]]), np.array([[0.0, 0], [0, 1], [0, 2]])
    update(inputs, outputs, [0], np.array([1, 2]), rate=1)  # Both dot products are 0, so both errors are a half.
    assert inputs[0].tolist() == [1, -0.5]
    assert outputs[1:].tolist() == [[0.5, 1], [-0.5, 2]]


@pytest.mark.parametrize("given", [[0], [0, 3, 3]])
def test_update_follows_the_numerical_gradient(given):
    start, asked = np.random.default_rng(0).normal(size=(2, 4, 3)), np.array([1, 2, 2, 0])

    def objective(flat):
        inputs, outputs = flat.reshape(start.shape)
        return log_expit([1, -1, -1, -1] * (outputs[asked] @ inputs[given].mean(0))).sum()

    moved = start.copy()
    update(*moved, given, asked, rate=1)
    assert (moved - start).ravel() == pytest.approx(approx_fprime(start.ravel(), objective), abs=1e-5)


def test_the_two_methods_ask_opposite_questions():
    cbow, skip_gram = (trace_word2vec([[0, 1, 2]], method, 4, window=1) for method in (False, True))
    assert (cbow.given, cbow.asked[:, 0].tolist()) == ([[1], [0, 2], [1], [1]], [0, 1, 2, 0])
    assert (skip_gram.given, skip_gram.asked[:, 0].tolist()) == ([[0], [1], [1], [2]], [1, 0, 2, 1])
    assert (cbow.asked[:, 1:] != cbow.asked[:, :1]).all()


@pytest.mark.parametrize("sentences", [[], [[0]], [[0], [1]], [[0, 0]]])
def test_nothing_to_predict_gets_a_hint(sentences):
    with pytest.raises(NeurosemError, match="two different words"):
        trace_word2vec(sentences, True, 5)
