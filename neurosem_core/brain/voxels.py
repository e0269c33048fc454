"""Where a model's voxels lie, and how a value for each becomes a volume."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from neurosem_core.brain.volume import Volume, transform

FWHM_PER_SIGMA = float(np.sqrt(8 * np.log(2)))

# The box that scattered voxels are drawn in: MNI152's, at 3 mm.
_AFFINE = np.array([[3.0, 0, 0, -90], [0, 3, 0, -126], [0, 0, 3, -72], [0, 0, 0, 1]])
_SHAPE = (61, 73, 61)


@dataclass(frozen=True, eq=False)
class Voxels:
    """Voxel centres `mm` (n_voxels, 3) in MNI space, and the grid that they are drawn on."""

    mm: np.ndarray
    affine: np.ndarray
    shape: tuple[int, ...]
    spread_mm: float = 0.0

    @classmethod
    def on_grid(cls, ijk: np.ndarray, affine: np.ndarray, shape: tuple[int, ...]) -> Voxels:
        """Distinct voxels `ijk` (n_voxels, 3; from 0) of one image, in any orientation. They are drawn as they are."""
        affine = np.asarray(affine, float)
        return cls(transform(affine, np.asarray(ijk, float)), affine, tuple(int(n) for n in shape))

    @classmethod
    def scattered(cls, mm: np.ndarray, spread_mm: float = 12.0) -> Voxels:
        """Voxels too few to be seen, or from several people.

        A place shows the mean of the voxels around it under a Gaussian whose full width at half maximum is
        `spread_mm`. Where the weights sum to less than one, as beside a lone voxel, the value fades toward 0. Places
        with no voxel within 0.8 of that width stay uncovered.
        """
        return cls(np.asarray(mm, float), _AFFINE, _SHAPE, spread_mm)

    def __len__(self) -> int:
        return len(self.mm)

    def volume(self, values: np.ndarray) -> Volume:
        """One value a voxel, as a volume."""
        data = np.full(self.shape, np.nan, np.float32)
        if self.spread_mm:
            places, kernel = self._kernel
            data.flat[places] = kernel @ values
        else:
            data.flat[self._places] = values
        return Volume(data, self.affine)

    def weights_at(self, mm: tuple[float, float, float]) -> np.ndarray:
        """(n_voxels,) weights whose product with a map's values is what its volume holds at `mm`; 0 if uncovered."""
        place = self._flat(np.array([mm], float))[0]
        if not self.spread_mm:
            return (self._places == place).astype(np.float32)
        places, kernel = self._kernel
        return kernel[np.flatnonzero(places == place)].sum(axis=0)

    def _flat(self, mm: np.ndarray) -> np.ndarray:
        """Each point's position in the flattened grid, or -1 outside it."""
        ijk = np.rint(transform(np.linalg.inv(self.affine), mm)).astype(np.intp)
        inside = ((ijk >= 0) & (ijk < self.shape)).all(axis=1)
        return np.where(inside, np.ravel_multi_index(tuple(ijk.T), self.shape, mode="clip"), -1)

    @cached_property
    def _places(self) -> np.ndarray:
        return self._flat(self.mm)

    @cached_property
    def _kernel(self) -> tuple[np.ndarray, Any]:
        """The covered places, and a sparse (n_places, n_voxels) matrix of weights."""
        from scipy.sparse import csr_array
        from scipy.spatial import KDTree

        grid = transform(self.affine, np.indices(self.shape).reshape(3, -1).T)
        tree = KDTree(self.mm)
        places = np.flatnonzero(np.isfinite(tree.query(grid, distance_upper_bound=0.8 * self.spread_mm)[0]))
        near = KDTree(grid[places]).sparse_distance_matrix(tree, 1.3 * self.spread_mm, output_type="ndarray")
        weights = np.exp(-0.5 * (near["v"] * FWHM_PER_SIGMA / self.spread_mm) ** 2)
        weights /= np.maximum(np.bincount(near["i"], weights), 1)[near["i"]]
        return places, csr_array((weights.astype(np.float32), (near["i"], near["j"])), (len(places), len(self)))
