"""A set of word vectors, and the search for neighbours in it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import simsimd

from neurosem_core.storage import map_array

# The search ranks by a query rounded to 8 bits, then scores this many more than were asked for exactly.
_SPARE = 8
_ARRAYS = ("ids", "codes", "counts")


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each vector, along the last axis, at length 1. A zero vector stays zero."""
    vectors = np.asarray(vectors, np.float32)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-20))


def quantise(vectors: np.ndarray) -> np.ndarray:
    """Each vector's direction in 8 bits a dimension."""
    largest = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True, initial=0), 1e-20)
    return np.rint(vectors * (127 / largest)).astype(np.int8)


def best(scores: np.ndarray, k: int) -> np.ndarray:
    """The positions of the `k` highest scores, highest first. Ties keep their order."""
    width = 16 * k
    if 0 < 4 * width < len(scores):
        # Laid out in rows, the k-th highest of the columns' maxima is a floor that few scores pass, and at least k.
        maxima = scores[: len(scores) // width * width].reshape(-1, width).max(axis=0)
        maxima.sort()
        (top,) = (~(scores < maxima[-k])).nonzero()
    else:
        top = np.arange(len(scores))
    return top[(-scores[top]).argsort(kind="stable")[:k]]


@dataclass(frozen=True, eq=False)
class Space:
    """Directions for some of a vocabulary's words.

    Row `r` belongs to word `ids[r]`, which was used `counts[r]` times; `ids` rise. `codes` is (n_words, n_dims), int8
    from `quantise` or float32, and the length of a row means nothing.
    """

    ids: np.ndarray
    codes: np.ndarray
    counts: np.ndarray

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def n_dims(self) -> int:
        return self.codes.shape[1]

    def row(self, word_id: int) -> int | None:
        row = int(self.ids.searchsorted(self.ids.dtype.type(word_id)))
        return row if row < len(self.ids) and self.ids[row] == word_id else None

    def rows(self, word_ids: np.ndarray) -> np.ndarray:
        """The row of each word, or -1 where the space lacks it."""
        rows = np.minimum(self.ids.searchsorted(word_ids), len(self.ids) - 1)
        return np.where(self.ids[rows] == word_ids, rows, -1)

    def vectors(self, rows: int | slice | np.ndarray = slice(None)) -> np.ndarray:
        """Unit vectors in float32: all, or those of the given rows."""
        return self.codes[rows] * self.inverse_lengths[rows, None]

    def subset(self, rows: np.ndarray) -> "Space":
        return Space(self.ids[rows], self.codes[rows], self.counts[rows])

    def save(self, folder: Path) -> None:
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name))

    @classmethod
    def load(cls, folder: Path) -> "Space":
        return cls(*(map_array(folder / f"{name}.npy") for name in _ARRAYS))

    def cosines(self, query: np.ndarray) -> np.ndarray:
        """(n_words,) cosines with any vector; to about 0.002 for int8 codes."""
        code = quantise(query) if self.codes.dtype == np.int8 else np.asarray(query, np.float32)
        return self._projections(code) / np.float32(max(float(np.linalg.norm(code)), 1e-20))

    def nearest(self, query: np.ndarray, k: int, exclude: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The ids and exact cosines of the `k` words nearest to any vector, without the word `exclude`."""
        rows = best(self.cosines(query), k + _SPARE)
        rows = rows[self.ids[rows] != exclude]
        cosines = self.vectors(rows) @ unit(query)
        order = best(cosines, k)
        return self.ids[rows[order]], cosines[order]

    def neighbours(self, row: int, k: int) -> tuple[np.ndarray, np.ndarray]:
        """As `nearest`, for one of the space's own rows. Its code is exact as it stands, so one pass is enough."""
        scores = self._projections(self.codes[row])
        scores[row] = -np.inf
        rows = best(scores, min(k, len(scores) - 1))
        return self.ids[rows], scores[rows] * self.inverse_lengths[row]

    def _projections(self, code: np.ndarray) -> np.ndarray:
        # Not `out=`: simsimd then returns None without owning it, and Python 3.11 aborts after some thousand calls.
        dots = simsimd.cdist(code[None], self.codes, "dot", out_dtype="float32")
        return np.asarray(dots)[0] * self.inverse_lengths

    @cached_property
    def inverse_lengths(self) -> np.ndarray:
        squares = np.asarray(simsimd.dot(self.codes, self.codes), np.float32).reshape(-1)
        return 1 / np.sqrt(np.maximum(squares, np.float32(1e-30)))
