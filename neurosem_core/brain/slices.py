"""Cuts through the brain, as a viewer sees them: left on the left, the front or the top upwards."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from neurosem_core.brain.anatomy import template
from neurosem_core.brain.volume import Volume

Point = tuple[int, int, int]

BOUNDS_MM = {"x": (-78, 78), "y": (-112, 78), "z": (-72, 86)}
"""The box that holds the template's brain."""

_SEEN = {"x": ("y", "z"), "y": ("x", "z"), "z": ("x", "y")}


@dataclass(frozen=True)
class Cut:
    """The plane `axis = mm`: x is sagittal, y coronal and z axial."""

    axis: str
    mm: int

    @property
    def seen(self) -> tuple[str, str]:
        """The MNI axes that grow to the right and upwards."""
        return _SEEN[self.axis]

    def points(self, step_mm: int = 1) -> np.ndarray:
        """(n_rows, n_columns, 3): the place that each pixel shows. Row 0 is the lowest."""
        ticks = {axis: np.arange(BOUNDS_MM[axis][0], BOUNDS_MM[axis][1] + 1, step_mm) for axis in self.seen}
        planes = dict(zip(self.seen, np.meshgrid(*ticks.values()), strict=True))
        return np.stack(np.broadcast_arrays(*(planes.get(axis, self.mm) for axis in "xyz")), axis=-1)

    def sample(self, volume: Volume) -> tuple[np.ndarray, np.ndarray]:
        """The template and the volume, a millimetre a pixel. The volume is NaN outside the brain and its coverage."""
        points, normal = self.points(), "xyz".index(self.axis)
        low, high = BOUNDS_MM[self.axis]
        anatomy = np.moveaxis(_boxed_template(), normal, 0)[min(max(self.mm, low), high) - low].T
        values = np.full(anatomy.shape, np.nan, np.float32)
        values[anatomy > 0] = volume.sample(points.reshape(-1, 3).compress(anatomy.ravel() > 0, axis=0))
        return anatomy, values


def through(point: Point) -> list[Cut]:
    """The sagittal, coronal and axial cuts that meet at a point."""
    return [Cut(axis, mm) for axis, mm in zip("xyz", point, strict=True)]


def within_bounds(point: Point) -> Point:
    """The nearest place that cuts can show."""
    x, y, z = (min(max(mm, low), high) for mm, (low, high) in zip(point, BOUNDS_MM.values(), strict=True))
    return x, y, z


@cache
def _boxed_template() -> np.ndarray:
    """The part of the template within `BOUNDS_MM`. It is stored at 1 mm with +x right, so this is a plain crop."""
    origin = template().affine[:3, 3].astype(int)
    spans = (slice(low - mm, high - mm + 1) for (low, high), mm in zip(BOUNDS_MM.values(), origin, strict=True))
    return template().data[tuple(spans)]
