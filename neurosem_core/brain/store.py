"""How a brain model is stored.

    values = ([unit word vector, row of the table] @ weights + intercept) @ basis

Either kind of feature may be absent, and so may the basis. A model with a pool reads pooled vectors (see `pooling`).
The word vectors stay in their atlas: the model names them by fingerprint, and keeps a few thousand as anchors, through
which it is carried over to any other atlas.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from neurosem_core.brain.vectors import common_words, ridge_map, unit_vectors
from neurosem_core.brain.voxels import Voxels
from neurosem_core.corpus.tokens import as_term
from neurosem_core.storage import Folder, Format

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas

FORMAT = Format("brain model", 1)

_N_ANCHORS = 2500
_ROWS_PER_DIMENSION = 5  # a table with fewer rows than this cannot be predicted from word vectors


@dataclass(frozen=True, eq=False)
class Table:
    """Features that the model carries: `values` (n_words, n_features).

    With no `names`, they are corrections to what the word vector predicts: kept in 8 bits, and 0 for other words.
    """

    words: Sequence[str]
    values: np.ndarray
    names: Sequence[str] = ()

    def row(self, word: str) -> int:
        """The row of the word as it is spelt, or else in any case and spacing; -1 if there is none."""
        return self._rows[word] if word in self._rows else self._folded_rows.get(as_term(word), -1)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _folded_rows(self) -> dict[str, int]:
        return {as_term(word): row for word, row in self._rows.items()}


_NO_TABLE = Table((), np.zeros((0, 0)))


@dataclass(frozen=True, eq=False)
class Stimuli:
    """The words that a model was trained on. Each array is (n_words, n_voxels), in the units of its predictions."""

    words: Sequence[str]
    held_out: np.ndarray | None = None  # each word's prediction by a fit that left it out, from the others' mean
    measured: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Fit:
    """A linear map from features to voxels.

    `vector_weights` is (atlas dimension, n) and `table_weights` (n_features, n), where n is the number of voxels, or
    of rows in `basis` (n, n_voxels). Fold any centring or scaling of the features into weights and `intercept`.
    """

    about: str
    units: str
    voxels: Voxels | None
    vector_weights: np.ndarray | None = None
    pool: Sequence[str] | None = None
    table: Table | None = None
    table_weights: np.ndarray | None = None
    intercept: np.ndarray | None = None
    basis: np.ndarray | None = None
    stimuli: Stimuli | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)


@contextmanager
def create_model(out: Path, fit: Fit, atlas: Atlas, replace: bool = False) -> Iterator[Path]:
    """Store `fit`, which was made on `atlas`. Yields the unfinished folder, for any files of the caller's own."""
    fields = {"about": fit.about, "units": fit.units, "space": atlas.space_fingerprint, "facts": dict(fit.facts)}
    with FORMAT.create(out, fields, replace) as folder:
        _write_weights(folder, fit, atlas)
        anchors = common_words(atlas, _N_ANCHORS)
        write_arrays(folder / "anchors.npz", words=anchors, **_in_8_bits(unit_vectors(atlas, anchors)))
        if fit.voxels is not None:
            write_arrays(folder / "voxels.npz", **{k: getattr(fit.voxels, k) for k in Voxels.__dataclass_fields__})
        if fit.pool is not None:
            write_arrays(folder / "pool.npz", words=fit.pool)
        if fit.basis is not None:
            np.savez(folder / "basis.npz", allow_pickle=False, **_in_8_bits(fit.basis))
        _write_table(folder, fit.table or _NO_TABLE)
        if fit.stimuli is not None:
            write_arrays(folder / "stimuli.npz", **vars(fit.stimuli))
        yield folder


def write_arrays(path: Path, **arrays: Any) -> None:
    """A compressed `.npz` of the values that are not None."""
    np.savez_compressed(path, allow_pickle=False, **{k: np.asarray(v) for k, v in arrays.items() if v is not None})


def read_arrays(folder: Folder, name: str) -> dict[str, np.ndarray]:
    """The arrays of an `.npz` file; none if the model lacks it."""
    if name not in folder:
        return {}
    with np.load(folder.unchanged_file(name)) as arrays:
        return dict(arrays)


def expand(arrays: Mapping[str, np.ndarray]) -> np.ndarray:
    """The float32 matrix that was stored as `codes`, with a `scale` for each row if they are 8-bit."""
    return np.multiply(arrays["codes"], arrays.get("scale", 1), dtype=np.float32)


def _in_8_bits(rows: np.ndarray) -> dict[str, np.ndarray]:
    scale = (np.abs(rows).max(axis=1, keepdims=True) / 127).clip(1e-30).astype(np.float32)
    return {"codes": np.rint(rows / scale).astype(np.int8), "scale": scale}


def _write_weights(folder: Path, fit: Fit, atlas: Atlas) -> None:
    width = next(weights for weights in (fit.vector_weights, fit.table_weights) if weights is not None).shape[1]
    arrays = {
        "vector": np.zeros((0, width)) if fit.vector_weights is None else fit.vector_weights,
        "table": np.zeros((0, width)) if fit.table_weights is None else fit.table_weights,
        "intercept": np.zeros(width) if fit.intercept is None else fit.intercept,
        "fill": _fill(fit.table or _NO_TABLE, atlas),
    }
    write_arrays(folder / "weights.npz", **{k: v.astype(np.float32) for k, v in arrays.items() if v is not None})


def _write_table(folder: Path, table: Table) -> None:
    columns = {"codes": table.values.T} if len(table.names) or table is _NO_TABLE else _in_8_bits(table.values.T)
    write_arrays(folder / "table.npz", words=np.array(table.words, str), names=np.array(table.names, str), **columns)


def _fill(table: Table, atlas: Atlas) -> np.ndarray | None:
    """(dimension + 1, n_features): estimates the table's row from [word vector, 1], for senses and unlisted words."""
    if not len(table.names):
        return np.zeros((atlas.space.n_dims + 1, table.values.shape[1]))
    rows = [row for row, word in enumerate(table.words) if word in atlas]
    vectors = unit_vectors(atlas, [table.words[row] for row in rows])
    if len(rows) < _ROWS_PER_DIMENSION * vectors.shape[1]:
        return None
    return ridge_map(vectors, table.values[rows])
