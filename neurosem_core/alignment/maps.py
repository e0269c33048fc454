"""The kinds of map from a topic's space into the global one (section 3.5 of the thesis, and its future work)."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.alignment.procrustes import procrustes
from neurosem_core.spaces.space import unit

# For unit vectors, weights and residuals have about the same variance, and their ratio is the best penalty.
PENALTY = 1.0
N_LANDMARKS = 256


@dataclass(frozen=True, eq=False)
class Map:
    """x goes to the direction of `[x, max(0, x @ landmarks.T)²] @ weights`.

    `landmarks` is (n_landmarks, n_dims) and `weights` (n_dims + n_landmarks, n_dims). A linear map has no landmarks.
    """

    weights: np.ndarray
    landmarks: np.ndarray

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return unit(_features(vectors, self.landmarks) @ self.weights)


def fit_map(kind: str, source: np.ndarray, target: np.ndarray) -> Map:
    """The map of a kind in `recipe.MAPS` that takes the (n_anchors, n_dims) unit vectors `source` to `target`."""
    landmarks = np.zeros((N_LANDMARKS if kind == "nonlinear" else 0, source.shape[1]), np.float32)
    if kind == "nonlinear":
        spread = source[:: max(1, len(source) // N_LANDMARKS)][:N_LANDMARKS]
        landmarks[: len(spread)] = spread
    solve = {"orthogonal": procrustes, "ridge": ridge, "cca": cca, "nonlinear": ridge}[kind]
    return Map(solve(_features(source, landmarks), target), landmarks)


def ridge(source: np.ndarray, target: np.ndarray, penalty: float = PENALTY) -> np.ndarray:
    """The `M` that minimises `|source @ M - target|² + penalty |M|²` (Eq 3.4, with a ridge)."""
    return np.linalg.solve(_scatter(source, penalty), source.T @ target)


def cca(source: np.ndarray, target: np.ndarray, penalty: float = PENALTY) -> np.ndarray:
    """Into the source's canonical coordinates, and out of the target's (Eq 3.6): whiten, rotate, and unwhiten."""
    whiten_source, _ = _roots(_scatter(source, penalty))
    whiten_target, unwhiten_target = _roots(_scatter(target, penalty))
    return whiten_source @ procrustes(source @ whiten_source, target @ whiten_target) @ unwhiten_target


def _features(vectors: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    if not len(landmarks):
        return vectors
    return np.concatenate([vectors, np.maximum(vectors @ landmarks.T, 0) ** 2], axis=-1)


def _scatter(vectors: np.ndarray, penalty: float) -> np.ndarray:
    return vectors.T @ vectors + penalty * np.eye(vectors.shape[1], dtype=vectors.dtype)


def _roots(scatter: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The matrix to the powers -1/2 and 1/2."""
    values, axes = np.linalg.eigh(scatter)
    return (axes / np.sqrt(values)) @ axes.T, (axes * np.sqrt(values)) @ axes.T
