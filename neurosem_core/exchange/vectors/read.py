"""From a file of vectors to clean words and vectors, with a report of what was left out."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from neurosem_core.corpus.readers.sources import Source
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.exchange.vectors.binary import read_binary
from neurosem_core.exchange.vectors.options import VectorOptions
from neurosem_core.exchange.vectors.rows import MAX_WORDS, TOO_MANY, Rows, check_finite
from neurosem_core.exchange.vectors.text import read_text
from neurosem_core.progress import Progress, silent

_PICKLE_START = b"\x80"
_SAMPLE_BYTES = 4096
_CONTROL_BYTE = re.compile(rb"[\x00-\x08]")
_MOST_NAMED = 3


@dataclass(frozen=True, eq=False)
class VectorFile:
    """Distinct words in the file's order, their unit vectors (n_words, n_dims), and notes on the rows left out."""

    words: list[str]
    vectors: np.ndarray
    notes: list[str]


def read_vectors(path: Path, options: VectorOptions = VectorOptions(), progress: Progress = silent) -> VectorFile:  # noqa: B008
    """Read and check the file. Of a repeated word the first vector stays; zero vectors have no direction, and go."""
    if not path.is_file():
        raise NeurosemError(f"{path} is no file. Check the name.")
    source = Source.of(path)
    words: dict[str, None] = {}
    dropped: dict[str, list[str]] = {"duplicate word(s)": [], "zero vector(s)": [], "blank word(s)": []}
    repeated, zeros, blanks = dropped.values()
    content = bytearray()  # Grows in place, where joining the batches would need twice the memory.
    for rows in _batches(source, options):
        largest = np.abs(rows.vectors).max(axis=1)
        kept = []
        for row, (word, zero) in enumerate(zip(rows.words, (largest == 0).tolist(), strict=True)):
            word = unicodedata.normalize("NFC", word)
            if zero or not word or word in words:
                (zeros if zero else repeated if word else blanks).append(word)
            else:
                words[word] = None
                kept.append(row)
        scaled = rows.vectors[kept] / largest[kept, None]  # So that no square overflows or vanishes.
        content += (scaled / np.linalg.norm(scaled, axis=1, keepdims=True)).astype(np.float32, copy=False).tobytes()
        progress(f"Reading {path.name}", source.position / max(source.size, 1))
    if len(words) < 2:
        raise NeurosemError(f"{path} holds {len(words)} usable vector(s). Name a file with two or more.")
    notes = [
        f"{path.name}: left out {len(found):,} {what}, such as {', '.join(map(quoted, found[:_MOST_NAMED]))}."
        for what, found in dropped.items()
        if found
    ]
    return VectorFile(list(words), np.frombuffer(content, np.float32).reshape(len(words), -1), notes)


def _batches(source: Source, options: VectorOptions) -> Iterator[Rows]:
    if source.suffix in (".zip", ".tar", ".npy", ".npz"):
        raise NeurosemError(f"{source.name} is not a vector file. Unpack it, or save it in word2vec format.")
    with source.open() as stream:
        start = stream.read(_SAMPLE_BYTES)
    pickled = start.startswith(_PICKLE_START)
    if pickled and not options.allow_pickle:
        raise NeurosemError(
            f"{source.name} is a pickle, as gensim saves, and loading one runs any code in it. Save it with "
            "save_word2vec_format, or, if you trust it, run neurosem import --allow-pickle."
        )
    if pickled:
        return iter([_read_gensim(source, options.limit)])
    binary = options.format == "binary" if options.format else source.suffix == ".bin"
    if not (binary or options.format) and re.match(rb"\d+ \d+\n", start) and _CONTROL_BYTE.search(start):
        raise NeurosemError(
            f"{source.name} looks like word2vec's binary format. Name it .bin, or pass --format binary."
        )
    return (read_binary if binary else read_text)(source, options.encoding, options.limit)


def _read_gensim(source: Source, limit: int | None) -> Rows:
    from gensim.utils import SaveLoad

    try:
        model = SaveLoad.load(str(Path(source.name).resolve()))
        keyed = getattr(model, "wv", model)
        rows = Rows([str(word) for word in keyed.index_to_key[:limit]], np.asarray(keyed.vectors[:limit], np.float32))
    except Exception as error:  # Unpickling can raise anything.
        raise NeurosemError(
            f"{source.name} cannot be loaded as gensim vectors ({error}). Keep its .npy files beside it, or save it "
            "with save_word2vec_format."
        ) from None
    if len(rows.words) > MAX_WORDS:
        raise NeurosemError(f"{source.name} has {TOO_MANY}")
    check_finite(rows, range(1, len(rows.words) + 1), source)
    return rows
