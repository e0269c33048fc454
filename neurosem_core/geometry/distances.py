"""Distances among a few points."""

import numpy as np


def squared_distances(points: np.ndarray) -> np.ndarray:
    """(n, n) for (n, d) points, with infinity on the diagonal so that no point is its own neighbour."""
    points = np.asarray(points, np.float64)
    lengths = (points**2).sum(axis=1)
    squares = np.maximum(lengths[:, None] + lengths - 2 * points @ points.T, 0)
    np.fill_diagonal(squares, np.inf)
    return squares


def nearest_points(points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point's `k` < n nearest others, in no order: their (n, k) indices and squared distances."""
    squares = squared_distances(points)
    indices = squares.argpartition(k - 1, axis=1)[:, :k]
    return indices, np.take_along_axis(squares, indices, axis=1)
