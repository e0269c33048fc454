"""A stored brain model, opened on an atlas."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.brain.carry import Carry, carry_over
from neurosem_core.brain.features import Features
from neurosem_core.brain.literature.evidence import EVIDENCE_FILE, Evidence
from neurosem_core.brain.maps import BrainMap, Status
from neurosem_core.brain.pooling import Pool
from neurosem_core.brain.scans import Scans
from neurosem_core.brain.search import WordMaps
from neurosem_core.brain.store import FORMAT, Stimuli, Table, expand, read_arrays
from neurosem_core.brain.voxels import Voxels
from neurosem_core.brain.weights import Weights
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.paths import ASSETS_DIR
from neurosem_core.spaces.space import unit
from neurosem_core.storage import MANIFEST, Folder, digest

if TYPE_CHECKING:
    from nibabel import Nifti1Image


def embedded_models() -> list[str]:
    """The names that `BrainModel.open` takes."""
    return sorted(path.parent.name for path in (ASSETS_DIR / "brain").glob(f"[!.]*/{MANIFEST}"))


class BrainModel:
    """A linear map from a word's features to voxels. It never changes, so threads may share it."""

    def __init__(self, folder: Folder, atlas: Atlas) -> None:
        self.folder, self.atlas = folder, atlas
        self.name = folder.path.name
        try:
            self.about, self.units, space = (str(folder.manifest[key]) for key in ("about", "units", "space"))
            self.facts: dict[str, Any] = dict(folder.manifest["facts"])
        except (KeyError, TypeError, ValueError):
            raise NeurosemError(f"The brain model {folder.path} has a damaged {MANIFEST}. Fit it again.") from None
        self.fingerprint = digest([folder.fingerprint, atlas.fingerprint])
        self._at_home = space == atlas.space_fingerprint
        parts = ("weights", "table", "basis", "pool")
        stored, table, basis, pool = (read_arrays(folder, f"{name}.npz") for name in parts)
        left = np.vstack([stored[part] for part in ("vector", "table", "intercept")])
        self.weights = Weights(left, expand(basis) if basis else None)
        self.features = Features(
            atlas,
            self._to_home,
            len(stored["vector"]),
            Table(table["words"].tolist(), expand(table).T, table["names"].tolist()),
            stored.get("fill"),
            Pool(atlas, pool["words"].tolist()) if pool else None,
        )
        self._word_maps = WordMaps(self)
        if self.features.n_dims:
            _ = self.carry  # A model that needs the vectors declines now, not at the first word.

    @classmethod
    def open(cls, model: str | Path = "literature", atlas: Atlas | None = None) -> BrainModel:
        """An embedded model by name, or a folder, for the words of `atlas` (by default the embedded one).

        On an atlas that it was not fitted on, the model is carried over (see `carry`), or declines.
        """
        folder = ASSETS_DIR / "brain" / model if isinstance(model, str) and model in embedded_models() else Path(model)
        if not folder.exists():
            choices = ", ".join(embedded_models())
            raise NeurosemError(f"There is no brain model {quoted(str(model))}. Name a folder, or one of: {choices}.")
        return cls(FORMAT.open(folder), Atlas.open() if atlas is None else atlas)

    def __repr__(self) -> str:
        return f"<BrainModel {self.name}>"

    def predict(self, word: str) -> Nifti1Image:
        """The word's predicted map, in MNI space."""
        return self.map(word).image()

    def values(self, words: Sequence[str]) -> np.ndarray:
        """(n_words, n_voxels) predictions. They need no coordinates."""
        return self.weights.forward(self.features.of_words(words))

    def map(self, word: str) -> BrainMap:
        """The word's predicted map, with its status and how far to trust it."""
        word = self.features.spelling(word)
        features = self.features.of_words([word])
        status, note, trust = self.source.judge(word, features[0])
        if self.features.table.names and self.features.table.row(word) < 0:
            note += " The model lists no features for this word, so they were estimated from its vector."
        note += self.carry_note([word])
        return BrainMap(word, self.weights.forward(features)[0], self.located(), self.units, status, note, trust)

    def maps(self, word: str) -> dict[Status, BrainMap]:
        """Every map that the model has of the word: its prediction, and any held-out prediction or measured scan."""
        predicted = self.map(word)
        others = self.source.other_maps(predicted) if isinstance(self.source, Scans) else []
        return {found.status: found for found in [predicted, *others]}

    def map_of_vector(self, vector: np.ndarray, label: str) -> BrainMap:
        """The map of any direction in the atlas's global space, such as a sense's."""
        features = self.features.of_vectors(unit(vector)[None], label)[0]
        values, trust = self.weights.forward(features), self.source.judge_vector(unit(vector), features)
        note = "The model was fitted and tested on whole words, so nothing has checked this map."
        note += f" {self.carry}" if self.carry else ""
        return BrainMap(label, values, self.located(), self.units, Status.EXTRAPOLATED, note, trust)

    def similar(self, word: str | BrainMap, k: int = 10, among: Sequence[str] | None = None) -> pd.DataFrame:
        """Word, correlation: the words whose maps are most like this one, from `among` or the model's usual words."""
        if isinstance(word, BrainMap):
            return self._search(among).most_like(word.values, word.label, k)
        return self._search(among).most_like(self.values([word])[0], self.features.spelling(word), k)

    def words_at(self, mm: tuple[float, float, float], k: int = 10, among: Sequence[str] | None = None) -> pd.DataFrame:
        """Word, value: the words whose maps are highest at a place. Empty where the model has no voxel."""
        return self._search(among).highest(self.located().weights_at(mm), k)

    def carry_note(self, words: Sequence[str]) -> str:
        """What to add to the note of a map made from these words, if their vectors had to be carried over."""
        reads_vectors = self.features.n_dims or any(self.features.table.row(word) < 0 for word in words)
        return f" {self.carry}" if reads_vectors and self.carry else ""

    def located(self) -> Voxels:
        """`voxels`, for whatever cannot do without them."""
        if self.voxels is None:
            raise NeurosemError(
                f'The brain model "{self.name}" was fitted on voxels with no coordinates, so it has no maps. '
                "For maps, fit it again with MNI coordinates."
            )
        return self.voxels

    @cached_property
    def voxels(self) -> Voxels | None:
        stored = read_arrays(self.folder, "voxels.npz")
        if not stored:
            return None
        return Voxels(stored["mm"], stored["affine"], tuple(stored["shape"].tolist()), float(stored["spread_mm"]))

    @cached_property
    def stimuli(self) -> Stimuli:
        """The words whose scans the model was trained on; none for the literature model."""
        stored = read_arrays(self.folder, "stimuli.npz")
        return Stimuli(stored.pop("words").tolist(), **stored) if stored else Stimuli(())

    @cached_property
    def source(self) -> Evidence | Scans:
        """What the model learnt from, which says how far each map can be trusted."""
        return Evidence(self) if EVIDENCE_FILE in self.folder else Scans(self)

    @cached_property
    def carry(self) -> Carry | None:
        """How the model was carried over to this atlas; None on its own."""
        if self._at_home:
            return None
        anchors = read_arrays(self.folder, "anchors.npz")
        home, fill = unit(expand(anchors)), self.features.fill
        n_dims, gram = home.shape[1], self.weights.gram[:-1, :-1]
        reads = np.eye(n_dims, self.features.n_dims)
        reads = np.hstack([reads, np.zeros((n_dims, len(gram) - reads.shape[1])) if fill is None else fill[:-1]])
        return carry_over(self.name, self.atlas, anchors["words"].tolist(), home, reads @ gram @ reads.T)

    def _to_home(self, vectors: np.ndarray) -> np.ndarray:
        return vectors if self.carry is None else self.carry.apply(vectors)

    def _search(self, among: Sequence[str] | None) -> WordMaps:
        return self._word_maps if among is None else WordMaps(self, among)
