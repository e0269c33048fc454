"""What the stimuli of a model that was fitted on scans say about a word's map."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from neurosem_core.brain.maps import BrainMap, Status, Trust
from neurosem_core.brain.vectors import NEAREST_STIMULI, nearness, unit_vectors
from neurosem_core.corpus.tokens import as_term

if TYPE_CHECKING:
    from neurosem_core.brain.model import BrainModel

_QUANTILE = 0.05
# Above this cosine, another form of a scanned word counts as that word: "cats", but not "training" for "train".
_SAME_MEANING = 0.5


def selection_caveat(facts: Mapping[str, Any]) -> str:
    """What to add to a claim that a stored prediction is held out, if the model's voxels were chosen on all words."""
    return " The voxels were chosen with it in view, which flatters a little." if facts.get("selected") else ""


class Scans:
    """A word is in the model's range if it is as near to the stimuli as all but 5% of them are to the others.

    Nearness is the mean cosine with the five nearest. For stimuli that are concrete nouns, this flags other words.
    """

    def __init__(self, model: BrainModel) -> None:
        self._model = model
        self._rows = {as_term(word): row for row, word in enumerate(model.stimuli.words)}
        self._known = [word for word in model.stimuli.words if word in model.atlas]

    def judge(self, word: str, features: np.ndarray) -> tuple[Status, str, Trust | None]:
        if as_term(word) in self._rows:
            note = "The model was trained on this word's scan, so a match with that scan would prove nothing."
            return Status.TRAINED_ON, note, None
        note = f"Nobody was scanned for this word: the map is predicted from the scans of {len(self._rows)} others."
        atlas = self._model.atlas
        if word not in atlas:
            return Status.HELD_OUT, note, None
        vector = atlas.vector(word)
        for form in atlas.forms(word):
            if as_term(form) in self._rows and atlas.vector(form) @ vector > _SAME_MEANING:
                note = f"The model was trained on the scan of “{form}”, so a match with that scan would prove nothing."
                return Status.TRAINED_ON, note, None
        return Status.HELD_OUT, note, self.judge_vector(vector, features)

    def judge_vector(self, vector: np.ndarray, features: np.ndarray) -> Trust | None:
        if len(self._known) <= NEAREST_STIMULI:
            return None
        cosines = self._vectors @ vector
        nearest = ", ".join(self._known[row] for row in np.argsort(-cosines)[:3])
        if nearness(cosines[None])[0] >= self._least:
            return Trust("moderate", f"It is like words that were scanned: {nearest}.")
        return Trust("low", f"The model is not meant for this: no scanned word is like it (nearest: {nearest}).")

    def suited(self, words: Sequence[str]) -> list[str]:
        """Those of the atlas's `words` that are in the model's range."""
        if len(self._known) <= NEAREST_STIMULI:
            return list(words)
        near = nearness(unit_vectors(self._model.atlas, words) @ self._vectors.T)
        return [word for word, cosine in zip(words, near, strict=True) if cosine >= self._least]

    def other_maps(self, predicted: BrainMap) -> list[BrainMap]:
        """A stimulus's prediction by a fit that left it out, and its scan, as far as the model keeps them."""
        row, stimuli = self._rows.get(as_term(predicted.label)), self._model.stimuli
        caveat = selection_caveat(self._model.facts)
        kinds = [
            (stimuli.held_out, Status.HELD_OUT, f"Predicted by a fit that left this word's scan out.{caveat}"),
            (stimuli.measured, Status.MEASURED, "The response that the scanner recorded for this word."),
        ]
        return [
            replace(predicted, values=images[row].astype(np.float32), status=status, note=note)
            for images, status, note in kinds
            if images is not None and row is not None
        ]

    @cached_property
    def _vectors(self) -> np.ndarray:
        return unit_vectors(self._model.atlas, self._known)

    @cached_property
    def _least(self) -> float:
        cosines = self._vectors @ self._vectors.T
        np.fill_diagonal(cosines, -1)
        return float(np.quantile(nearness(cosines), _QUANTILE))
