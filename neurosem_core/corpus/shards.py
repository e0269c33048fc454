"""Tokenising a batch of documents, apart from all others.

Arrow cuts the text at white space and finds the distinct pieces. The word pattern then runs on those alone, about a
tenth of the text, and array operations spread its results back.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.tokens import WORD_PATTERN, normalise
from neurosem_core.errors import NeurosemError

_SHARD_CHARACTERS = 12_000_000
_LONGEST_SENTENCE = 150

_WORD_OR_BREAK = regex.compile(f"{WORD_PATTERN[:-1]}|\n)")
_ENDS_SENTENCE = r"""[.!?…。！？।॥؟۔։።]["'”’»)\]]*$"""
_ABBREVIATION = r"^\PL*(\pL|(\pL\.)+\pL|\p{Lu}\p{Ll}|\p{Lu}[bcdfghj-np-tv-xz]{2})\.$"
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}]{6}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{16}|\pL{60}"


@dataclass(frozen=True, eq=False)
class Shard:
    """Documents as ids into the shard's own `words`, and their sentences as UTF-8."""

    words: list[str]
    counts: np.ndarray
    tokens: np.ndarray
    capitalised: np.ndarray
    sentence_tokens: np.ndarray
    document_sentences: np.ndarray
    text: bytes
    sentence_bytes: np.ndarray
    titles: list[str]
    labels: list[str]


def batch_documents(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Shard-sized lists of the documents that are not blank."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        if document.text.strip():
            batch.append(document)
            size += len(document.text)
        if size >= _SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def tokenise_shard(documents: list[Document]) -> Shard:
    lines = pc.split_pattern(pa.array([document.text for document in documents], pa.large_string()), "\n")
    line_documents = np.repeat(np.arange(len(documents)), _lengths(lines))
    trimmed = pc.utf8_trim_whitespace(lines.flatten())
    filled = pc.not_equal(trimmed, "")
    line_pieces = pc.utf8_split_whitespace(trimmed.filter(filled))
    pieces = line_pieces.flatten()
    encoded = pieces.dictionary_encode()
    kinds, distinct = encoded.indices.to_numpy(), encoded.dictionary

    piece_documents = np.repeat(line_documents[_flags(filled)], _lengths(line_pieces))
    starts = _sentence_starts(distinct, kinds, line_pieces.offsets.to_numpy()[:-1], piece_documents)
    bounds = np.append(starts, len(kinds))
    sentences = pc.binary_join(pa.LargeListArray.from_arrays(bounds, pieces), pa.scalar(" ", pa.large_string()))
    sentence_bytes = pc.binary_length(sentences).to_numpy()

    words, ids, capitals, offsets = _split_pieces(distinct)
    n_tokens = np.diff(offsets)[kinds]
    token_bounds = np.concatenate([[0], np.cumsum(n_tokens)])
    places = np.repeat(offsets[kinds] - token_bounds[:-1], n_tokens) + np.arange(token_bounds[-1])
    tokens = ids[places]
    counts = np.bincount(tokens, minlength=len(words))
    _require_spaces(words, counts)
    return Shard(
        words=words.to_pylist(),
        counts=counts,
        tokens=tokens,
        capitalised=capitals[places],
        sentence_tokens=np.diff(token_bounds[bounds]),
        document_sentences=np.bincount(piece_documents[starts], minlength=len(documents)),
        text=sentences.buffers()[2].to_pybytes()[: sentence_bytes.sum()],
        sentence_bytes=sentence_bytes,
        titles=[document.title for document in documents],
        labels=[document.label for document in documents],
    )


def _lengths(lists: pa.Array) -> np.ndarray:
    return np.diff(lists.offsets.to_numpy())


def _flags(booleans: pa.Array) -> np.ndarray:
    return booleans.to_numpy(zero_copy_only=False)


def _matches(strings: pa.Array, pattern: str) -> np.ndarray:
    return _flags(pc.match_substring_regex(strings, pattern))


def _split_pieces(distinct: pa.Array) -> tuple[pa.Array, np.ndarray, np.ndarray, np.ndarray]:
    """The words in the pieces; their ids and capitals, piece after piece; and where each piece's share starts."""
    matches = _WORD_OR_BREAK.findall("\n".join(distinct.to_pylist()) + "\n", concurrent=True)
    found = pa.array(matches, pa.large_string())
    found = found.filter(pc.not_equal(found, ""))
    breaks = _flags(pc.equal(found, "\n"))
    offsets = np.concatenate([[0], np.cumsum(~breaks)[breaks]])
    spelt = found.filter(~breaks).dictionary_encode()
    forms = spelt.dictionary.to_pylist()
    words = pa.array(normalise("\n".join(forms)).split("\n") if forms else [], pa.large_string()).dictionary_encode()
    form_ids = spelt.indices.to_numpy()
    capitals = _matches(spelt.dictionary, r"^\p{Lu}")
    return words.dictionary, words.indices.to_numpy()[form_ids], capitals[form_ids], offsets


def _sentence_starts(distinct: pa.Array, kinds: np.ndarray, lines: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """The first piece of each sentence.

    A sentence ends at a line's end, or at a full stop that closes no abbreviation, unless the text goes on in lower
    case. A document with no capitals at all is not held to that last condition.
    """
    starts = np.zeros(len(kinds), bool)
    starts[1:] = (_matches(distinct, _ENDS_SENTENCE) & ~_matches(distinct, _ABBREVIATION))[kinds[:-1]]
    starts[lines] = True
    cased = np.zeros(documents[-1] + 1, bool)
    cased[documents[_matches(distinct, r"^\p{Lu}")[kinds]]] = True
    starts &= ~(_matches(distinct, r"^\p{Ll}")[kinds] & cased[documents])
    starts |= np.diff(documents, prepend=-1) > 0
    bounds = np.append(np.flatnonzero(starts), len(kinds))
    for long in np.flatnonzero(np.diff(bounds) > _LONGEST_SENTENCE):
        starts[bounds[long] : bounds[long + 1] : _LONGEST_SENTENCE // 3] = True
    return np.flatnonzero(starts)


def _require_spaces(words: pa.Array, counts: np.ndarray) -> None:
    letters = pc.utf8_length(words).to_numpy() * counts
    if letters[_matches(words, _UNSPACED)].sum() > letters.sum() / 2:
        raise NeurosemError(
            "The text has no spaces between its words. Split it into words first, for example with jieba for "
            "Chinese, MeCab for Japanese or PyThaiNLP for Thai, and join them with spaces."
        )
