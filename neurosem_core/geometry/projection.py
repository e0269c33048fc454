"""From vectors to a flat picture, and how much of them the picture keeps."""

import threading
from dataclasses import dataclass

import numpy as np

from neurosem_core.errors import NeurosemError, check_choice
from neurosem_core.geometry import layouts
from neurosem_core.geometry.distances import nearest_points

METHODS = ("PCA", "t-SNE", "UMAP")
FEWEST_FOR_LAYOUT = 6
# Our t-SNE is quadratic in each step, and our UMAP in its search. Past these sizes the libraries' approximations win.
_MOST_POINTS = {"t-SNE": 2000, "UMAP": 30_000}
# numba's fallback threading layer aborts the process if two threads run umap-learn at once.
_UMAP_LOCK = threading.Lock()


@dataclass(frozen=True, eq=False)
class Plane:
    """The first two principal axes (d, 2) of some points, through their `centre`."""

    centre: np.ndarray
    axes: np.ndarray

    @classmethod
    def through(cls, points: np.ndarray, weights: np.ndarray | None = None) -> "Plane":
        centre = np.average(np.asarray(points, np.float64), axis=0, weights=weights)
        centred = (points - centre) * (1 if weights is None else np.sqrt(weights)[:, None])
        # With fewer points than dimensions, the Gram matrix is the smaller problem.
        if len(points) < points.shape[1]:
            axes = centred.T @ np.linalg.eigh(centred @ centred.T)[1][:, :-3:-1]
            axes /= np.maximum(np.linalg.norm(axes, axis=0), 1e-6)
        else:
            axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
        axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))
        # The first point falls top left, so that the same points always give the same picture.
        return cls(centre, axes * np.where(centred[0] @ axes * (-1, 1) < 0, -1, 1))

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return (points - self.centre) @ self.axes


def project(points: np.ndarray, method: str = "PCA", seed: int = 0, weights: np.ndarray | None = None) -> np.ndarray:
    """(n, d) points as (n, 2), by one of `METHODS`. Large sets go to scikit-learn and umap-learn.

    `weights` (n,) are the points' say in the principal axes, from which the other methods start.
    """
    check_choice("projection", method, METHODS)
    start = Plane.through(points, weights)(points)
    if method == "PCA":
        return start
    if len(points) < FEWEST_FOR_LAYOUT:
        raise NeurosemError(f"{method} needs {FEWEST_FOR_LAYOUT} points and got {len(points)}. Add words, or use PCA.")
    if len(points) <= _MOST_POINTS[method]:
        return layouts.tsne_layout(points, start) if method == "t-SNE" else layouts.umap_layout(points, start, seed)
    if method == "t-SNE":
        from sklearn.manifold import TSNE

        return TSNE(perplexity=layouts.PERPLEXITY, random_state=seed).fit_transform(points)
    with _UMAP_LOCK:
        from umap import UMAP

        return UMAP(layouts.N_NEIGHBOURS, min_dist=layouts.MIN_DIST, random_state=seed, n_jobs=1).fit_transform(points)


@dataclass(frozen=True)
class Faithfulness:
    """Of each point's `k` nearest, the share that the picture keeps nearest, and that a random picture would."""

    k: int
    kept: float
    chance: float


def faithfulness(points: np.ndarray, picture: np.ndarray, k: int = 10) -> Faithfulness:
    """How well an (n, 2) picture keeps the neighbourhoods of two or more (n, d) points. `k` is cut to n / 3."""
    k = max(1, min(k, len(points) // 3))
    before, after = nearest_points(points, k)[0], nearest_points(picture, k)[0]
    return Faithfulness(k, float((before[:, :, None] == after[:, None]).any(axis=2).mean()), k / (len(points) - 1))


def variance_kept(points: np.ndarray, picture: np.ndarray) -> float:
    """The share of the points' variance that a linear picture of them shows."""
    return float(picture.var(axis=0).sum() / max(points.var(axis=0).sum(), 1e-12))
