"""`neurosem fit-literature`."""

import json
from pathlib import Path

import click

from neurosem_core.cli.options import atlas_option, force_option, json_option, seed_option
from neurosem_core.cli.output import print_table, progress_bars


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The model's folder.")
@atlas_option
@seed_option
@force_option
@json_option
def command(data: Path, out: Path, atlas_dir: Path | None, seed: int, force: bool, as_json: bool) -> None:
    """Fit a brain model on papers' words and activation peaks."""
    from pandas import DataFrame

    from neurosem_core import Atlas
    from neurosem_core.brain.literature.fit import fit_literature

    with progress_bars() as progress:
        facts = fit_literature(data, out, Atlas.open(atlas_dir), seed, force, progress)
    if as_json:
        click.echo(json.dumps(facts))
        return
    click.echo(f"Fitted on {facts['n_papers']:,} papers and {facts['n_terms']:,} terms, and saved to {out}.\n")
    print_table(DataFrame([{"held_out": split, **facts[split]} for split in ("development", "test")]), as_json)
    click.echo("\nTrust, on the folds that calibrated it and on the test papers:")
    print_table(DataFrame([{"held_out": on, **row} for on, rows in facts["trust"].items() for row in rows]), as_json)
