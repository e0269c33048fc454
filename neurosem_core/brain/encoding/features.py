"""What an encoder knows of a word: its vector, its verbs, both, or a table of the user's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.brain.encoding.tables import read_feature_table
from neurosem_core.brain.model import BrainModel
from neurosem_core.brain.store import Table
from neurosem_core.brain.vectors import unit_vectors
from neurosem_core.corpus.tokens import normalise
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.spaces.space import best

BUILT_IN = {"vectors": "word vectors", "verbs": "verb counts", "both": "verbs + vectors"}
_DOMAIN_WORDS = 3000
_NEAREST_STIMULI = 5
_VERB_WEIGHT = 0.4


@dataclass(frozen=True, eq=False)
class FeatureSet:
    """A word's features are [unit vector @ `projection`, row of `table` * `table_scale`]; either may be absent."""

    name: str
    atlas: Atlas
    projection: np.ndarray | None = None
    table: Table | None = None
    table_scale: float = 1.0

    def __contains__(self, word: str) -> bool:
        return (self.projection is None or word in self.atlas) and (self.table is None or self._row(word) >= 0)

    def matrix(self, words: Sequence[str]) -> np.ndarray:
        """(n_words, n_features)."""
        if missing := [word for word in words if word not in self]:
            source = (
                "the atlas"
                if all(word not in self.atlas for word in missing) and self.projection is not None
                else self.name
            )
            raise NeurosemError(
                f"{len(missing)} of the {len(words)} stimuli are missing from the vocabulary of {source}: "
                f"{listing(missing)}. Respell them, pass --skip-unknown to leave them out, or give your own --features."
            )
        parts = [] if self.projection is None else [unit_vectors(self.atlas, words) @ self.projection]
        if self.table is not None:
            parts.append(self.table.values[[self._row(word) for word in words]].astype(float) * self.table_scale)
        return np.hstack(parts)

    def _row(self, word: str) -> int:
        return self._rows.get(word, self._rows.get(_folded(word), -1))

    @cached_property
    def _rows(self) -> dict[str, int]:
        words = self.table.words if self.table else ()
        return {spell(word): row for spell in (_folded, str) for row, word in enumerate(words)}


def choose_features(kind: str | Path, atlas: Atlas, stimuli: Sequence[str], verbs: Table | None = None) -> FeatureSet:
    """`kind` is "vectors", "verbs", "both", or a CSV of words by features, as FILE or NAME=FILE, used as it stands.

    Built-in features are scaled to a total variance of 1 over the `stimuli`. No scan has a part in making them.
    `verbs` comes from `verb_table`; by default it is the embedded nouns model's.
    """
    if kind not in BUILT_IN:
        name, _, file = ("", "", str(kind)) if Path(kind).is_file() else str(kind).partition("=")
        if not Path(file).is_file():
            raise NeurosemError(f"{quoted(str(kind))} is no file. Give a CSV of features, or {', '.join(BUILT_IN)}.")
        frame = read_feature_table(Path(file))
        return FeatureSet(
            name or Path(file).stem, atlas, table=Table(list(frame.index), frame.to_numpy(), list(frame.columns))
        )
    known = [word for word in stimuli if word in atlas]
    if len(known) < _NEAREST_STIMULI:
        raise NeurosemError(
            f"Only {len(known)} of the stimuli ({listing(stimuli)}) are in the atlas's vocabulary. "
            "Name each image by a single word, open another --atlas, or give your own --features."
        )
    projection = None if kind == "verbs" else _domain_projection(atlas, known)
    if kind == "vectors":
        return FeatureSet(BUILT_IN["vectors"], atlas, projection)
    unscaled = FeatureSet("", atlas, table=verbs or embedded_verbs(atlas, known))
    scale = 1 / _spread(unscaled.matrix([word for word in known if word in unscaled] or known))
    if projection is not None:
        total = np.hypot(1, _VERB_WEIGHT)
        projection, scale = projection / total, scale * _VERB_WEIGHT / total
    return FeatureSet(BUILT_IN[str(kind)], atlas, projection, unscaled.table, scale)


def listing(words: Sequence[str], most: int = 8) -> str:
    """The first few words, for a message."""
    return ", ".join(map(quoted, words[:most])) + (f" and {len(words) - most:,} more" if len(words) > most else "")


def _domain_projection(atlas: Atlas, stimuli: Sequence[str]) -> np.ndarray:
    """Weights each direction by the fourth root of the variance along it of the 3,000 words most like the stimuli.

    Sixty scans cannot say which of a hundred directions matter. Those that tell such words apart are the best guess.
    """
    own, vectors = unit_vectors(atlas, stimuli), atlas.space.vectors()
    nearness = np.partition(vectors @ own.T, -_NEAREST_STIMULI, axis=1)[:, -_NEAREST_STIMULI:].mean(axis=1)
    variances, axes = np.linalg.eigh(np.cov(vectors[best(nearness, _DOMAIN_WORDS)].T))
    projection = axes * variances.clip(0) ** 0.25
    return projection / _spread(own @ projection)


def embedded_verbs(atlas: Atlas, words: Sequence[str]) -> Table:
    """The nouns model's table, with rows estimated from their vectors for the atlas's `words` that it does not list."""
    features = BrainModel.open("nouns", atlas).features
    spelt = dict.fromkeys(features.spelling(word) for word in words if word in atlas)
    unlisted = [word for word in spelt if features.row(word) < 0]
    values = np.vstack([features.table.values, features.of_words(unlisted)[:, features.n_dims : -1]])
    return Table(
        [*features.table.words, *unlisted], np.rint(values).clip(-127, 127).astype(np.int8), features.table.names
    )


def _spread(rows: np.ndarray) -> float:
    return float(np.sqrt(rows.var(axis=0).sum())) or 1.0


def _folded(word: str) -> str:
    return "_".join(normalise(word).split())
