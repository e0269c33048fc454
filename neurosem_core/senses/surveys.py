"""All words' clusters on disk, between the two passes, so that any worker can read any word's."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from neurosem_core.senses.clusters import Clusters, Survey
from neurosem_core.senses.regression import fit_lift
from neurosem_core.spaces.space import Space, unit
from neurosem_core.storage import map_array

_PARTITIONS = ("main", "repeat")
_USE = np.dtype([("main", "i1"), ("repeat", "i1"), ("fit", "f2")])
_CLUSTER = np.dtype([(name, "f4") for name in ("size", "capitals", "length", "share")])
# The files that grow by a word at a time, in whatever order the words come.
_RECORDS = {"uses": _USE, "main": _CLUSTER, "repeat": _CLUSTER}


@dataclass(frozen=True)
class Surveys:
    """The folder that `save_surveys` wrote. Row `r` is the word `space.ids[r]`. It pickles as its path."""

    folder: Path

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Surveys, (self.folder,)

    @cached_property
    def space(self) -> Space:
        """The global vectors of the surveyed words."""
        return Space.load(self.folder)

    @cached_property
    def lift(self) -> np.ndarray:
        """As `Inventory.lift`."""
        return map_array(self.folder / "lift.npy")

    def __getitem__(self, row: int) -> Survey:
        files, spans = self._files, self._spans[row]
        uses = files["uses"][slice(*spans["uses"])]

        def clusters(name: str) -> Clusters:
            own, directions = (files[file][slice(*spans[name])] for file in (name, f"{name}_directions"))
            return Clusters(uses[name], own["size"].copy(), own["capitals"], directions * own["length"][:, None])

        return Survey(clusters("main"), clusters("repeat"), uses["fit"])

    def main_clusters(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The directions and shares of these words' clusters, word after word, and the (n_words + 1,) bounds."""
        starts, stops = self._spans["main"][rows].T
        bounds = np.concatenate([[0], np.cumsum(stops - starts)])
        places = np.repeat(starts - bounds[:-1], stops - starts) + np.arange(bounds[-1])
        return self._files["main_directions"].take(places, axis=0), self._files["main"]["share"][places], bounds

    @cached_property
    def _spans(self) -> np.ndarray:
        return map_array(self.folder / "spans.npy")

    @cached_property
    def _files(self) -> dict[str, np.ndarray]:
        kinds = _RECORDS | {f"{name}_directions": np.dtype(("f4", (self.space.n_dims,))) for name in _PARTITIONS}
        return {name: np.asarray(np.memmap(self.folder / name, kind, "r")) for name, kind in kinds.items()}


def save_surveys(space: Space, surveys: Iterable[tuple[int, Survey]], folder: Path) -> Surveys:
    """Write each row's survey as it comes: together they would take as much memory as the rest of the build."""
    spans = np.zeros(len(space), [(name, "i8", 2) for name in _RECORDS])
    usual, ends = np.zeros((len(space), space.n_dims), np.float32), dict.fromkeys(_RECORDS, 0)
    names = [*_RECORDS, *(f"{name}_directions" for name in _PARTITIONS)]
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("wb")) for name in names}
        for row, survey in surveys:
            usual[row] = survey.main.sizes @ survey.main.means
            columns = {"uses": [survey.main.labels, survey.repeat.labels, survey.fits]}
            for name, own in zip(_PARTITIONS, (survey.main, survey.repeat), strict=True):
                columns[name] = [
                    own.sizes,
                    own.capitals,
                    np.linalg.norm(own.means, axis=1),
                    own.sizes / own.sizes.sum(),
                ]
                files[f"{name}_directions"].write(unit(own.means).tobytes())
            for name, kind in _RECORDS.items():
                files[name].write(np.rec.fromarrays(columns[name], kind).tobytes())
                spans[name][row] = ends[name], ends[name] + len(columns[name][0])
                ends[name] += len(columns[name][0])
    space.save(folder)
    np.save(folder / "spans.npy", spans)
    np.save(folder / "lift.npy", fit_lift(usual, space))
    return Surveys(folder)
