"""`neurosem fit-brain`."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from neurosem_core.cli.options import atlas_option, force_option, json_option, seed_option
from neurosem_core.cli.output import print_table, progress_bars
from neurosem_core.errors import NeurosemError

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas
    from neurosem_core.brain.store import Table
    from neurosem_core.progress import Progress

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("scans", nargs=-1, type=_FILE)
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The model's folder.")
@click.option(
    "--words",
    multiple=True,
    type=_FILE,
    help='The word of each image: a list, or a table with "word" and "category". Once for all files, or once for each.',
)
@click.option("--mask", type=_FILE, help="A NIfTI mask for NIfTI scans.")
@click.option(
    "--features",
    metavar="KIND",
    help="vectors, verbs, both, or a CSV as [NAME=]FILE. Default: both; vectors for --atlas without --corpus.",
)
@click.option("--compare", multiple=True, metavar="KIND", help="Other features to score beside them. Repeatable.")
@click.option(
    "--corpus",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Count the verbs in this file or folder, in place of the embedded counts. Repeatable.",
)
@click.option("--penalty", type=click.FloatRange(0), help="0 is least squares. Default: tuned in each fold.")
@click.option("--voxels", type=click.IntRange(0), help="Stable voxels a fold; 0 for all. Default: 500 if words repeat.")
@click.option("--permutations", type=click.IntRange(0, 100_000), default=200, show_default=True)
@click.option(
    "--preselected", multiple=True, type=_FILE, help="Scans whose voxels were chosen on all words: scored apart."
)
@click.option("--standardise", is_flag=True, help="Give each image mean 0 and deviation 1 first.")
@click.option("--skip-unknown", is_flag=True, help="Leave out the stimuli that have no features.")
@click.option("--no-coordinates", is_flag=True, help="For scans outside MNI space: scores, but no maps.")
@click.option("--no-scans", is_flag=True, help="Keep no measured image in the model.")
@click.option("--about", default="", metavar="TEXT", help="A sentence on the study, for the dashboard to show.")
@atlas_option
@seed_option
@force_option
@json_option
def command(
    scans: tuple[Path, ...],
    out: Path,
    words: tuple[Path, ...],
    mask: Path | None,
    features: str | None,
    compare: tuple[str, ...],
    corpus: tuple[Path, ...],
    penalty: float | None,
    voxels: int | None,
    permutations: int,
    preselected: tuple[Path, ...],
    standardise: bool,
    skip_unknown: bool,
    no_coordinates: bool,
    no_scans: bool,
    about: str,
    atlas_dir: Path | None,
    seed: int,
    force: bool,
    as_json: bool,
) -> None:
    """Fit a brain model on scans of words, and print its leave-two-out scores.

    SCANS are a file for each person: Mitchell's or Pereira's .mat, 4-D NIfTI in MNI space, .npz with `images`, `words`
    and optionally `mni`, .npy or .csv. With none, the files that `neurosem fetch mitchell` brought.
    """
    from neurosem_core.atlas import Atlas
    from neurosem_core.brain.encoding.assess import Settings, shared_words
    from neurosem_core.brain.encoding.features import choose_features
    from neurosem_core.brain.encoding.fetch import fetched_mitchell
    from neurosem_core.brain.encoding.fit import fit_brain
    from neurosem_core.brain.encoding.readers import load_studies
    from neurosem_core.brain.store import FORMAT

    FORMAT.check_target(out, force)
    if penalty is not None and not math.isfinite(penalty):
        raise NeurosemError(f"The penalty is {penalty}. Give a number from 0 up.")
    if not (paths := [*scans, *preselected] or fetched_mitchell()):
        raise NeurosemError("There are no scans to fit. Name their files, or run `neurosem fetch mitchell` first.")
    atlas = Atlas.open(atlas_dir)
    studies = [
        replace(study.standardised() if standardise else study, preselected=path in preselected)
        for study, path in zip(load_studies(paths, words, mask, not no_coordinates), paths, strict=True)
    ]
    kinds = dict.fromkeys([features or ("vectors" if atlas_dir and not corpus else "both"), *compare])
    with progress_bars() as progress:
        stimuli = studies[0].words
        verbs = _count(corpus, atlas, stimuli, progress) if corpus else None
        feature_sets = [choose_features(kind, atlas, stimuli, verbs) for kind in kinds]
        studies, notes = shared_words(studies, feature_sets if skip_unknown else ())
        for note in [*(note for study in studies for note in study.notes), *notes]:
            click.echo(note, err=True)
        settings = Settings(penalty, voxels, permutations, seed)
        report = fit_brain(studies, feature_sets, out, settings, about, not no_scans, force, progress)
    scores = report.scores
    print_table(scores if as_json else scores.dropna(axis=1, how="all").astype(object).fillna(math.nan), as_json)
    click.echo(f"Saved the model in {out}.", err=True)


def _count(paths: tuple[Path, ...], atlas: Atlas, stimuli: tuple[str, ...], progress: Progress) -> Table:
    from neurosem_core.brain.encoding.verbs import verb_table
    from neurosem_core.corpus.temporary import open_corpus
    from neurosem_core.corpus.tokens import normalise

    with open_corpus(*paths, keep=[normalise(word) for word in stimuli], progress=progress) as corpus:
        return verb_table(corpus, atlas, stimuli, progress)
