"""The orthogonal Procrustes problem (Eq 5.3)."""

import numpy as np


def procrustes(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The orthogonal (n_dims, n_dims) matrix `M` that minimises `|source @ M - target|`; rows are anchors."""
    left, _, right = np.linalg.svd(source.T @ target)
    return left @ right
