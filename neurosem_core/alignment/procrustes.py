"""The orthogonal Procrustes problem (Eq 5.3)."""

import numpy as np


def procrustes(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The orthogonal (n_dims, n_dims) matrix `M` that minimises `|source @ M - target|`; rows are anchors."""
    # NumPy's works in double precision whatever it is given, and takes half as long again.
    from scipy.linalg import svd

    left, _, right = svd(source.T @ target, check_finite=False)
    return left @ right
