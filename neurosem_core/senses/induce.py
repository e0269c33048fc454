"""One word's rows of the inventory, from its clusters."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.senses import evidence, merging
from neurosem_core.senses.clusters import sum_by
from neurosem_core.senses.inventory import LEAF, NODE, pack_directions
from neurosem_core.senses.stand_ins import StandIns
from neurosem_core.senses.surveys import Surveys
from neurosem_core.senses.tree import node_members
from neurosem_core.senses.uses import Sample


@dataclass(frozen=True, eq=False)
class Induced:
    """`gap` is the raw polysemy score, and `topic` the one with most of the word's uses."""

    leaves: np.ndarray
    nodes: np.ndarray
    codes: np.ndarray
    rarest: float
    gap: float
    topic: int


def induce_word(sample: Sample, surveys: Surveys, seed: int, row: int) -> Induced:
    survey, uses = surveys[row], sample.uses(int(surveys.space.ids[row]), seed)
    main, repeat, stand_ins = survey.main, survey.repeat, StandIns(surveys, row, surveys.space.vectors(row))
    tree = merging.merge_clusters(main, stand_ins, merging.FEWEST_USES)
    again = merging.merge_clusters(repeat, stand_ins, merging.FEWEST_USES / 2)

    members, leaf_of = node_members(tree.merges), tree.leaf_of[main.labels]
    n_leaves = members.shape[1]
    leaves, nodes = np.zeros(n_leaves, LEAF), np.zeros(len(members), NODE)
    leaves["size"] = sizes = np.bincount(leaf_of)
    centres = sum_by(tree.leaf_of, main.means * main.sizes[:, None], n_leaves) / sizes[:, None]
    leaves["length"] = np.linalg.norm(centres, axis=1)
    leaves["cased"], leaves["capitals"] = np.bincount(leaf_of, uses.case != 0), np.bincount(leaf_of, uses.case > 0)
    membership = sample.topics(uses)
    topics, parts = evidence.find_topics(membership, leaf_of, n_leaves)
    leaves["topics"][:, : topics.shape[1]], leaves["topic_parts"][:, : topics.shape[1]] = topics, parts

    nodes["children"][n_leaves:], nodes["height"][n_leaves:] = tree.merges, tree.heights
    overlaps = best_overlaps(leaf_of, members, again.leaf_of[repeat.labels], node_members(again.merges))
    nodes["stability"] = np.rint(255 * overlaps)
    nodes["collocates"] = evidence.find_collocates(sample.corpus, uses, leaf_of, members)
    nodes["titles"] = evidence.find_titles(sample.corpus, uses, leaf_of, members, survey.fits)

    rarest = max(merging.RAREST_SHARE, merging.FEWEST_USES / len(uses))
    topic = int(membership.sum(axis=0).argmax())
    return Induced(leaves, nodes, pack_directions(centres), min(rarest, 1), tree.gap, topic)


def best_overlaps(
    leaf_of: np.ndarray, members: np.ndarray, other_leaf_of: np.ndarray, others: np.ndarray
) -> np.ndarray:
    """For each node of one tree, its highest Jaccard overlap with a node of another over the same uses (Hennig 2007).

    The other's root matches no sense: a large one would overlap it without having been found.
    """
    shape = (members.shape[1], others.shape[1])
    both = members @ np.bincount(leaf_of * shape[1] + other_leaf_of, minlength=np.prod(shape)).reshape(shape) @ others.T
    if len(others) == 1:
        return (both[:, 0] == both[-1, 0]).astype(float)
    return (both / (both[:, -1:] + both[-1] - both))[:, :-1].max(axis=1)
