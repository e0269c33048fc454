from dataclasses import replace

import gensim
import numpy as np
import pytest
from scipy.special import expit

from neurosem_core import simd
from neurosem_core.spaces import word2vec_kernel
from neurosem_core.spaces.space import unit
from neurosem_core.spaces.word2vec import Word2VecSettings, train_word2vec

SETTINGS = Word2VecSettings(n_dims=50, epochs=3, min_count=10, rate=0.05)


@pytest.mark.parametrize("skip_gram", [False, True])
def test_the_kernel_follows_the_gradient_and_stays_inside_sentences(skip_gram):
    inputs, outputs = simd.padded_zeros(6, 50), simd.padded_zeros(6, 50)
    inputs[:, :50], outputs[:, :50] = np.random.default_rng(0).normal(0, 0.3, (2, 6, 50))
    expected_in, expected_out = inputs.copy(), outputs.copy()
    for word, window in {0: [1], 1: [0, 2], 2: [1], 3: [4], 4: [3]}.items():
        for context in [[one] for one in window] if skip_gram else [window]:
            hidden, error = expected_in[context].mean(axis=0), 0
            for target, label in ((word, 1), (5, 0)):
                gradient = 0.1 * (label - expit(hidden @ expected_out[target]))
                error = error + gradient * expected_out[target]
                expected_out[target] += gradient * hidden
            expected_in[context] += error

    words, owners, noise = (np.array(row, np.int32) for row in ([0, 1, 2, 3, 4], [0, 0, 0, 1, 1], [5]))
    how = (noise, 1, 1, 1, skip_gram, np.float32(0.1), np.uint64(0))
    word2vec_kernel.train(words, owners, inputs, outputs, simd.lanes_of(inputs), *how)
    np.testing.assert_allclose(inputs, expected_in, atol=1e-3)
    np.testing.assert_allclose(outputs, expected_out, atol=1e-3)


def test_it_learns_the_similarities_that_gensim_learns(small_corpus):
    ours = train_word2vec(small_corpus, SETTINGS)
    words = small_corpus.vocabulary.spell(small_corpus.tokens)
    sentences = [words[a:b] for a, b in zip(small_corpus.sentences, small_corpus.sentences[1:], strict=False)]
    theirs = gensim.models.Word2Vec(sentences, vector_size=50, epochs=3, min_count=10, alpha=0.05, workers=1).wv
    spaces = unit(ours.inputs[:1000]), unit(theirs[small_corpus.vocabulary.words[:1000]])
    assert np.corrcoef(*((space @ space.T).ravel() for space in spaces))[0, 1] > 0.9


def test_one_thread_repeats_itself_and_keeps_to_its_sentences(small_corpus):
    settings, sentences = replace(SETTINGS, min_count=1), np.arange(100, 600)
    first, second, other = (train_word2vec(small_corpus, settings, seed, sentences, 1) for seed in (1, 1, 2))
    assert np.array_equal(first.inputs, second.inputs)
    assert not np.array_equal(first.inputs, other.inputs)
    ids, counts = np.unique(small_corpus.tokens[slice(*small_corpus.sentences[[100, 600]])], return_counts=True)
    assert (first.ids.tolist(), first.counts.tolist()) == (ids.tolist(), counts.tolist())
