import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from neurosem_core.errors import NeurosemError
from neurosem_core.spaces import counts


def arrays(sentences):
    return np.array([word for sentence in sentences for word in sentence], int), np.cumsum([0, *map(len, sentences)])


@pytest.mark.parametrize(("weighting", "row"), [("flat", [1, 1, 1]), ("1/n", [1, 1 / 2, 1 / 3]), ("HAL", [3, 2, 1])])
def test_weightings_by_hand(weighting, row):
    after = counts.followers(*arrays([[0, 1, 2, 3, 4]]), 5, 3, weighting).toarray()
    assert after[0] == pytest.approx([0, *row, 0])


@given(st.lists(st.lists(st.integers(0, 5), max_size=8), min_size=1, max_size=6), st.integers(1, 4), st.integers(1, 9))
def test_cooccurrences_match_nested_loops_in_any_batches(sentences, window, batch):
    expected = np.zeros((6, 6))
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j, other in enumerate(sentence):
                expected[word, other] += 0 < abs(i - j) <= window
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "_BATCH_TOKENS", batch)
        assert (counts.cooccurrences(*arrays(sentences), 4, window).toarray() == expected[:4, :4]).all()


def test_tf_idf_by_hand():
    uses = counts.term_document(*arrays([[0, 1, 1, 1], [0, 2]]), 3)
    assert uses.toarray().tolist() == [[1, 1], [3, 0], [0, 1]]
    assert counts.tf_idf(uses).toarray() == pytest.approx(np.log(2) * np.array([[0, 0], [3 / 4, 0], [0, 1 / 2]]))


def test_pmi_by_hand():
    table = csr_array(np.array([[3.0, 1], [1, 3]]))  # Chance gives 2 in every cell.
    assert counts.pmi(table).toarray() == pytest.approx(np.log([[1.5, 0.5], [0.5, 1.5]]))
    assert counts.positive_pmi(table).toarray() == pytest.approx(np.log(1.5) * np.eye(2))
    assert counts.positive_pmi(table, shift=1.2).toarray() == pytest.approx(np.log(1.25) * np.eye(2))
    # Smoothed by a square root, contexts of 1 and 9 uses have chances of a quarter and three quarters.
    assert counts.pmi(csr_array(np.array([[1.0, 9]])), 0.5).toarray()[0] == pytest.approx(np.log([0.4, 1.2]))


def test_svd_matches_numpy():
    matrix = np.random.default_rng(0).poisson(1, (12, 9)).astype(float)
    left, strengths, _ = np.linalg.svd(matrix)
    expected = left[:, :3] * strengths[:3] ** 0.5
    assert np.abs(counts.svd_vectors(csr_array(matrix), 3, 0.5)) == pytest.approx(np.abs(expected))


@pytest.mark.parametrize(("window", "weighting", "message"), [(0, "flat", "1 or more"), (2, "steep", "Choose from")])
def test_bad_windows_are_refused(window, weighting, message):
    with pytest.raises(NeurosemError, match=message):
        counts.distance_weights(window, weighting)
