"""Vectors in four bits a dimension, which keeps their direction to a cosine of about 0.994."""

import numpy as np

# The step of the best uniform 16-level quantiser for a normal variable, in standard deviations (Max 1960).
_STEP = 0.335


def coarsen(codes: np.ndarray) -> np.ndarray:
    """Int8 codes of the same directions, each the middle of one of 16 levels, so that `pack` loses nothing."""
    values = codes.astype(np.float32)
    step = _STEP * np.sqrt(np.mean(values**2, axis=1, keepdims=True))
    return (16 * np.clip(np.floor(values / np.maximum(step, 1e-20)), -8, 7) + 8).astype(np.int8)


def pack(codes: np.ndarray) -> np.ndarray:
    """(n, n_dims / 2) bytes: a row's first half in the high bits, its second half in the low ones."""
    first, second = np.hsplit(codes.view(np.uint8), 2)
    return first & 0xF0 | second >> 4


def unpack(packed: np.ndarray) -> np.ndarray:
    codes = np.empty((len(packed), 2, packed.shape[1]), np.uint8)
    np.bitwise_and(packed, 0xF0, out=codes[:, 0])
    np.multiply(packed, 16, out=codes[:, 1])
    codes |= 8
    codes.flags.writeable = False
    return codes.reshape(len(packed), -1).view(np.int8)
