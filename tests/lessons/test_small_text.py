import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.small_text import SmallText, largest_cell

TEXT = "Cats chase mice. Dogs chase cats, cats!\nCooks bake bread"


def test_term_document_matches_scikit_learn():
    counter = CountVectorizer()
    expected = counter.fit_transform(["cats chase mice", "dogs chase cats cats", "cooks bake bread"]).toarray().T
    matrix = SmallText.of(TEXT).term_document()
    assert (matrix.loc[counter.get_feature_names_out()].to_numpy() == expected).all()
    assert largest_cell(matrix) == ("cats", "2", 2)


def test_pairs_that_never_meet_have_no_pmi():
    text = SmallText.of("a b. a c.")
    assert text.pmi(1).loc["a", "b"] == pytest.approx(np.log(2))
    assert np.isnan(text.pmi(1).loc["b", "c"])
    assert text.pmi(1, shift=1).loc["b", "c"] == 0


def test_lsa_is_exact_at_full_rank_and_loses_below_it():
    text = SmallText.of(TEXT)
    assert text.lsa(9).rebuilt.to_numpy() == pytest.approx(text.term_document(True).to_numpy(), abs=1e-6)
    squares = np.linalg.svd(text.term_document(True), compute_uv=False) ** 2
    assert text.lsa(1).kept == pytest.approx(squares[0] / squares.sum(), abs=1e-5)


@pytest.mark.parametrize("text", ["", " \n", "cat", "cat cat", "cat. dog.", "?!", "a b. " * 17, "ab " * 1000])
def test_too_little_or_too_much_gets_a_hint(text):
    with pytest.raises(NeurosemError, match="sentence"):
        SmallText.of(text)
