"""A cut through a word's tree, as senses that a reader can tell apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.senses.inventory import N_COLLOCATES, N_TITLES, NO_TITLE, NO_WORD, Entry, Inventory
from neurosem_core.senses.results import Sense
from neurosem_core.senses.tree import Leaves
from neurosem_core.senses.vectors import sense_vectors
from neurosem_core.spaces.space import Space, best
from neurosem_core.topics.model import same_stem

N_NEIGHBOURS = 10
_CANDIDATES = 60
_COMMON_WORDS = 30_000
_LABEL_WORDS = 3

# What counts for a word in a label, beside its cosine to the sense. Chosen by reading labels.
_RIVAL_WEIGHT, _FAMILIARITY_WEIGHT, _COLLOCATE_BONUS = 0.3, 0.08, 0.2
_WELL_KNOWN = 10_000


@dataclass(frozen=True, eq=False)
class Describer:
    vocabulary: Vocabulary
    space: Space

    def lone_sense(self, word_id: int) -> Sense:
        """The one sense of a word whose uses were not examined."""
        word, vector = self.vocabulary.words[word_id], self.space.vectors(word_id)
        ids, _ = self.space.neighbours(word_id, N_NEIGHBOURS)
        neighbours = tuple(self.vocabulary.spell(ids))
        label = " · ".join(_distinct(neighbours, [word])) or word
        return Sense(word, label, 1.0, int(self.vocabulary.counts[word_id]), neighbours, (), vector)

    def senses(self, inventory: Inventory, word_id: int, entry: Entry, groups: Sequence[Leaves]) -> list[Sense]:
        tree, word = entry.tree, self.vocabulary.words[word_id]
        weights = np.zeros((len(groups), tree.finest), np.float32)
        for row, leaves in zip(weights, groups, strict=True):
            row[list(leaves)] = tree.sizes[list(leaves)]
        vectors = sense_vectors(entry, inventory.lift, self.space.vectors(word_id), weights)
        vectors.flags.writeable = False
        senses, taken = [], [word]
        for number, leaves in enumerate(groups):
            nodes, rows = entry.nodes[tree.covering(leaves)], entry.leaves[list(leaves)]
            share = int(rows["size"].sum()) / tree.sampled
            neighbours = self._neighbours(word_id, vectors, number)
            collocates = _interleave(nodes["collocates"], NO_WORD)[:N_COLLOCATES]
            label = self._label(vectors, number, neighbours, np.array(collocates, np.int64), taken)
            taken += label
            titles = dict.fromkeys(map(inventory.title, _interleave(nodes["titles"], NO_TITLE)))
            # A group that is no node of the tree is as stable as its weakest part.
            stability = int(nodes["stability"].min()) / 255 if len(groups) > 1 else None
            cased = int(rows["cased"].sum())
            sense = Sense(
                word=word,
                label=" · ".join(label) or f"{word} {number + 1}",
                share=share,
                uses=round(share * int(self.vocabulary.counts[word_id])),
                neighbours=tuple(self.vocabulary.spell(neighbours[:N_NEIGHBOURS])),
                collocates=tuple(self.vocabulary.words[i] for i in collocates),
                vector=vectors[number],
                topics=_main_topics(rows),
                titles=tuple(titles)[:N_TITLES],
                stability=stability,
                capitalised=int(rows["capitals"].sum()) / cased if cased else None,
                leaves=leaves,
                colour=tree.colour(leaves),
            )
            senses.append(sense)
        return senses

    @cached_property
    def _common(self) -> Space:
        """Rare words have noisy vectors, and tell a reader little."""
        return self.space.subset(np.flatnonzero(self.vocabulary.content[:_COMMON_WORDS]))

    def _neighbours(self, word_id: int, vectors: np.ndarray, number: int) -> np.ndarray:
        """The words nearest to one sense that are nearer to it than to any other, without the word's own forms."""
        ids, _ = self._common.nearest(vectors[number], _CANDIDATES, word_id)
        word = self.vocabulary.words[word_id]
        other = [not same_stem(word, neighbour) for neighbour in self.vocabulary.spell(ids)]
        return ids[((self.space.vectors(ids) @ vectors.T).argmax(axis=1) == number) & np.array(other, bool)]

    def _label(
        self, vectors: np.ndarray, number: int, neighbours: np.ndarray, collocates: np.ndarray, taken: list[str]
    ) -> list[str]:
        """Well-known words near the sense and far from the others. Collocates count for more, the best the most."""
        ids = np.concatenate([neighbours, collocates])
        cosines = self.space.vectors(ids) @ vectors.T
        rivals = np.delete(cosines, number, axis=1).max(axis=1, initial=0.2)
        familiarity = np.log(np.minimum(self.vocabulary.counts[ids], _WELL_KNOWN))
        scores = cosines[:, number] - _RIVAL_WEIGHT * rivals + _FAMILIARITY_WEIGHT * familiarity
        scores[len(neighbours) :] += _COLLOCATE_BONUS * (0.25 + 1 / (1 + np.arange(len(collocates))))
        ranked = self.vocabulary.spell(ids[best(scores, len(ids))])
        # "st" and "de" tell a reader nothing.
        return _distinct(sorted(ranked, key=lambda word: len(word) < 3 and word.isascii()), taken)


def _main_topics(leaves: np.ndarray) -> tuple[tuple[int, float], ...]:
    parts = leaves["topic_parts"] / 255 * (leaves["size"] / leaves["size"].sum())[:, None]
    totals = np.bincount(leaves["topics"].ravel(), parts.ravel())
    return tuple((topic, float(totals[topic])) for topic in best(totals, parts.shape[1]).tolist() if totals[topic] > 0)


def _interleave(rows: np.ndarray, padding: int) -> list[int]:
    """The best of each row, then the second best of each, and so on."""
    return [item for item in dict.fromkeys(rows.T.ravel().tolist()) if item != padding]


def _distinct(words: Iterable[str], taken: Sequence[str]) -> list[str]:
    """The first few words that repeat neither each other nor those taken."""
    kept: list[str] = []
    for word in words:
        if not any(word == other or same_stem(word, other) for other in (*taken, *kept)):
            kept.append(word)
        if len(kept) == _LABEL_WORDS:
            break
    return kept
