"""An encoder's evaluation, as it is stored beside the model. It holds scores, and no scan."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from neurosem_core.brain.encoding.folds import margins
from neurosem_core.brain.store import read_arrays, write_arrays
from neurosem_core.brain.volume import Volume
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.storage import Folder, write_json

MEAN = "mean"
CEILING = "the split-half ceiling"
SCORES_FILE = "encoding.json"
_ARRAYS_FILE = "encoding.npz"
_TABLES = ("scores", "penalty_sweep", "voxel_sweep")


@dataclass(frozen=True, eq=False)
class Report:
    """`scores` has a row for each person and feature set, the model's own first, and rows for the mean person.

    For each person and each of `pairs` (n_pairs, 2), `cosines` is as in `HeldOut`, and `told_apart` is 1, 0, or a half
    for a tie. `categories` has an entry for each word, empty if none was given. `maps` score each voxel, and `marks`
    (n_voxels, 3) are the voxels' places if the maps were spread from scattered ones.
    """

    words: tuple[str, ...]
    categories: tuple[str, ...]
    scores: pd.DataFrame
    penalty_sweep: pd.DataFrame
    voxel_sweep: pd.DataFrame
    pairs: np.ndarray
    cosines: np.ndarray
    told_apart: np.ndarray
    maps: dict[str, Volume]
    marks: np.ndarray | None

    @classmethod
    def read(cls, folder: Folder) -> "Report":
        """The evaluation that `fit-brain` stored in a model's `folder`."""
        if SCORES_FILE not in folder:
            raise NeurosemError(f'The brain model "{folder.path.name}" was not fitted on scans. Choose one that was.')
        stored, arrays = folder.json(SCORES_FILE), read_arrays(folder, _ARRAYS_FILE)
        scores, by_penalty, by_voxels = (pd.DataFrame(stored[name]) for name in _TABLES)
        numbers = dict.fromkeys(scores.columns.difference(["person", "features", "selection"]), "float")
        return cls(
            tuple(stored["words"]),
            tuple(stored["categories"]),
            scores.astype(numbers | {"voxels": "Int64"}),
            by_penalty,
            by_voxels,
            arrays["pairs"].astype(int),
            arrays["cosines"].astype(float),
            arrays["told_apart"].astype(float),
            {
                name: Volume(arrays["maps"][at].astype(np.float32), arrays["affine"])
                for at, name in enumerate(stored["maps"])
            },
            arrays.get("marks"),
        )

    def save(self, folder: Path) -> None:
        tables = {name: getattr(self, name).to_dict("list") for name in _TABLES}
        write_json(
            folder / SCORES_FILE, {"words": self.words, "categories": self.categories, "maps": list(self.maps)} | tables
        )
        volumes = list(self.maps.values())
        write_arrays(
            folder / _ARRAYS_FILE,
            pairs=self.pairs.astype(np.int16),
            cosines=self.cosines.astype(np.float16),
            told_apart=self.told_apart.astype(np.float16),
            maps=np.array([volume.data for volume in volumes], np.float16),
            marks=self.marks,
            affine=volumes[0].affine if volumes else None,
        )

    @property
    def features(self) -> list[str]:
        """The feature sets that were tested. The first is the model's."""
        return list(self.scores["features"].unique())

    @property
    def people(self) -> list[str]:
        return [person for person in self.scores["person"].unique() if person != MEAN]

    @property
    def counted(self) -> list[str]:
        """The people in the mean: those whose voxels were not chosen on all words, if there are any."""
        flattered = set(self.scores["person"][self.scores["selection"] == "on all words"])
        return [person for person in self.people if person not in flattered] or self.people

    def pair_scores(self, person: str | None = None) -> pd.DataFrame:
        """first, second, their categories, told_apart and margin: one person's, or the mean of the `counted`."""
        rows = [self.people.index(name) for name in ([person] if person else self.counted)]
        words, categories = np.array(self.words)[self.pairs], np.array(self.categories)[self.pairs]
        columns = {"first": words[:, 0], "second": words[:, 1]}
        columns |= {"first_category": categories[:, 0], "second_category": categories[:, 1]}
        return pd.DataFrame(
            columns
            | {"told_apart": self.told_apart[rows].mean(axis=0), "margin": margins(self.cosines[rows]).mean(axis=0)}
        )

    def category_scores(self, person: str | None = None) -> pd.DataFrame:
        """kind, pairs, accuracy: within and between categories. Empty if the words have none."""
        pairs = self.pair_scores(person).query("first_category != '' and second_category != ''")
        kind = np.where(pairs["first_category"] == pairs["second_category"], "within", "between")
        return pairs.assign(kind=kind).groupby("kind", as_index=False)["told_apart"].agg(pairs="size", accuracy="mean")

    def headline(self) -> pd.Series:
        """The row of `scores` for the model's own features: the mean's, or that of the only person."""
        own = self.scores[self.scores["features"] == self.features[0]].set_index("person")
        return own.loc[MEAN if MEAN in own.index else self.counted[0]]

    def yardsticks(self) -> pd.DataFrame:
        """People by what the model's accuracy can be set beside: any ceiling, and the other features' accuracies."""
        table = self.scores.pivot(index="person", columns="features", values="accuracy")[self.features[1:]]
        table = table.rename(columns="with {}".format)
        table.insert(0, CEILING, self.scores.groupby("person")["ceiling"].first())
        return table.dropna(axis=1, how="all")

    def duel(self, first: str, second: str) -> pd.DataFrame:
        """One fold, a row a person: each prediction's cosine with its own scan and with the other, and told_apart."""
        if first == second:
            raise NeurosemError("Choose two different words.")
        if unknown := [word for word in (first, second) if word not in self.words]:
            raise NeurosemError(f"Nobody was scanned for {quoted(unknown[0])}. Choose one of the model's stimuli.")
        a, b = self.words.index(first), self.words.index(second)
        folds = np.flatnonzero((self.pairs == sorted((a, b))).all(axis=1))
        if not len(folds):
            raise NeurosemError(
                f"Only a sample of {len(self.pairs):,} pairs was tested, without this one. Try another."
            )
        cosines = self.cosines[:, folds[0]] if a < b else self.cosines[:, folds[0], ::-1, ::-1]
        names = ("first_own", "first_other", "second_other", "second_own")
        table = pd.DataFrame(cosines.reshape(-1, 4), columns=names).assign(told_apart=self.told_apart[:, folds[0]])
        table.insert(0, "person", self.people)
        return table
