"""Unit vectors as files that gensim and the Embedding Projector read."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

_STEPS = 100_000  # Text has five decimals.
_BATCH_NUMBERS = 1_000_000
_BREAKS_ROW = re.compile(r"[ \t\r\n]")


def write_word2vec(path: Path, words: Sequence[str], vectors: np.ndarray) -> None:
    """Binary if `path` ends in `.bin`, else text. `vectors` is (n_words, n_dims), from -1 to 1."""
    rows = (
        (row.astype("<f4").tobytes() + b"\n" for row in vectors) if path.suffix == ".bin" else text_rows(vectors, " ")
    )
    with path.open("wb") as file:
        file.write(b"%d %d\n" % vectors.shape)
        file.writelines(word.encode() + b" " + row for word, row in zip(_as_keys(words), rows, strict=True))


def text_rows(vectors: np.ndarray, separator: str) -> Iterator[bytes]:
    """A line for each vector. Looking its numbers up in a table is many times faster than formatting them."""
    batch = max(_BATCH_NUMBERS // vectors.shape[1], 1)
    for start in range(0, len(vectors), batch):
        steps = np.rint(vectors[start : start + batch] * _STEPS).astype(np.int32) + _STEPS
        cells = _spellings(separator)[steps].view(np.uint8)
        cells[:, -1] = ord("\n")
        yield from cells.tobytes().replace(b"\0", b"").splitlines(keepends=True)


@cache
def _spellings(separator: str) -> np.ndarray:
    """Every number from -1 to 1, at one width: a NUL stands where a positive number has no sign."""
    return np.array([f"{step / _STEPS:.5f}{separator}".rjust(9, "\0") for step in range(-_STEPS, _STEPS + 1)], "S9")


def _as_keys(words: Sequence[str]) -> Iterator[str]:
    """The format ends a word at a space, so `new york` becomes `new_york`, with more `_` after it if that is taken."""
    taken = set(words)
    for word in words:
        if _BREAKS_ROW.search(word):
            word = _BREAKS_ROW.sub("_", word)
            while word in taken:
                word += "_"
            taken.add(word)
        yield word
