"""Fit an encoder on all of a study's words, and store it as a brain model with its evaluation."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from neurosem_core.brain.encoding.assess import Settings, assess
from neurosem_core.brain.encoding.features import FeatureSet
from neurosem_core.brain.encoding.held_out import held_out_images
from neurosem_core.brain.encoding.placing import place
from neurosem_core.brain.encoding.report import MEAN, Report
from neurosem_core.brain.encoding.ridge import Ridge
from neurosem_core.brain.encoding.study import Study
from neurosem_core.brain.store import FORMAT, Fit, Stimuli, create_model
from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent

UNITS = "z, against the mean scanned word"


def fit_brain(
    studies: Sequence[Study],
    feature_sets: Sequence[FeatureSet],
    out: Path,
    settings: Settings = Settings(),  # noqa: B008
    about: str = "",
    keep_scans: bool = True,
    replace_model: bool = False,
    progress: Progress = silent,
) -> Report:
    """Evaluate every feature set, and store the model of the first at `out`.

    `about` describes the study to the model's users. With `keep_scans` the model holds each word's mean scan and
    held-out prediction, for the dashboard to compare.
    """
    FORMAT.check_target(out, replace_model)
    if any(study.words != studies[0].words for study in studies):
        raise NeurosemError("The studies differ in their words or their order. Pass them through `shared_words`.")
    if len({MEAN, *(study.name for study in studies)}) <= len(studies):
        raise NeurosemError(f'Two files of scans have the same name, or one is called "{MEAN}". Give each once.')
    if len({features.name for features in feature_sets}) < len(feature_sets):
        raise NeurosemError("Two sets of features have the same name. Give each once, or rename a file.")
    report = assess(studies, feature_sets, settings, progress)
    fit = fit_encoder(studies, feature_sets[0], settings)
    stimuli = fit.stimuli if keep_scans else Stimuli(studies[0].words)
    fit = replace(
        fit, about=f"{fit.about} {about}".strip(), stimuli=stimuli, facts={**fit.facts, "keeps_scans": keep_scans}
    )
    with create_model(out, fit, feature_sets[0].atlas, replace_model) as folder:
        report.save(folder)
    return report


def fit_encoder(studies: Sequence[Study], features: FeatureSet, settings: Settings) -> Fit:
    """Eq 4.2 on standardised voxels: those of the studies that have coordinates, or of all if none has."""
    used = [study for study in studies if study.mni is not None] or studies
    selected = any(study.preselected or settings.n_voxels(study) for study in used)
    used = [most_stable(study, settings.n_voxels(study)) for study in used]
    scans = [z_scores(study.images, study.images) for study in used]
    voxels, images = (None, np.hstack(scans)) if used[0].mni is None else place(used, scans)
    words = used[0].words
    matrix = features.matrix(words)
    ridge, penalties = Ridge.of(matrix), settings.penalties(matrix)
    penalty = ridge.best_penalty(images, penalties)
    weights, intercept = ridge.weights(images, penalty)
    # From the mean of the training words. The mean of all would put the left-out scan, reversed, into its prediction.
    held_out = held_out_images(images, matrix, penalties) + images / (len(words) - 1)
    n_dims = features.atlas.space.n_dims if features.pool else 0
    return Fit(
        about=f"Fitted on fMRI scans of {len(words)} words, from {features.name} to {images.shape[1]:,} voxels.",
        units=UNITS,
        voxels=voxels,
        vector_weights=features.vector_scale * weights[:n_dims] if features.pool else None,
        pool=features.pool.words if features.pool else None,
        table=features.table,
        table_weights=None if features.table is None else features.table_scale * weights[n_dims:],
        intercept=intercept,
        stimuli=Stimuli(words, held_out.astype(np.float16), images.astype(np.float16)),
        facts={
            "features": features.name,
            "penalty": penalty,
            "mapped": [study.name for study in used],
            "selected": selected,
            "settings": asdict(settings),
        },
    )


def most_stable(study: Study, n_voxels: int | None, without: str | None = None) -> Study:
    """The study on its `n_voxels` most stable voxels (None: all), judged without one word if it is named."""
    if n_voxels is None:
        return study
    from neurosem_core.brain.encoding.stability import stable_voxels

    chosen = stable_voxels(study.repetitions[[word != without for word in study.words]], n_voxels)
    return replace(
        study, trials=study.trials[:, chosen], mni=None if study.mni is None else study.mni[chosen], grid=None
    )


def z_scores(images: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """`images` in each voxel's standard deviations over the `reference` images, from their mean."""
    deviation = reference.std(axis=0)
    return (images - reference.mean(axis=0)) / np.where(deviation > 0, deviation, 1)
