"""What an encoder knows of a word: its vector, its verbs, both, or a table of the user's."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.brain.encoding.tables import read_feature_table
from neurosem_core.brain.model import BrainModel
from neurosem_core.brain.pooling import Pool
from neurosem_core.brain.store import Table
from neurosem_core.brain.vectors import NEAREST_STIMULI
from neurosem_core.errors import NeurosemError, quoted

BUILT_IN = {"vectors": "word vectors", "verbs": "verb counts", "both": "verbs + vectors"}
_VERB_WEIGHT = 0.4


@dataclass(frozen=True, eq=False)
class FeatureSet:
    """A word's features are [vector from `pool` * `vector_scale`, row of `table` * `table_scale`], or one of them."""

    name: str
    atlas: Atlas
    pool: Pool | None = None
    vector_scale: float = 1.0
    table: Table | None = None
    table_scale: float = 1.0

    def __contains__(self, word: str) -> bool:
        return (self.pool is None or word in self.atlas) and (self.table is None or self.table.row(word) >= 0)

    def matrix(self, words: Sequence[str]) -> np.ndarray:
        """(n_words, n_features)."""
        if missing := [word for word in words if word not in self]:
            source = (
                "the atlas" if all(word not in self.atlas for word in missing) and self.pool is not None else self.name
            )
            raise NeurosemError(
                f"The vocabulary of {source} is missing {len(missing)} of the {len(words)} stimuli: "
                f"{listing(missing)}. Respell them, pass --skip-unknown to leave them out, or give your own --features."
            )
        parts = [] if self.pool is None else [self.pool.of_words(words).astype(float) * self.vector_scale]
        if self.table is not None:
            parts.append(self.table.values[[self.table.row(word) for word in words]].astype(float) * self.table_scale)
        return np.hstack(parts)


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
    if len(known) < NEAREST_STIMULI:
        raise NeurosemError(
            f"Only {len(known)} of the stimuli ({listing(stimuli)}) are in the atlas's vocabulary. "
            "Name each image by a single word, open another --atlas, or give your own --features."
        )
    pool, vector_scale = None, 1.0
    if kind != "verbs":
        pool = Pool.around(atlas, known)
        vector_scale = 1 / _spread(pool.of_words(known))
    if kind == "vectors":
        return FeatureSet(BUILT_IN["vectors"], atlas, pool, vector_scale)
    unscaled = FeatureSet("", atlas, table=verbs or embedded_verbs(atlas, known))
    scale = 1 / _spread(unscaled.matrix([word for word in known if word in unscaled] or known))
    if pool:
        total = np.hypot(1, _VERB_WEIGHT)
        vector_scale, scale = vector_scale / total, scale * _VERB_WEIGHT / total
    return FeatureSet(BUILT_IN[str(kind)], atlas, pool, vector_scale, unscaled.table, scale)


def listing(words: Sequence[str], most: int = 8) -> str:
    """The first few words, for a message."""
    return ", ".join(map(quoted, words[:most])) + (f" and {len(words) - most:,} more" if len(words) > most else "")


def embedded_verbs(atlas: Atlas, words: Sequence[str]) -> Table:
    """The nouns model's table, with rows estimated from their vectors for the atlas's `words` that it does not list."""
    features = BrainModel.open("nouns", atlas).features
    spelt = dict.fromkeys(features.spelling(word) for word in words if word in atlas)
    unlisted = [word for word in spelt if features.table.row(word) < 0]
    values = np.vstack([features.table.values, features.of_words(unlisted)[:, features.n_dims : -1]])
    return Table(
        [*features.table.words, *unlisted], np.rint(values).clip(-127, 127).astype(np.int8), features.table.names
    )


def _spread(rows: np.ndarray) -> float:
    return float(np.sqrt(rows.var(axis=0).sum())) or 1.0
