"""`neurosem fetch`."""

import click

from neurosem_core.cli.output import progress_bars


@click.command()
@click.argument("dataset", type=click.Choice(["mitchell"]))
@click.option("--url", metavar="URL", help="A mirror of the folder that holds the files.")
def command(dataset: str, url: str | None) -> None:
    """Download public scans, and print their paths.

    "mitchell" is the nine files of Mitchell et al. 2008. They go to your cache folder, or under $NEUROSEM_DATA,
    where the Encoding page finds them. Files that are already there are kept.
    """
    from neurosem_core.brain.encoding.fetch import MITCHELL_URL, fetch_mitchell

    with progress_bars() as progress:
        paths = fetch_mitchell(url or MITCHELL_URL, progress)
    click.echo("\n".join(map(str, paths)))
