import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from neurosem_core.spaces import nibbles
from neurosem_core.spaces.space import Space, best, quantise, unit


def random_space(seed, n_words, n_dims, rounded):
    vectors = np.random.default_rng(seed).normal(size=(n_words, n_dims)).astype(np.float32)
    return Space(np.arange(n_words, dtype=np.int32) * 2, quantise(vectors) if rounded else vectors, np.ones(n_words))


@given(st.integers(0, 99), st.integers(1, 300), st.integers(8, 130), st.booleans())
def test_neighbours_are_gensims(seed, n_words, n_dims, rounded):
    space = random_space(seed, n_words, n_dims, rounded)
    oracle = KeyedVectors(n_dims)
    oracle.add_vectors(list(map(str, space.ids)), space.codes.astype(np.float32))
    query = np.random.default_rng(seed + 1).normal(size=n_dims).astype(np.float32)
    for (ids, cosines), expected in (
        (space.neighbours(0, 10), oracle.most_similar("0")),
        (space.nearest(query, 10), oracle.most_similar([query])),
    ):
        assert list(map(str, ids)) == [word for word, _ in expected]
        assert cosines == pytest.approx([cosine for _, cosine in expected], abs=1e-5)


def test_searches_do_not_wear_away_references_to_none():
    space, before = random_space(0, 20, 8, True), sys.getrefcount(None)
    for _ in range(1000):
        space.neighbours(0, 3)
    assert sys.getrefcount(None) > before - 500


def test_rows_tell_absent_words():
    space = random_space(0, 3, 8, True)
    assert space.rows(np.array([4, 1, 0, 9])).tolist() == [2, -1, 0, -1]
    assert (space.row(2), space.row(3), space.row(9)) == (1, None, None)


def test_a_zero_vector_gives_no_nan():
    space = Space(np.arange(2), quantise(np.array([[0.0, 0], [1, 2]])), np.ones(2))
    assert space.neighbours(0, 5)[1].tolist() == space.neighbours(1, 5)[1].tolist() == [0]


@given(st.integers(0, 99), st.sampled_from([0, 5, 100, 5003]), st.sampled_from([3, 10**6]), st.integers(0, 25))
def test_best_is_the_head_of_a_stable_sort(seed, n_scores, n_levels, k):
    scores = np.random.default_rng(seed).integers(n_levels, size=n_scores).astype(np.float32)
    assert best(scores, k).tolist() == sorted(range(n_scores), key=lambda i: -scores[i])[:k]


def test_what_fewer_bits_cost():
    vectors = unit(np.random.default_rng(0).normal(size=(500, 128)))
    coarse = nibbles.coarsen(quantise(vectors))
    assert (unit(quantise(vectors)) * vectors).sum(axis=1).min() > 0.9999
    assert (unit(coarse) * vectors).sum(axis=1).mean() > 0.993
    assert np.array_equal(nibbles.unpack(nibbles.pack(coarse)), coarse)
