"""One map of the brain, with where it came from and how far to trust it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd

from neurosem_core.brain.volume import Volume
from neurosem_core.brain.voxels import Voxels
from neurosem_core.errors import NeurosemError

if TYPE_CHECKING:
    from nibabel import Nifti1Image


class Status(StrEnum):
    MEASURED = "measured"
    HELD_OUT = "predicted, held-out word"
    TRAINED_ON = "predicted, trained-on word"
    EXTRAPOLATED = "predicted, extrapolation"
    DIFFERENCE = "difference of two maps"


@dataclass(frozen=True)
class Trust:
    """A verdict and its reason. `score`, from 0.5 for chance to 1, is given by models that calibrate it."""

    level: Literal["low", "moderate", "high"]
    reason: str
    score: float | None = None


@dataclass(frozen=True, eq=False)
class BrainMap:
    """`values` has one number for each of `voxels`. `note` explains `status`."""

    label: str
    values: np.ndarray
    voxels: Voxels
    units: str
    status: Status
    note: str
    trust: Trust | None = None

    @cached_property
    def volume(self) -> Volume:
        return self.voxels.volume(self.values)

    @property
    def doubtful(self) -> bool:
        return self.trust is not None and self.trust.level == "low"

    def image(self) -> Nifti1Image:
        """As NIfTI in MNI space. The header's description keeps the status."""
        return self.volume.image(f"{self.status}: {self.label}")

    def peaks(self, threshold: float = 0.0, k: int = 10) -> pd.DataFrame:
        """Region, x, y, z and value of the highest peaks. A difference has them in both directions."""
        from neurosem_core.brain.peaks import find_peaks

        return find_peaks(self.volume, threshold, k, troughs=self.status is Status.DIFFERENCE)

    def __sub__(self, other: BrainMap) -> BrainMap:
        if self.units != other.units or not np.array_equal(self.voxels.mm, other.voxels.mm):
            raise NeurosemError("These maps differ in their voxels or units. Take both from one brain model.")
        note = f"Positive where {self.label} is higher, negative where {other.label} is. It is no statistical test."
        label = f"{self.label} − {other.label}"
        return BrainMap(label, self.values - other.values, self.voxels, self.units, Status.DIFFERENCE, note)
