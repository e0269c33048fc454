"""All words' clusters on disk, between the two passes, so that any worker can read any word's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from neurosem_core.senses.clusters import Clusters, Survey
from neurosem_core.senses.regression import fit_lift
from neurosem_core.spaces.space import Space, unit
from neurosem_core.storage import map_array

_PARTITIONS = ("main", "repeat")
_FIELDS = ("sizes", "capitals", "means")


@dataclass(frozen=True)
class Surveys:
    """The folder that `save_surveys` wrote. Row `r` is the word `space.ids[r]`. It pickles as its path."""

    folder: Path

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Surveys, (self.folder,)

    @cached_property
    def arrays(self) -> dict[str, np.ndarray]:
        return {path.stem: map_array(path) for path in self.folder.glob("*.npy")}

    @cached_property
    def space(self) -> Space:
        """The global vectors of the surveyed words."""
        return Space(self.arrays["ids"], self.arrays["codes"], self.arrays["counts"])

    @property
    def lift(self) -> np.ndarray:
        """As `Inventory.lift`."""
        return self.arrays["lift"]

    def __getitem__(self, row: int) -> Survey:
        arrays, uses = self.arrays, slice(*self.arrays["use_starts"][row : row + 2])

        def clusters(name: str) -> Clusters:
            own = slice(*arrays[f"{name}_starts"][row : row + 2])
            return Clusters(arrays[f"{name}_labels"][uses], *(arrays[f"{name}_{field}"][own] for field in _FIELDS))

        return Survey(clusters("main"), clusters("repeat"), arrays["fits"][uses])


def save_surveys(space: Space, surveys: Sequence[Survey], folder: Path) -> Surveys:
    """Each array is saved as soon as it is made: together they would double the memory that `surveys` take."""

    def save(name: str, array: np.ndarray) -> None:
        np.save(folder / f"{name}.npy", array)

    for name in ("ids", "codes", "counts"):
        save(name, getattr(space, name))
    save("fits", np.concatenate([survey.fits for survey in surveys]))
    save("use_starts", np.cumsum([0, *(len(survey.fits) for survey in surveys)]))
    for name in _PARTITIONS:
        partitions = [getattr(survey, name) for survey in surveys]
        save(f"{name}_starts", np.cumsum([0, *(len(clusters.sizes) for clusters in partitions)]))
        for field in ("labels", *_FIELDS):
            save(f"{name}_{field}", np.concatenate([getattr(clusters, field) for clusters in partitions]))
    save("shares", np.concatenate([survey.main.sizes / survey.main.sizes.sum() for survey in surveys]))
    save("lift", fit_lift(np.stack([survey.main.sizes @ survey.main.means for survey in surveys]), space))
    directions = np.concatenate([survey.main.means for survey in surveys])
    for block in np.array_split(directions, len(surveys)):
        block[:] = unit(block)
    save("directions", directions)
    return Surveys(folder)
