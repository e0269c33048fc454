"""Ridge regression with an intercept, and its predictions for held-out words in closed form.

With features X (n_words, n_features) and images Y (n_words, n_voxels), the residuals of the fit on all words are G Y,
where G = I - H and H is the hat matrix. Had the words S been left out, their residuals would have been

    inv(G[S, S]) G[S, :] Y,

so one decomposition of X serves every fold and every penalty. The images enter only through the Gram matrix Y Y^T.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neurosem_core.errors import NeurosemError

# Least squares is the limit of a vanishing penalty, which is the minimum-norm fit when features outnumber words.
_VANISHING = 1e-9


@dataclass(frozen=True, eq=False)
class Ridge:
    """The centred features as `basis` @ diag(sqrt(`spectrum`)) @ V^T. `basis` is (n_words, n_words - 1)."""

    features: np.ndarray
    basis: np.ndarray
    spectrum: np.ndarray

    @classmethod
    def of(cls, features: np.ndarray) -> "Ridge":
        features = np.asarray(features, dtype=np.float64)
        if (features == features[0]).all():
            raise NeurosemError("Every stimulus has the same features. Give features that tell the words apart.")
        # An orthonormal basis of the contrasts between words takes the intercept out exactly.
        contrasts = np.linalg.qr(np.ones((len(features), 1)), mode="complete")[0][:, 1:]
        centred = contrasts.T @ features
        spectrum, rotation = np.linalg.eigh(centred @ centred.T)
        return cls(features, contrasts @ rotation, np.where(spectrum > 1e-13 * spectrum[-1], spectrum, 0))

    def residual_makers(self, penalties: Sequence[float]) -> np.ndarray:
        """G for each penalty: (n_penalties, n_words, n_words)."""
        effective = np.array([self._effective(penalty) for penalty in penalties])[:, None, None]
        return (self.basis * (effective / (self.spectrum + effective))) @ self.basis.T

    def weights(self, images: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
        """The fit on all words: weights (n_features, n_voxels) and intercept (n_voxels,)."""
        gain = (self.spectrum > 0) / (self.spectrum + self._effective(penalty))
        weights = (self.features.T @ self.basis * gain) @ (self.basis.T @ images)
        return weights, images.mean(axis=0) - self.features.mean(axis=0) @ weights

    def best_penalty(self, images: np.ndarray, penalties: Sequence[float]) -> float:
        """The penalty with the least leave-one-out squared error."""
        makers = self.residual_makers(penalties)
        centred = images - images.mean(axis=0)
        errors = ((makers @ (centred @ centred.T)) * makers).sum(axis=2) / np.diagonal(makers, axis1=1, axis2=2) ** 2
        return penalties[int(errors.sum(axis=1).argmin())]

    def _effective(self, penalty: float) -> float:
        return penalty or _VANISHING * self.spectrum[-1]
