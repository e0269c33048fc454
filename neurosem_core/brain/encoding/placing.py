"""Where several people's voxels go in one map."""

from collections.abc import Sequence

import numpy as np

from neurosem_core.brain.encoding.study import Study
from neurosem_core.brain.volume import transform
from neurosem_core.brain.voxels import Voxels

SPREAD_MM = 12.0


def place(studies: Sequence[Study], values: Sequence[np.ndarray]) -> tuple[Voxels, np.ndarray]:
    """Join each located study's `values` (..., n_voxels) along their last axis.

    Whole images on one grid are averaged over the people who have each voxel. Anything else is pooled as scattered
    voxels, which are drawn through a Gaussian kernel.
    """
    mm, joined = np.vstack([study.mni for study in studies if study.mni is not None]), np.concatenate(values, axis=-1)
    grids = [study.grid for study in studies if study.grid]
    if len(grids) < len(studies) or any(
        shape != grids[0][1] or not np.allclose(affine, grids[0][0]) for affine, shape in grids
    ):
        return Voxels.scattered(mm, SPREAD_MM), joined
    affine, shape = grids[0]
    ijk = np.rint(transform(np.linalg.inv(affine), mm)).astype(int)
    places, where, counts = np.unique(ijk, axis=0, return_inverse=True, return_counts=True)
    sums = np.zeros((len(places), *joined.shape[:-1]))
    np.add.at(sums, where, joined.T)
    return Voxels.on_grid(places, affine, shape), sums.T / counts
