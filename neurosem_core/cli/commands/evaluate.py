from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from neurosem_core.cli.options import atlas_option, json_option
from neurosem_core.cli.output import print_table, progress_bars
from neurosem_core.errors import NeurosemError

if TYPE_CHECKING:
    from neurosem_core.evaluation.results import Result


@click.command("evaluate")
@click.argument("task")
@click.option(
    "--data",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The data set's own folder, or a folder of data sets.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where to keep the results. The default is your data folder, where the Benchmarks page finds them.",
)
@atlas_option
@json_option
def command(task: str, data: Path, out: Path | None, atlas_dir: Path | None, as_json: bool) -> None:
    """Score an atlas on a benchmark.

    TASK is all, which names and skips the sets that are missing, or one of these:

    \b
    On text:       scws, coarsewsd, wic, men, simlex, wordsim, analogies,
                   newsgroups, paraphrases
    On the brain:  neural-similarity, taxonomy, modality-classes,
                   modality-strength, categories, abstract-concepts,
                   composition, entailment (slow, so not in all)
    """
    from neurosem_core.atlas import Atlas
    from neurosem_core.evaluation.catalogue import TASKS, find_task
    from neurosem_core.evaluation.results import check_home, evaluate, results_home, results_table, save_result
    from neurosem_core.evaluation.sets.files import MissingData
    from neurosem_core.evaluation.task import Unsuited

    every = task.lower() == "all"
    names = [name for name, own in TASKS.items() if not own.slow] if every else [find_task(task).name]
    atlas, home, results = Atlas.open(atlas_dir), out or results_home(), []
    check_home(home)
    for name in names:
        try:
            with progress_bars() as progress:
                results.append(evaluate(atlas, name, data, progress))
        except (MissingData, Unsuited) as error:
            if not every:
                raise
            click.echo(f"Skipped {name}: {error}", err=True)
            continue
        if not as_json:
            _print_result(results[-1])
        try:
            click.echo(f"Saved to {save_result(results[-1], home)}", err=True)
        except OSError as error:
            click.echo(f"The scores were not saved ({error}). Pass --out to keep them elsewhere.", err=True)
    if not results:
        raise NeurosemError(f"No task could be run on the data in {data}.")
    if as_json:
        print_table(results_table(results), as_json)


def _print_result(result: Result) -> None:
    from neurosem_core.evaluation.catalogue import TASKS
    from neurosem_core.evaluation.report import readable_table

    task = TASKS[result.task]
    click.echo(f"\n{task.title}: {task.question}")
    table = readable_table(result.scores)
    print_table(table.drop(columns="published by"), as_json=False)
    if sources := [source for source in table["published by"].unique() if source]:
        click.echo(f"Published: {sources[0]}" + (". --json gives each figure's source." if len(sources) > 1 else ""))
