"""A corpus as arrays of word ids on disk."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.storage import map_array, read_json

_PASSAGE_TOKENS = 1000


@dataclass(frozen=True)
class Corpus:
    """The folder that `encode_corpus` wrote. Its arrays are memory-mapped, and it pickles as its path."""

    folder: Path

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Corpus, (self.folder,)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self.folder)

    @cached_property
    def tokens(self) -> np.ndarray:
        """(n_tokens,) int32 word ids. Words too rare for the vocabulary are left out."""
        return self._raw("tokens.bin", np.int32)

    @cached_property
    def capitalised(self) -> np.ndarray:
        """(n_tokens,) bool: the token began with a capital letter."""
        return self._raw("capitalised.bin", np.bool_)

    @cached_property
    def sentences(self) -> np.ndarray:
        """(n_sentences + 1,) int64: sentence `s` is `tokens[sentences[s]:sentences[s + 1]]`, and may be empty."""
        return self._raw("sentences.bin", np.int64)

    @cached_property
    def documents(self) -> np.ndarray:
        """(n_documents + 1,) int64: document `d` has the sentences from `documents[d]` up to `documents[d + 1]`."""
        return map_array(self.folder / "documents.npy")

    @cached_property
    def passages(self) -> np.ndarray:
        """As `documents`, with long ones cut into about a thousand tokens each: a book has many subjects."""
        bounds = self.sentences[self.documents]
        cuts = [
            np.searchsorted(self.sentences, np.arange(bounds[d], bounds[d + 1], _PASSAGE_TOKENS)[1:-1])
            for d in np.flatnonzero(np.diff(bounds) > 3 * _PASSAGE_TOKENS)
        ]
        return np.unique(np.concatenate([self.documents, *cuts]))

    @cached_property
    def titles(self) -> list[str]:
        """Each document's title, or an empty string."""
        return read_json(self.folder / "titles.json")

    @cached_property
    def labels(self) -> list[str]:
        """Each document's label, or an empty string."""
        return read_json(self.folder / "labels.json")

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the words and their order, whatever files they came in."""
        return read_json(self.folder / "fingerprint.json")

    @cached_property
    def text(self) -> np.ndarray:
        """The UTF-8 bytes of all sentences as they were written, but for white space."""
        return self._raw("text.bin", np.uint8)

    @cached_property
    def text_offsets(self) -> np.ndarray:
        """(n_sentences + 1,) int64 offsets into `text`."""
        return self._raw("text_offsets.bin", np.int64)

    def sentence_text(self, sentence: int) -> str:
        return self.text[self.text_offsets[sentence] : self.text_offsets[sentence + 1]].tobytes().decode()

    def document_of(self, sentences: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.documents, sentences, side="right") - 1

    def _raw(self, name: str, dtype: type) -> np.ndarray:
        return np.asarray(np.memmap(self.folder / name, dtype, mode="r"))


class Chunk(NamedTuple):
    """Whole sentences: their tokens, capitals, and the offset at which each sentence ends."""

    tokens: np.ndarray
    capitalised: np.ndarray
    ends: np.ndarray

    def where(self, kept: np.ndarray) -> "Chunk":
        return Chunk(self.tokens[kept], self.capitalised[kept], np.concatenate([[0], np.cumsum(kept)])[self.ends])


def write_tokens(chunks: Iterable[Chunk], ids: np.ndarray, folder: Path) -> None:
    """Write a corpus's tokens, capitals and sentences. Token `t` becomes `ids[t]`, or is left out if that is -1."""
    written = 0
    with (
        (folder / "tokens.bin").open("wb") as tokens,
        (folder / "capitalised.bin").open("wb") as capitalised,
        (folder / "sentences.bin").open("wb") as sentences,
    ):
        sentences.write(np.int64(0).tobytes())
        for chunk in chunks:
            words = ids[chunk.tokens]
            known = chunk._replace(tokens=words).where(words >= 0)
            tokens.write(known.tokens.tobytes())
            capitalised.write(known.capitalised.tobytes())
            sentences.write((written + known.ends).astype(np.int64).tobytes())
            written += len(known.tokens)
