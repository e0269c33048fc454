import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage
from scipy.spatial.distance import pdist, squareform

from neurosem_core import NeurosemError
from neurosem_core.senses.induce import best_overlaps
from neurosem_core.senses.merging import MOST_LEAVES, THRESHOLD, branch, link
from neurosem_core.senses.polysemy import noise_floor
from neurosem_core.senses.tree import SenseTree, node_members


def tree_of(branching, sizes):
    return SenseTree(np.bincount(branching.leaf_of, sizes), branching.merges, branching.heights, THRESHOLD, 0.01)


def planted(meanings, apart=0.9):
    meanings = np.array(meanings)
    return np.where(meanings[:, None] == meanings, 0.2, apart) * (1 - np.eye(len(meanings)))


def test_linkage_of_groups_is_scipys_on_their_members():
    random = np.random.default_rng(0)
    points, sizes = random.normal(size=(9, 4)), random.integers(1, 6, 9)
    _, heights = link(squareform(pdist(points)), sizes)
    assert heights == pytest.approx(linkage(np.repeat(points, sizes, axis=0), "average")[-8:, 2])


def test_cuts_are_scipys():
    points = np.random.default_rng(1).normal(size=(10, 3))
    tree = SenseTree(np.ones(10), *link(squareform(pdist(points)), np.ones(10)), 1.0, 0.01)
    for n in range(1, 10):
        flat = fcluster(linkage(points, "average"), n, "maxclust")
        assert set(tree.cut(n)) == {tuple(np.flatnonzero(flat == label)) for label in set(flat)}


def test_planted_meanings_are_found_and_a_stray_cluster_is_no_sense():
    sizes = np.array([50, 40, 30, 20, 60, 3.0])
    found = branch(planted([0, 0, 1, 1, 2, 3]), sizes, sizes, 8)
    assert tree_of(found, sizes).default == 3
    assert found.leaf_of[:5].tolist() == [0, 0, 2, 2, 1]


def test_an_even_split_scores_above_a_lopsided_one_and_both_above_none():
    def gap(meanings, sizes):
        return branch(planted(meanings), np.array(sizes, float), np.array(sizes, float), 8).gap

    assert gap([0, 1], [100, 100]) > gap([0, 1], [190, 10]) > gap([0, 0], [100, 100])


@given(st.integers(1, 40), st.integers(0, 1000))
def test_every_cut_is_a_partition_whose_colours_last(n_clusters, seed):
    random = np.random.default_rng(seed)
    sizes = random.integers(1, 80, n_clusters).astype(float)
    tree = tree_of(branch(squareform(random.random(n_clusters * (n_clusters - 1) // 2)), sizes, sizes, 8), sizes)
    assert tree.finest <= MOST_LEAVES
    assert (np.diff(tree.heights) >= 0).all()
    if tree.finest > 1:
        counts = node_members(tree.merges).sum(axis=1)[tree.finest :]
        assert is_valid_linkage(np.column_stack([tree.merges, tree.heights, counts]).astype(float))
    before = {}
    for n in range(1, tree.finest + 1):
        groups = tree.cut(n)
        assert sorted(leaf for leaves in groups for leaf in leaves) == list(range(tree.finest))
        colours = {leaves: tree.colour(leaves) for leaves in groups}
        assert sorted(colours.values()) == list(range(n))
        assert all(before.get(leaves, colour) == colour for leaves, colour in colours.items())
        before = colours


@pytest.mark.parametrize("grouping", [[(0,), (1,)], [(0, 1), (1, 2)], [(0, 1, 2), ()], "fine", 1.5, [(0, 1, 2, 3)]])
def test_a_grouping_must_name_each_leaf_once(grouping):
    tree = SenseTree(np.ones(3), np.array([[0, 1], [3, 2]]), np.array([0.5, 0.7]), 0.6, 0.01)
    with pytest.raises(NeurosemError, match="each leaf from 0 to 2"):
        tree.cut(grouping)


def test_stability_is_the_jaccard_overlap_with_the_likest_other_sense():
    two = node_members(np.array([[0, 1]]))
    ours = np.array([0, 0, 0, 0, 1, 1])
    assert best_overlaps(ours, two, np.array([1, 1, 1, 0, 0, 0]), two)[:2] == pytest.approx([3 / 4, 2 / 3])
    assert best_overlaps(ours, two, np.zeros(6, int), np.ones((1, 1))).tolist() == [0, 0, 1]


def test_the_floor_follows_a_trend_in_frequency():
    random = np.random.default_rng(0)
    counts = np.exp(random.uniform(5, 10, 5000))
    trend = 0.05 * np.log(counts)
    assert noise_floor(trend + random.uniform(0, 0.2, 5000), counts) == pytest.approx(trend + 0.05, abs=0.03)
