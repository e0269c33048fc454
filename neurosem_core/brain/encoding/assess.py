"""The whole evaluation of an encoder on several people."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neurosem_core.brain.encoding import statistics
from neurosem_core.brain.encoding.features import FeatureSet, listing
from neurosem_core.brain.encoding.folds import PENALTIES, Folds, HeldOut, leave_two_out
from neurosem_core.brain.encoding.held_out import voxel_scores
from neurosem_core.brain.encoding.placing import place
from neurosem_core.brain.encoding.report import MEAN, Report
from neurosem_core.brain.encoding.study import Study
from neurosem_core.brain.encoding.sweeps import SWEPT_PENALTIES, sweep_penalty, sweep_voxels
from neurosem_core.brain.volume import Volume
from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent

STABLE_VOXELS = 500


@dataclass(frozen=True)
class Settings:
    """`penalty` None is tuned in each fold. `voxels` None is the 500 most stable if words repeat; 0 is all."""

    penalty: float | None = None
    voxels: int | None = None
    permutations: int = 200
    seed: int = 0

    def penalties(self, features: np.ndarray) -> list[float]:
        return scaled(PENALTIES, features) if self.penalty is None else [self.penalty]

    def n_voxels(self, study: Study) -> int | None:
        """How many stable voxels to select; None for all."""
        count = STABLE_VOXELS * (study.n_repetitions > 1) if self.voxels is None else self.voxels
        return count if 0 < count < study.n_voxels else None


def scaled(penalties: Sequence[float], features: np.ndarray) -> list[float]:
    """Penalties for features of unit variance, moved by a power of ten to suit these features."""
    power = round(np.log10(features.var(axis=0).sum() or 1))
    return [float(f"{penalty}e{power}") for penalty in penalties]


def shared_words(studies: Sequence[Study], known: Sequence[FeatureSet] = ()) -> tuple[list[Study], list[str]]:
    """The studies cut to the words that all people saw and all of `known` have, in one order; and notes on the rest."""
    shown = list(dict.fromkeys(word for study in studies for word in study.words))
    common = set(shown).intersection(*(study.words for study in studies))
    if not common:
        raise NeurosemError("These files have no stimulus in common. Fit a model for each study.")
    left_out = {
        "that not everyone saw": [word for word in shown if word not in common],
        "that have no features": [word for word in shown if not all(word in features for features in known)],
    }
    kept = [word for word in shown if not any(word in words for words in left_out.values())]
    if not kept:
        raise NeurosemError(f"None of the stimuli ({listing(shown)}) has features. Check their spelling.")
    notes = [f"Left out the stimuli {why}: {listing(words)}." for why, words in left_out.items() if words]
    return [study if list(study.words) == kept else study.of_words(kept) for study in studies], notes


def assess(
    studies: Sequence[Study], feature_sets: Sequence[FeatureSet], settings: Settings, progress: Progress = silent
) -> Report:
    """Test each feature set on each person, whose words are as `shared_words` leaves them. The first is the model's."""
    words = studies[0].words
    matrices = {features.name: features.matrix(words) for features in feature_sets}
    main = matrices[feature_sets[0].name]
    rows: list[dict[str, object]] = []
    by_penalty, by_voxels = [], []
    outcomes: list[HeldOut] = []
    tests: dict[str, list[tuple[statistics.PermutationTest, ...]]] = {name: [] for name in matrices}

    def advance(stage: str, fraction: float) -> None:
        progress(stage, (len(rows) + fraction) / (len(studies) * len(matrices)))

    for study in studies:
        folds = Folds.of(study, settings.n_voxels(study), settings.seed)
        person = {
            "person": study.name,
            "voxels": settings.n_voxels(study) or study.n_voxels,
            "selection": "on all words" if study.preselected else "none" if folds.voxels is None else "in each fold",
            "ceiling": statistics.noise_ceiling(folds) if study.n_repetitions > 1 else np.nan,
        }
        for name, matrix in matrices.items():
            pair = (
                statistics.permutation_test(
                    folds, matrix, settings.penalties(matrix), settings.permutations, settings.seed, advance
                ),
                statistics.representational_similarity(study, matrix, settings.permutations, settings.seed),
            )
            rows.append(_row(name, *pair) | person)
            tests[name] += [] if study.preselected else [pair]
            swept = sweep_penalty(folds, matrix, scaled(SWEPT_PENALTIES, matrix))
            by_penalty.append(swept.assign(person=study.name, features=name))
        by_voxels.append(
            sweep_voxels(study, main, settings.penalties(main), seed=settings.seed).assign(person=study.name)
        )
        outcomes.append(leave_two_out(folds, main, settings.penalties(main)))
    rows += [
        _row(name, *map(_mean, zip(*pairs, strict=True))) | {"person": MEAN}
        for name, pairs in tests.items()
        if len(pairs) > 1
    ]
    categories = {word: category for study in studies for word, category in study.categories.items()}
    columns = [
        "person",
        "features",
        "accuracy",
        "p",
        "chance",
        "chance_95",
        "ceiling",
        "rsa",
        "rsa_p",
        "voxels",
        "selection",
    ]
    maps, marks = _voxel_maps(outcomes, main)
    return Report(
        words=words,
        categories=tuple(categories.get(word, "") for word in words),
        scores=pd.DataFrame(rows)[columns].astype({"voxels": "Int64"}),
        penalty_sweep=_with_mean(pd.concat(by_penalty), [study.name for study in studies if not study.preselected]),
        voxel_sweep=pd.concat(by_voxels, ignore_index=True),
        pairs=outcomes[0].folds.pairs,
        cosines=np.stack([outcome.cosines for outcome in outcomes]),
        told_apart=np.stack([(np.sign(outcome.margins) + 1) / 2 for outcome in outcomes]),
        maps=maps,
        marks=marks,
    )


def _row(name: str, test: statistics.PermutationTest, rsa: statistics.PermutationTest) -> dict[str, object]:
    row: dict[str, object] = {"features": name, "accuracy": test.observed, "rsa": rsa.observed}
    if not len(test.shuffled):
        return row | dict.fromkeys(("p", "chance", "chance_95", "rsa_p"), np.nan)
    return row | {
        "p": test.p,
        "chance": test.shuffled.mean(),
        "chance_95": np.quantile(test.shuffled, 0.95),
        "rsa_p": rsa.p,
    }


def _mean(tests: Sequence[statistics.PermutationTest]) -> statistics.PermutationTest:
    """People are not independent, as they saw the same words: each shuffle is applied to all of them."""
    shuffled = np.mean([test.shuffled for test in tests], axis=0)
    return statistics.PermutationTest(float(np.mean([test.observed for test in tests])), shuffled)


def _with_mean(sweep: pd.DataFrame, people: Sequence[str]) -> pd.DataFrame:
    counted = sweep[sweep["person"].isin(people)].drop(columns="person")
    means = counted.groupby(["features", "penalty"], as_index=False, sort=False).mean().assign(person=MEAN)
    return pd.concat([sweep, means] if len(people) > 1 else [sweep], ignore_index=True)


def _voxel_maps(outcomes: Sequence[HeldOut], features: np.ndarray) -> tuple[dict[str, Volume], np.ndarray | None]:
    """Over all voxels that have coordinates, selected or not."""
    located = [outcome for outcome in outcomes if outcome.folds.study.mni is not None]
    studies = [outcome.folds.study for outcome in located]
    if not located:
        return {}, None
    values = {"held-out r": [voxel_scores(outcome, features) for outcome in located]}
    if all(study.n_repetitions > 1 for study in studies):
        values["noise ceiling"] = [statistics.voxel_ceilings(study) for study in studies]
    voxels, joined = place(studies, [np.stack(rows) for rows in zip(*values.values(), strict=True)])
    return dict(zip(values, map(voxels.volume, joined), strict=True)), voxels.mm if voxels.spread_mm else None
