"""A word's scan beside its prediction by a model that never saw it."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.brain.encoding.assess import Settings
from neurosem_core.brain.encoding.features import FeatureSet
from neurosem_core.brain.encoding.fit import most_stable, z_scores
from neurosem_core.brain.encoding.placing import place
from neurosem_core.brain.encoding.ridge import Ridge
from neurosem_core.brain.encoding.study import Study
from neurosem_core.brain.model import BrainModel
from neurosem_core.brain.voxels import Voxels
from neurosem_core.errors import NeurosemError, quoted


@dataclass(frozen=True, eq=False)
class Comparison:
    """One value a voxel in `predicted` and `measured`, in the same units. `voxels` is None without coordinates."""

    word: str
    predicted: np.ndarray
    measured: np.ndarray
    voxels: Voxels | None

    @property
    def correlation(self) -> float:
        return float(np.corrcoef(self.predicted, self.measured)[0, 1])

    @property
    def shrinkage(self) -> float:
        """How many times larger the scan's values are than the prediction's, by root mean square."""
        return float(np.linalg.norm(self.measured) / (np.linalg.norm(self.predicted) or 1))


def compare_in_study(study: Study, features: FeatureSet, word: str) -> Comparison:
    """Select voxels, standardise, tune and fit on the other words, then predict this one."""
    if word not in study.words:
        raise NeurosemError(f"{study.name} has no scan of {quoted(word)}. Choose one of its stimuli.")
    settings = Settings()
    study = most_stable(study, settings.n_voxels(study), without=word)
    row, matrix = study.words.index(word), features.matrix(study.words)
    images = z_scores(study.images, np.delete(study.images, row, axis=0))
    ridge, training = Ridge.of(np.delete(matrix, row, axis=0)), np.delete(images, row, axis=0)
    weights, intercept = ridge.weights(training, ridge.best_penalty(training, settings.penalties(matrix)))
    both = np.stack([matrix[row] @ weights + intercept, images[row]])
    voxels, both = (None, both) if study.mni is None else place([study], [both])
    return Comparison(word, both[0], both[1], voxels)


def compare_in_model(model: BrainModel, word: str) -> Comparison:
    """From the scans that a model keeps. Both images are measured from the mean of the other words."""
    stimuli = model.stimuli
    if stimuli.measured is None or stimuli.held_out is None or word not in stimuli.words:
        raise NeurosemError(f'The brain model "{model.name}" keeps no scan of {quoted(word)}. Fit one on your scans.')
    row = stimuli.words.index(word)
    others = np.delete(stimuli.measured, row, axis=0).mean(axis=0, dtype=float)
    return Comparison(word, stimuli.held_out[row].astype(float), stimuli.measured[row] - others, model.voxels)
