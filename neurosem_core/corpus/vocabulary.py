"""The words of an atlas, and how typed text finds them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from neurosem_core.corpus.tokens import normalise, tokenise
from neurosem_core.errors import UnknownWord, check_length
from neurosem_core.storage import map_array, read_json, write_json

LONGEST_WORD = 64
LONGEST_TEXT = 1_000_000


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words, commonest first. A word's id is its position.

    `counts` are uses in the corpus: all 0 for imported vectors. `stop` marks the words that turn up in nearly any
    stretch of the corpus, whatever it is about.
    """

    words: Sequence[str]
    counts: np.ndarray
    stop: np.ndarray

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def content(self) -> np.ndarray:
        """Marks the words that can carry a subject: no stop word, number or lone letter."""
        spelt = [(len(word) > 1 or not word.isascii()) and not word[:1].isdigit() for word in self.words]
        return np.array(spelt, bool) & ~self.stop

    def find(self, word: str) -> int | None:
        """The word's id, looked up exactly as given and then normalised. `New York` finds `new_york`."""
        if (found := self.index.get(word)) is not None or len(word.strip()) > 4 * LONGEST_WORD:
            return found
        if (found := self.index.get(word.strip())) is not None:
            return found
        plain = normalise(word).strip()
        return self.index.get(plain, self.index.get("_".join(plain.split())))

    def id(self, word: str) -> int:
        """As `find`, but raises `UnknownWord`."""
        if (found := self.find(word)) is None:
            raise UnknownWord(word, self.suggest(word))
        return found

    def suggest(self, word: str, k: int = 5) -> list[str]:
        """Near spellings, nearest and commonest first; for several words, those of them that are known."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        plain = normalise(word.strip()[: 4 * LONGEST_WORD])
        parts = [part for part in tokenise(plain) if part in self.index]
        if not any(character.isalnum() for character in plain):
            return []
        edits = 1 if len(plain) < 5 else 2
        near = process.extract(plain, self.words, scorer=OSA.distance, score_cutoff=edits, limit=k)
        return list(dict.fromkeys([*parts, *(match[0] for match in near)]))[:k]

    def encode(self, text: str) -> np.ndarray:
        """The ids of the text's known words, in order. Joined terms such as new_york are found whole."""
        check_length("text", text, LONGEST_TEXT)
        words, ids, place = tokenise(text), [], 0
        while place < len(words):
            length = self.term_length(words, place)
            ids.append(self.index.get("_".join(words[place : place + length])))
            place += length
        return np.array([found for found in ids if found is not None], np.int32)

    def spell(self, ids: np.ndarray) -> list[str]:
        """The words with these ids."""
        return [self.words[i] for i in ids.tolist()]

    def save(self, folder: Path) -> None:
        write_json(folder / "words.json", list(self.words))
        np.save(folder / "word_counts.npy", self.counts.astype(np.uint32))
        np.save(folder / "stop_words.npy", self.stop)

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        counts = np.load(folder / "word_counts.npy").astype(np.int64)
        return cls(tuple(read_json(folder / "words.json")), counts, map_array(folder / "stop_words.npy"))

    @cached_property
    def _longest_terms(self) -> dict[str, int]:
        """For each word that begins a joined term, the number of words in the longest."""
        terms = sorted((word.split("_") for word in self.words if "_" in word), key=len)
        return {parts[0]: len(parts) for parts in terms}

    def term_length(self, words: list[str], place: int) -> int:
        lengths = range(min(self._longest_terms.get(words[place], 1), len(words) - place), 1, -1)
        return next((n for n in lengths if "_".join(words[place : place + n]) in self.index), 1)
