"""From features to voxels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Weights:
    """W = `left` @ `basis`, (n_features, n_voxels), kept as its factors. With no `basis`, W is `left`."""

    left: np.ndarray
    basis: np.ndarray | None

    def forward(self, features: np.ndarray) -> np.ndarray:
        """features @ W."""
        codes = features @ self.left
        return codes if self.basis is None else codes @ self.basis

    def backward(self, values: np.ndarray) -> np.ndarray:
        """W @ values: with it, a product with every word's map needs no map."""
        return self.left @ (values if self.basis is None else self.basis @ values)

    @cached_property
    def gram(self) -> np.ndarray:
        """G such that `f @ G @ g` is the inner product of two maps, each less its mean over the voxels."""
        last = self.left if self.basis is None else self.basis
        centred = last - last.mean(axis=1, keepdims=True)
        return centred @ centred.T if self.basis is None else self.left @ (centred @ centred.T) @ self.left.T
