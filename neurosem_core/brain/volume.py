"""A 3-D image that is read in millimetres, so that its stored orientation never matters."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from nibabel import Nifti1Image


def transform(affine: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Points (n, 3) through a 4 x 4 affine."""
    return points @ affine[:3, :3].T + affine[:3, 3]


@dataclass(frozen=True, eq=False)
class Volume:
    """`data[i, j, k]` lies at `affine @ (i, j, k, 1)` in MNI millimetres (+x right). NaN marks what is not covered."""

    data: np.ndarray
    affine: np.ndarray

    @classmethod
    def of(cls, image: Nifti1Image) -> Volume:
        return cls(image.get_fdata(dtype=np.float32), np.asarray(image.affine))

    def image(self, description: str = "") -> Nifti1Image:
        """As NIfTI, labelled as MNI space, with 0 where nothing is covered."""
        from nibabel import Nifti1Image

        image = Nifti1Image(np.nan_to_num(self.data).astype(np.float32), self.affine)
        image.set_sform(self.affine, "mni")
        image.set_qform(self.affine, "mni")
        image.header.set_xyzt_units("mm")
        image.header["descrip"] = description.encode("ascii", "replace")[:79]
        return image

    @cached_property
    def limit(self) -> float:
        """The largest magnitude."""
        return float(np.nanmax(np.abs(self.data), initial=0))

    def peak(self) -> tuple[int, int, int]:
        """Where the value is highest, to the millimetre."""
        ijk = np.unravel_index(np.nanargmax(self.data), self.data.shape)
        x, y, z = np.rint(transform(self.affine, np.array(ijk))).astype(int).tolist()
        return x, y, z

    def sample(self, mm: np.ndarray) -> np.ndarray:
        """Values at points (n, 3), interpolated linearly between covered voxels; NaN where most of them are not."""
        inverse = np.linalg.inv(self.affine).astype(np.float32)
        position = inverse[:3, :3] @ mm.T.astype(np.float32) + (inverse[:3, 3:] + 1)
        position = np.clip(position, 0, np.array(self.data.shape, np.float32)[:, None] + 0.999)
        corner = position.astype(np.intp)
        above = position - corner.astype(np.float32)
        shares = np.stack([1 - above, above])
        first = np.ravel_multi_index(tuple(corner), self._padded.shape)
        total = np.zeros(len(mm), np.complex64)
        for i, j, k in np.ndindex(2, 2, 2):
            weight = shares[i, 0] * shares[j, 1] * shares[k, 2]
            total += weight * self._padded.take(first + np.ravel_multi_index((i, j, k), self._padded.shape))
        return np.where(total.imag >= 0.5, total.real / np.maximum(total.imag, 0.5), np.nan)

    @cached_property
    def _padded(self) -> np.ndarray:
        """Value + i * coverage inside an empty border: one gather then interpolates both."""
        covered = np.isfinite(self.data)
        return np.pad(np.ascontiguousarray(np.where(covered, self.data + 1j, 0), np.complex64), 1)
