"""A map's peaks, with the names of their regions."""

import numpy as np
import pandas as pd

from neurosem_core.brain.anatomy import regions
from neurosem_core.brain.volume import Volume, transform

_APART_MM = 14


def find_peaks(volume: Volume, threshold: float = 0.0, k: int = 10, troughs: bool = False) -> pd.DataFrame:
    """Up to `k` local maxima above `threshold` and 14 mm apart, highest first: region, x, y, z, value.

    With `troughs`, the minima below `-threshold` compete with them by magnitude.
    """
    height = np.nan_to_num(np.abs(volume.data) if troughs else volume.data, nan=-np.inf)
    ijk = np.argwhere((height > threshold) & (height == _highest_around(height)))
    ijk = ijk[np.argsort(-height[tuple(ijk.T)], kind="stable")]
    mm = transform(volume.affine, ijk)
    kept: list[int] = []
    free = np.ones(len(mm), bool)
    while free.any() and len(kept) < k:
        kept.append(int(free.argmax()))
        free &= np.linalg.norm(mm - mm[kept[-1]], axis=1) >= _APART_MM
    x, y, z = np.rint(mm[kept]).astype(int).T
    return pd.DataFrame({"region": regions(mm[kept]), "x": x, "y": y, "z": z, "value": volume.data[tuple(ijk[kept].T)]})


def _highest_around(data: np.ndarray) -> np.ndarray:
    """The maximum over each voxel's 3 x 3 x 3 block; SciPy's filter would cost the Word page its import."""
    highest = np.pad(data, 1, constant_values=-np.inf)
    for _ in range(3):
        highest = np.moveaxis(np.maximum(np.maximum(highest[:-2], highest[1:-1]), highest[2:]), 0, -1)
    return highest
