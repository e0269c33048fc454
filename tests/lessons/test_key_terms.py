import numpy as np
import pytest
from scipy.stats import entropy

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.encode import encode_corpus
from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.key_terms import Reference, key_terms


@pytest.fixture
def reference(tmp_path):
    texts = ["the the the cat cat bee", "the the cat", "the dog dog"]
    return Reference.of(encode_corpus(map(Document, texts), tmp_path, min_count=1))


def test_entropies_match_scipy(reference):
    assert list(reference.vocabulary.words) == ["the", "cat", "dog", "bee"]
    expected = [entropy(uses, base=3) for uses in ([3, 2, 1], [2, 1], [2], [1])]
    assert reference.entropies == pytest.approx(expected, abs=1e-6)


def test_scores_by_hand(reference):
    table = key_terms("Bee, bee, bee: the hive 1984.", reference).set_index("word")
    assert table["rank_ratio"].to_dict() == {"bee": 1 / 4, "the": 2.5 / 1, "hive": 2.5 / 5}
    assert table.loc["bee", "entropy_weight"] == pytest.approx(np.log2(4))


@pytest.mark.parametrize("text", ["", "bee", "bee bee 12"])
def test_one_word_gets_a_hint(reference, text):
    with pytest.raises(NeurosemError, match="few sentences"):
        key_terms(text, reference)
