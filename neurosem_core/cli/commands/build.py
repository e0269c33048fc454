from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from neurosem_core.cli.options import force_option, seed_option
from neurosem_core.cli.output import progress_bars
from neurosem_core.cli.reading import read_options
from neurosem_core.cli.recipe import recipe_options


@click.command("build")
@click.argument("corpus", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The atlas's folder.")
@click.option("--topics", "n_topics", type=int, metavar="K", help="How many topics.  [default: 4 to 50, by size]")
@click.option("--dim", "n_dims", type=int, metavar="D", help="Dimensions of a vector.  [default: 32 to 128, by size]")
@click.option("--min-count", type=int, metavar="N", help="Leave out rarer words.  [default: 5 to 20, by size]")
@click.option("--keep", multiple=True, metavar="WORD", help="Keep this word however rare it is. May be repeated.")
@click.option("--phrases", is_flag=True, help="Join common terms of several words, such as new_york.")
@click.option("--topic-megabytes", type=float, metavar="MB", help="Shrink the topic vectors to this size.")
@click.option("--sentences/--no-sentences", default=True, help="Keep the text, for the concordance.  [default: keep]")
@seed_option
@read_options
@recipe_options
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
@force_option
def command(
    corpus: tuple[Path, ...], out: Path, options: Any, scheduler: str | None, force: bool, **chosen: Any
) -> None:
    """Build an atlas from files or folders of text.

    A build that was stopped goes on from its finished stages when you run it again.
    """
    from neurosem_core.build import BuildSettings, build_atlas
    from neurosem_core.build.cluster import cluster_workers

    settings = BuildSettings(**chosen)
    with cluster_workers(scheduler) if scheduler else nullcontext() as workers, progress_bars() as progress:
        atlas = build_atlas(corpus, out, settings, options, replace=force, workers=workers, progress=progress)
    for note in atlas.manifest["notes"]:
        click.echo(f"Note: {note}", err=True)
    click.echo(f"Built {out}: {len(atlas):,} words, {len(atlas.labels)} topics, {atlas.space.n_dims} dimensions.")
    click.echo(f"Open it with: neurosem serve --atlas {out}", err=True)
