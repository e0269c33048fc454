"""An atlas's answers about senses. `Atlas` documents the public ones."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.senses.concordance import Sentences
from neurosem_core.senses.contexts import Words
from neurosem_core.senses.describe import Describer
from neurosem_core.senses.forms import Inflections
from neurosem_core.senses.inventory import FEWEST_COUNT, Entry, Inventory
from neurosem_core.senses.reading import Context, encode_use, find_cues, leaf_posterior
from neurosem_core.senses.results import Reading, Sense
from neurosem_core.senses.text import Text, parse
from neurosem_core.senses.tree import Granularity, Leaves, SenseTree, lone_tree
from neurosem_core.senses.vectors import sense_vectors
from neurosem_core.spaces.space import Space, unit
from neurosem_core.storage import Folder

_CACHED_WORDS = 2048

# People who rate similarity keep a word's other senses in mind, so it takes a softer posterior than a decision does.
_GRADED_SHARPNESS = 0.3


class Meanings:
    """Words are given by their ids. What it returns may be cached, and is never changed."""

    def __init__(self, folder: Folder, vocabulary: Vocabulary, space: Space) -> None:
        self.vocabulary = vocabulary
        self.inventory = Inventory.load(folder)
        self.sentences = Sentences.load(folder)
        self.words = Words(vocabulary, space)
        self.entry = lru_cache(_CACHED_WORDS)(self._entry)
        self.forms = lru_cache(_CACHED_WORDS)(Inflections(vocabulary, space).forms)
        self._described = lru_cache(_CACHED_WORDS)(self._describe)
        self._describer = Describer(vocabulary, space)

    def tree(self, word_id: int) -> SenseTree:
        if entry := self.entry(word_id):
            return entry.tree
        count = self.vocabulary.counts[word_id]
        if self.inventory is None:
            return lone_tree("Senses are found from a corpus's sentences, and this atlas was made without enough.")
        if not self.vocabulary.content[word_id]:
            return lone_tree("Senses are not sought for numbers, single letters and the commonest words.")
        needed = max(FEWEST_COUNT, self._rarest_count)
        return lone_tree(f"Senses are sought for words with about {needed:,} uses or more, and this one has {count:,}.")

    def senses(self, word_id: int, granularity: Granularity) -> list[Sense]:
        return list(self._described(word_id, tuple(self.tree(word_id).cut(granularity))))

    def locate(self, word_id: int, typed: str) -> tuple[Text, int | None]:
        text = parse(typed, self.vocabulary)
        return text, text.find(word_id, lambda: self.forms(word_id))

    def context(self, word_id: int, text: Text, place: int | None) -> Context | None:
        """None in an atlas without senses."""
        if self.inventory is None:
            return None
        return encode_use(self.inventory.encoder, self.words, text, word_id, place)

    def probabilities(self, word_id: int, text: Text, place: int | None, granularity: Granularity) -> np.ndarray:
        groups, entry = self.tree(word_id).cut(granularity), self.entry(word_id)
        if len(groups) == 1 or entry is None or (context := self.context(word_id, text, place)) is None:
            return np.ones(1)
        return _by_sense(leaf_posterior(entry, context), groups)

    def read(self, word_id: int, text: Text, place: int | None, granularity: Granularity) -> Reading:
        senses, entry = self.senses(word_id, granularity), self.entry(word_id)
        word, span = self.vocabulary.words[word_id], None if place is None else text.spans[place]
        if entry is None or (context := self.context(word_id, text, place)) is None:
            return Reading(word, span, senses, np.ones(1), False, ())
        posterior = leaf_posterior(entry, context)
        probabilities = _by_sense(posterior, [sense.leaves for sense in senses])
        cues = find_cues(entry, context, posterior, senses[probabilities.argmax()].leaves)
        return Reading(word, span, senses, probabilities, context.evidence > 0, cues)

    def in_context(self, word_id: int, typed: str) -> tuple[np.ndarray, np.ndarray | None]:
        """The word's expected sense vector in the text, and the context's own vector if it says anything."""
        overall, entry = self.words.space.vectors(word_id), self.entry(word_id)
        context = self.context(word_id, *self.locate(word_id, typed))
        if self.inventory is None or context is None or not context.evidence:
            return overall, None
        if entry is None:
            return overall, context.vector
        vectors = sense_vectors(entry, self.inventory.lift, overall, np.eye(entry.tree.finest))
        return unit(leaf_posterior(entry, context, _GRADED_SHARPNESS) @ vectors), context.vector

    def tag(self, typed: str) -> list[Reading]:
        text = parse(typed, self.vocabulary)
        ambiguous = [(p, i) for p, i in enumerate(text.ids.tolist()) if i >= 0 and self.tree(i).default > 1]
        return [self.read(word_id, text, place, None) for place, word_id in ambiguous]

    @cached_property
    def _rarest_count(self) -> int:
        return int(self.vocabulary.counts[self.inventory.words["id"][-1]]) if self.inventory else 0

    def _entry(self, word_id: int) -> Entry | None:
        return None if self.inventory is None else self.inventory.entry(word_id)

    def _describe(self, word_id: int, groups: tuple[Leaves, ...]) -> list[Sense]:
        if self.inventory and (entry := self.entry(word_id)):
            return self._describer.senses(self.inventory, word_id, entry, groups)
        return [self._describer.lone_sense(word_id)]


def _by_sense(posterior: np.ndarray, groups: Sequence[Leaves]) -> np.ndarray:
    values = posterior.tolist()
    return np.minimum([sum(values[leaf] for leaf in leaves) for leaves in groups], 1)
