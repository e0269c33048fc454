from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from neurosem_core.cli.options import force_option, seed_option
from neurosem_core.cli.output import progress_bars
from neurosem_core.cli.reading import read_options


@click.command("fit-lessons")
@click.argument("corpus", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The sample's folder.")
@seed_option
@read_options
@force_option
def command(corpus: tuple[Path, ...], out: Path, seed: int, options: Any, force: bool) -> None:
    """Make the counts that the lessons work on."""
    from neurosem_core.corpus.temporary import open_corpus
    from neurosem_core.lessons.sample import SAMPLE, fit_sample

    SAMPLE.check_target(out, force)
    with progress_bars() as progress, open_corpus(*corpus, options=options, progress=progress) as text:
        fit_sample(text, out, seed, force, progress)
    click.echo(f"Wrote {out}: {sum(path.stat().st_size for path in out.iterdir()) / 1e6:.1f} MB.")
