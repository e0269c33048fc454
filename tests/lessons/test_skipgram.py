import numpy as np
import pytest
from scipy.sparse import csr_array

from neurosem_core.lessons.skipgram import chance_counts, fit_skip_gram


@pytest.mark.parametrize("negatives", [1, 5])
def test_dot_products_reach_shifted_pmi(negatives):
    counts, chance = np.array([[30.0, 10], [10, 30]]), np.full((2, 2), 20.0)
    words, contexts = fit_skip_gram(counts, chance, n_dims=2, negatives=negatives)
    assert words @ contexts.T == pytest.approx(np.log(np.array([[1.5, 0.5], [0.5, 1.5]]) / negatives), abs=0.01)


def test_agrees_with_gensims_stochastic_training():
    from gensim.models import Word2Vec

    half = np.array([[0, 40, 10, 5], [0, 0, 8, 20], [0, 0, 0, 30], [0, 0, 0, 0]]) * 30
    sentences = [[str(i), str(j)] for i, j in np.argwhere(half) for _ in range(half[i, j])]
    np.random.default_rng(0).shuffle(sentences)
    settings = {
        "sg": 1,
        "negative": 2,
        "ns_exponent": 1,
        "sample": 0,
        "workers": 1,
        "epochs": 40,
        "alpha": 0.005,
        "seed": 0,
    }
    model = Word2Vec(sentences, vector_size=8, **settings)
    rows = [model.wv.key_to_index[str(word)] for word in range(4)]
    counts, ids = half + half.T, np.arange(4)
    # gensim drops a negative that is the real context itself, which thins the negatives of each pair.
    chance = chance_counts(csr_array(counts), ids, ids) * (1 - counts / counts.sum(1, keepdims=True))
    words, contexts = fit_skip_gram(counts, chance, n_dims=8, negatives=2)
    theirs = model.wv.vectors[rows] @ model.syn1neg[rows].T
    assert (words @ contexts.T)[counts > 0] == pytest.approx(theirs[counts > 0], abs=0.1)
