"""Inflected forms, learnt from the vocabulary and its vectors after Soricut and Och (2015)."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.spaces.space import Space

_COMMON_WORDS = 20_000
_SHORTEST_STEM, _LONGEST_ENDING = 3, 4
_FEWEST_PAIRS = 8
_RULE_COSINE, _PAIR_COSINE = 0.48, 0.25


@dataclass(frozen=True, eq=False)
class Inflections:
    """Two words are forms of one if they differ by a change of ending that many pairs show, and that keeps meaning."""

    vocabulary: Vocabulary
    space: Space
    _rules: dict[tuple[str, str], bool] = field(default_factory=dict)

    def forms(self, word_id: int) -> list[int]:
        """The ids of the word's other forms, commonest first."""
        word, index, found = self.vocabulary.words[word_id], self.vocabulary.index, set()
        for stem, ending in _splits(word):
            if ending not in self._stems:
                continue
            for other in self._stems:
                # The stem is all that the two share: y to ies, not ty to ties.
                if ending[:1] != other[:1] and stem + other in index and self._keeps_meaning(*sorted((ending, other))):
                    found.add(index[stem + other])
        ids = np.array(sorted(found), np.int64)
        return ids[self.space.vectors(ids) @ self.space.vectors(word_id) > _PAIR_COSINE].tolist()

    @cached_property
    def _stems(self) -> dict[str, set[str]]:
        """For each ending that enough common words have, their stems."""
        stems = defaultdict(set)
        for word in self.vocabulary.words[:_COMMON_WORDS]:
            if word.isalpha():
                for stem, ending in _splits(word):
                    stems[ending].add(stem)
        return {ending: own for ending, own in stems.items() if len(own) >= _FEWEST_PAIRS}

    def _keeps_meaning(self, first: str, second: str) -> bool:
        if (first, second) not in self._rules:
            stems, index = sorted(self._stems[first] & self._stems[second]), self.vocabulary.index
            left, right = (np.array([index[stem + ending] for stem in stems], np.int64) for ending in (first, second))
            cosines = (self.space.vectors(left) * self.space.vectors(right)).sum(axis=1)
            self._rules[first, second] = len(stems) >= _FEWEST_PAIRS and bool(np.median(cosines) > _RULE_COSINE)
        return self._rules[first, second]


def _splits(word: str) -> list[tuple[str, str]]:
    cuts = range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1)
    return [(word[:cut], word[cut:]) for cut in cuts]
