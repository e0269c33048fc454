"""Typed text as a context: its words, where they stand, and which use is meant."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from neurosem_core.corpus.tokens import normalise, word_spans
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import check_length

LONGEST_CONTEXT = 100_000

_TAG = re.compile("</?b>", re.IGNORECASE)
_MARKED = re.compile("<b>(.*?)(?:</b>|$)", re.IGNORECASE | re.DOTALL)
_SENTENCE_END = re.compile(r"[.!?:\n\"“]")


@dataclass(frozen=True, eq=False)
class Text:
    """A text's words, their ids (-1 if unknown) and their spans in it. `marked` are the places inside `<b>`."""

    typed: str
    words: list[str]
    ids: np.ndarray
    spans: list[tuple[int, int]]
    marked: list[int]

    def find(self, word_id: int, forms: Callable[[], Sequence[int]]) -> int | None:
        """The place of the use that is meant: the marked one, else the word's first, else that of an inflected form."""
        places, ids = self.marked or range(len(self.words)), self.ids.tolist()
        if len(self.marked) == 1:
            return self.marked[0]
        found = next((place for place in places if ids[place] == word_id), None)
        if found is None:
            others = set(forms())
            found = next((place for place in places if ids[place] in others), self.marked[0] if self.marked else None)
        return found

    def case(self, place: int) -> int:
        """1 for a capital, -1 for a small letter, and 0 where it says nothing.

        That is at the start of a sentence, in a text typed without capitals, and in one where all words have them.
        """
        start = self.spans[place][0]
        if place == 0 or _SENTENCE_END.search(self.typed, self.spans[place - 1][1], start):
            return 0
        if self._n_capitals in (0, len(self.spans)):
            return 0
        return 1 if self.typed[start].isupper() else -1

    @cached_property
    def _n_capitals(self) -> int:
        return sum(self.typed[first].isupper() for first, _ in self.spans)


def unmarked(typed: str) -> str:
    """The text with blanks in place of its `<b>` tags, which keeps every word where it was typed."""
    return _TAG.sub(lambda tag: " " * len(tag[0]), typed)


def parse(typed: str, vocabulary: Vocabulary) -> Text:
    check_length("text", typed, LONGEST_CONTEXT)
    plain = unmarked(typed)
    spans = word_spans(plain)
    spelt = (plain[start:stop] for start, stop in spans)
    words = [word.lower() if word.isascii() else normalise(word) for word in spelt]
    words, spans = _join_phrases(words, spans, vocabulary)
    first, last = mark.span(1) if (mark := _MARKED.search(typed)) else (0, 0)
    marked = [place for place, (start, stop) in enumerate(spans) if start < last and stop > first]
    return Text(typed, words, np.array([vocabulary.index.get(word, -1) for word in words], np.int64), spans, marked)


def _join_phrases(
    words: list[str], spans: list[tuple[int, int]], vocabulary: Vocabulary
) -> tuple[list[str], list[tuple[int, int]]]:
    joined, joined_spans, place = [], [], 0
    while place < len(words):
        stop = place + vocabulary.term_length(words, place)
        joined.append("_".join(words[place:stop]))
        joined_spans.append((spans[place][0], spans[stop - 1][1]))
        place = stop
    return joined, joined_spans
