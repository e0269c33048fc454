"""Voxel stability: how alike a voxel's responses to the words are from one repetition to the next."""

import numpy as np

from neurosem_core.kernels import kernel

_VOXELS_A_TILE = 256
_FOLDS_A_BLOCK = 128
# A variance that is this share of what it was before two words left is rounding error.
_FLAT = 1e-5


def stability(repetitions: np.ndarray) -> np.ndarray:
    """Each voxel's correlation over words, averaged over all pairs of repetitions.

    `repetitions` is (n_words, n_repetitions, n_voxels). A repetition in which a voxel is flat correlates 0.
    """
    unit = _unit_columns(repetitions)
    count = unit.shape[1]
    return ((unit.sum(axis=1) ** 2).sum(axis=0) - (unit**2).sum(axis=(0, 1))) / (count * (count - 1))


def stable_voxels(repetitions: np.ndarray, n_voxels: int) -> np.ndarray:
    """The columns of the most stable voxels, best first."""
    return np.argsort(-stability(repetitions), kind="stable")[:n_voxels]


def stable_voxels_without(repetitions: np.ndarray, pairs: np.ndarray, n_voxels: int) -> np.ndarray:
    """`stable_voxels` with each pair of words left out in turn: (n_pairs, n_voxels)."""
    unit = _unit_columns(repetitions)
    n_words, count, width = unit.shape
    padded = np.pad(unit.astype(np.float32), ((0, 0), (0, 0), (0, -width % _VOXELS_A_TILE)))
    tiles = np.ascontiguousarray(padded.reshape(n_words, count, -1, _VOXELS_A_TILE).transpose(2, 0, 1, 3))
    products = np.einsum("twrv,twsv->trsv", tiles, tiles)
    chosen = np.empty((len(pairs), n_voxels), dtype=np.int32)
    for start in range(0, len(pairs), _FOLDS_A_BLOCK):
        block = np.ascontiguousarray(pairs[start : start + _FOLDS_A_BLOCK])
        scores = -_summed_correlations(tiles, products, block).reshape(len(block), -1)[:, :width]
        best = np.argpartition(scores, n_voxels - 1, axis=1)[:, :n_voxels]
        order = np.take_along_axis(scores, best, axis=1).argsort(axis=1)
        chosen[start : start + len(block)] = np.take_along_axis(best, order, axis=1)
    return chosen


def _unit_columns(repetitions: np.ndarray) -> np.ndarray:
    centred = repetitions - repetitions.mean(axis=0, dtype=np.float64)
    length = np.linalg.norm(centred, axis=0)
    return centred / np.where(length > 0, length, 1)


@kernel
def _summed_correlations(tiles: np.ndarray, products: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Sum over pairs of repetitions of each voxel's correlation without each pair of words.

    The columns are centred, so leaving out the values a and b turns the sum of products of repetitions r and s into
    products[r, s] - a[r] a[s] - b[r] b[s] - (a[r] + b[r]) (a[s] + b[s]) / (n_words - 2). A tile stays in the cache
    while all folds pass over it.
    """
    n_tiles, n_words, count, width = tiles.shape
    share = np.float32(1 / (n_words - 2))
    sums = np.zeros((len(pairs), n_tiles, width), dtype=np.float32)
    scale = np.empty((count, width), dtype=np.float32)
    for tile in range(n_tiles):
        for fold in range(len(pairs)):
            a, b, total = tiles[tile, pairs[fold, 0]], tiles[tile, pairs[fold, 1]], sums[fold, tile]
            for r in range(count):
                ar, br, scale_r, own = a[r], b[r], scale[r], products[tile, r, r]
                for v in range(width):
                    both = ar[v] + br[v]
                    variance = own[v] - ar[v] * ar[v] - br[v] * br[v] - both * both * share
                    scale_r[v] = np.float32(variance > _FLAT) / np.sqrt(max(variance, np.float32(_FLAT)))
                for s in range(r):
                    as_, bs, scale_s, cross = a[s], b[s], scale[s], products[tile, r, s]
                    for v in range(width):
                        kept = cross[v] - ar[v] * as_[v] - br[v] * bs[v] - (ar[v] + br[v]) * (as_[v] + bs[v]) * share
                        total[v] += kept * scale_r[v] * scale_s[v]
    return sums
