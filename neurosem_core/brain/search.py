"""Searches over the maps of many words, without making any of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from neurosem_core.brain.vectors import common_words
from neurosem_core.spaces.space import best

if TYPE_CHECKING:
    from neurosem_core.brain.model import BrainModel

_N_USUAL = 20_000


class WordMaps:
    """The maps of `words`; by default of the atlas's 20,000 commonest content words that the model is meant for."""

    def __init__(self, model: BrainModel, words: Sequence[str] | None = None) -> None:
        self._model, self._given = model, words

    def most_like(self, values: np.ndarray, without: str, k: int) -> pd.DataFrame:
        """Word, correlation: Pearson's, over the voxels."""
        centred = values - values.mean()
        products = self._features @ self._model.weights.backward(centred)
        correlations = products / np.maximum(self._lengths * np.linalg.norm(centred), 1e-20)
        rows = [row for row in best(correlations, k + 1) if self._words[row] != without][:k]
        return pd.DataFrame({"word": [self._words[row] for row in rows], "correlation": correlations[rows]})

    def highest(self, voxel_weights: np.ndarray, k: int) -> pd.DataFrame:
        """Word, value: the words with the highest weighted sum over voxels."""
        values = self._features @ self._model.weights.backward(voxel_weights)
        rows = best(values, k if voxel_weights.any() else 0)
        return pd.DataFrame({"word": [self._words[row] for row in rows], "value": values[rows]})

    @cached_property
    def _words(self) -> list[str]:
        features = self._model.features
        if self._given is not None:
            return list(dict.fromkeys(map(features.spelling, self._given)))
        if features.fill is None:
            return [word for word in features.table.words if not features.n_dims or word in features.atlas]
        return self._model.source.suited(common_words(features.atlas, _N_USUAL))

    @cached_property
    def _features(self) -> np.ndarray:
        return self._model.features.of_words(self._words)

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.sqrt(np.maximum(np.einsum("wf,wf->w", self._features @ self._model.weights.gram, self._features), 0))
