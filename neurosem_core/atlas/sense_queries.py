"""The part of `Atlas` that is about senses."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.atlas.meanings import Meanings
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import NeurosemError
from neurosem_core.senses.results import Comparison, Reading, Sense
from neurosem_core.senses.sameness import same_meaning_odds
from neurosem_core.senses.tree import Granularity, SenseTree

if TYPE_CHECKING:
    from pandas import DataFrame


class SenseQueries:
    """A `granularity` is None for the word's default, a number of senses, or groups of `Sense.leaves`.

    In a sentence the word may be inflected, repeated or absent; `<b>` and `</b>` around it say which use is meant.
    """

    vocabulary: Vocabulary
    meanings: Meanings

    @property
    def has_senses(self) -> bool:
        """False for imported vectors, where every word has one sense."""
        return self.meanings.inventory is not None

    @property
    def has_sentences(self) -> bool:
        return self.meanings.sentences is not None

    def senses(self, word: str, granularity: Granularity = None) -> list[Sense]:
        """The word's senses, largest first. There is always at least one."""
        return self.meanings.senses(self.vocabulary.id(word), granularity)

    def sense_tree(self, word: str) -> SenseTree:
        return self.meanings.tree(self.vocabulary.id(word))

    def forms(self, word: str) -> list[str]:
        """The word's other regular forms, commonest first."""
        return [self.vocabulary.words[i] for i in self.meanings.forms(self.vocabulary.id(word))]

    def disambiguate(self, word: str, sentence: str, granularity: Granularity = None) -> np.ndarray:
        """A probability for each of `senses(word, granularity)`. With no useful context, their shares."""
        word_id = self.vocabulary.id(word)
        return self.meanings.probabilities(word_id, *self.meanings.locate(word_id, sentence), granularity)

    def read(self, word: str, sentence: str, granularity: Granularity = None) -> Reading:
        """As `disambiguate`, with the senses, the word's place, and the context words that decided."""
        word_id = self.vocabulary.id(word)
        return self.meanings.read(word_id, *self.meanings.locate(word_id, sentence), granularity)

    def tag(self, sentence: str) -> list[Reading]:
        """A reading of each word that has several senses, in the sentence's order."""
        return self.meanings.tag(sentence)

    def compare_uses(self, word: str, sentence1: str, sentence2: str, granularity: Granularity = None) -> Comparison:
        """Whether the word means the same in two sentences."""
        meanings, word_id = self.meanings, self.vocabulary.id(word)
        uses = [meanings.locate(word_id, sentence) for sentence in (sentence1, sentence2)]
        first, second = (meanings.read(word_id, *use, granularity) for use in uses)
        contexts = [meanings.context(word_id, *use) for use in uses]
        if contexts[0] is None or contexts[1] is None:
            raise _no_senses()
        agreement = float(first.probabilities @ second.probabilities)
        odds = same_meaning_odds(meanings.tree(word_id), contexts[0], contexts[1], agreement)
        return Comparison(first, second, odds)

    def polysemy(self) -> DataFrame:
        """word, score, raw, floor, count, senses, topic, x, y: each word whose uses were examined, highest score first.

        `score` is `raw` less the `floor` of words as frequent. `topic` has most of its uses; `x`, `y` is a UMAP map.
        """
        from pandas import DataFrame

        if self.meanings.inventory is None:
            raise _no_senses()
        words = self.meanings.inventory.words
        words = words[np.argsort(words["floor"] - words["raw"], kind="stable")]
        columns = {"word": self.vocabulary.spell(words["id"]), "score": words["raw"] - words["floor"]}
        columns |= {"raw": words["raw"], "floor": words["floor"], "count": self.vocabulary.counts[words["id"]]}
        columns |= {name: words[name].astype(np.int64) for name in ("senses", "topic")}
        return DataFrame(columns | {"x": words["x"], "y": words["y"]})


def _no_senses() -> NeurosemError:
    return NeurosemError(
        "This atlas has no senses: they are found from sentences, and imported vectors have none. "
        "Build an atlas from a corpus."
    )
