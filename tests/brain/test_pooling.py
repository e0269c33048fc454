import numpy as np
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from neurosem_core.brain.pooling import Pool
from neurosem_core.brain.vectors import unit_vectors


def test_a_word_is_pooled_with_its_plural_and_its_nearest_neighbours(atlas):
    pool = Pool.around(atlas, ["dog", "hammer", "house", "carrot", "shirt", "truck"])
    assert {"wolf", "potato"} <= set(pool.words) and "however" not in pool.words
    plurals = {"Fork": "forks", "peach": "peaches", "puppy": "puppies", "furniture": "furniture", "doe": "doe"}
    assert atlas.vector("doe") @ atlas.vector("does") < 0.3
    midway = normalize(unit_vectors(atlas, list(plurals)) + unit_vectors(atlas, list(plurals.values())))
    among = unit_vectors(atlas, pool.words)
    near = NearestNeighbors(n_neighbors=15, metric="cosine").fit(among).kneighbors(midway, return_distance=False)
    expected = normalize(midway + normalize(among[near].mean(axis=1)))
    np.testing.assert_allclose(pool.of_words(list(plurals)), expected, atol=1e-5)
    assert pool.of_words([]).shape == (0, atlas.space.n_dims)


def test_an_atlas_without_the_pools_words_keeps_its_own_vectors(atlas_of):
    vectors = normalize(np.random.default_rng(0).normal(size=(3, 8)))
    pooled = Pool(atlas_of(["a", "b", "c"], vectors), ["dog", "a"]).of_words(["c"])
    np.testing.assert_allclose(pooled, vectors[2:], atol=0.01)
