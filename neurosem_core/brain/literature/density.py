"""Each paper's map: its peaks, smoothed and scaled to unit length.

The matrix of all maps, papers x voxels, would take 1.5 GB. It is kept as its two factors, the sparse peaks and a
Gaussian that separates by axis, and only ever multiplied.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from neurosem_core.brain.literature.papers import Papers
from neurosem_core.brain.volume import transform
from neurosem_core.brain.voxels import FWHM_PER_SIGMA


@dataclass(frozen=True, eq=False)
class PaperMaps:
    """Y = `peaks` (papers x grid), smoothed along each axis by its matrix in `kernels`, at the voxels of `mask`."""

    peaks: Any
    kernels: tuple[np.ndarray, ...]
    mask: np.ndarray

    @classmethod
    def of(cls, papers: Papers, fwhm_mm: float) -> "PaperMaps":
        """A paper with no peak near the brain gets an empty map."""
        shape = papers.mask.shape
        ijk = np.rint(transform(np.linalg.inv(papers.affine), papers.peaks_mm)).astype(np.intp)
        inside = ((ijk >= 0) & (ijk < shape)).all(axis=1)
        where = (papers.peak_paper[inside], np.ravel_multi_index(tuple(ijk[inside].T), shape))
        peaks = sparse.csr_array((np.ones(inside.sum(), np.float32), where), (len(papers.pmids), papers.mask.size))
        sigmas = fwhm_mm / FWHM_PER_SIGMA / np.linalg.norm(papers.affine[:3, :3], axis=0)
        maps = cls(peaks, tuple(_gaussian(n, sigma) for n, sigma in zip(shape, sigmas, strict=True)), papers.mask)
        lengths = np.array([np.linalg.norm(maps.row(row)) for row in range(peaks.shape[0])])
        scale = np.where(lengths > 0.1, 1 / np.maximum(lengths, 0.1), 0).astype(np.float32)
        return replace(maps, peaks=sparse.diags_array(scale) @ peaks)

    def subset(self, rows: np.ndarray) -> "PaperMaps":
        return replace(self, peaks=self.peaks[rows])

    def row(self, row: int) -> np.ndarray:
        """Y[row], as a sum of one outer product a peak."""
        span = slice(*self.peaks.indptr[row : row + 2])
        ijk = np.unravel_index(self.peaks.indices[span], self.mask.shape)
        x, y, z = (kernel[index] for kernel, index in zip(self.kernels, ijk, strict=True))
        plane = np.einsum("p,px,py->xyp", self.peaks.data[span], x, y).reshape(x.shape[1] * y.shape[1], len(z))
        return (plane @ z).ravel().compress(self.mask.ravel())

    def mix(self, weights: np.ndarray) -> np.ndarray:
        """Y.T @ weights: (papers, k) to (voxels, k)."""
        return self._smooth(self.peaks.T @ weights)[self.mask.ravel()]

    def project(self, images: np.ndarray) -> np.ndarray:
        """Y @ images: (voxels, k) to (papers, k)."""
        grid = np.zeros((self.mask.size, images.shape[1]), np.float32)
        grid[self.mask.ravel()] = images
        return self.peaks @ self._smooth(grid)

    def _smooth(self, grid: np.ndarray) -> np.ndarray:
        before = 1
        for kernel in self.kernels:
            grid = kernel @ grid.reshape(before, len(kernel), -1)
            before *= len(kernel)
        return grid.reshape(before, -1)


def _gaussian(n: int, sigma: float) -> np.ndarray:
    # Cut at 4 sigma: the far tail would fill the products with subnormal numbers, which are slow.
    distance = np.abs(np.arange(n)[:, None] - np.arange(n)) / sigma
    return np.where(distance <= 4, np.exp(-0.5 * distance**2), 0).astype(np.float32)
