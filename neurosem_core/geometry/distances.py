"""Each point's nearest others, by exact search."""

import numpy as np

_BLOCK = 256


def nearest_points(points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point's `k` < n nearest others, in no order: their (n, k) indices and squared distances.

    Rows are searched a block at a time, so memory is linear in n. float32 points stay float32.
    """
    lengths = (points**2).sum(axis=1)
    indices, squares = np.empty((len(points), k), np.int64), np.empty((len(points), k))
    for start in range(0, len(points), _BLOCK):
        rows = slice(start, start + _BLOCK)
        block = (-2.0 * points[rows]) @ points.T
        block += lengths
        np.fill_diagonal(block[:, start:], np.inf)
        indices[rows] = block.argpartition(k - 1, axis=1)[:, :k]
        squares[rows] = np.take_along_axis(block, indices[rows], axis=1) + lengths[rows, None]
    return indices, np.maximum(squares, 0)
