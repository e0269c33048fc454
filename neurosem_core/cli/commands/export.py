"""`neurosem export`"""

from pathlib import Path

import click

from neurosem_core.cli.options import atlas_option, force_option
from neurosem_core.cli.output import progress_bars
from neurosem_core.exchange.parts import PARTS


@click.command("export")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="A new or empty folder.")
@atlas_option
@click.option("--only", multiple=True, type=click.Choice(list(PARTS)), help="Write only this part. May be repeated.")
@click.option(
    "--word", "words", multiple=True, help="Write this word's HTML report in place of the parts. May be repeated."
)
@click.option("--binary", is_flag=True, help="word2vec's binary format, at half the size of its text.")
@click.option("--raw", is_flag=True, help="Topic vectors as they were before alignment.")
@force_option
def command(
    out: Path,
    atlas_dir: Path | None,
    only: tuple[str, ...],
    words: tuple[str, ...],
    binary: bool,
    raw: bool,
    force: bool,
) -> None:
    """Write an atlas's vectors and tables, or reports on words.

    Global, topic and sense vectors in word2vec format, the Embedding Projector's TSV files, and CSV tables.
    """
    from neurosem_core.atlas import Atlas
    from neurosem_core.exchange.exporting import export_atlas

    parts = only if only or words else tuple(PARTS)
    atlas = Atlas.open(atlas_dir)
    with progress_bars() as progress:
        names = export_atlas(
            atlas, out, parts, words=words, binary=binary, aligned=not raw, replace=force, progress=progress
        )
    for name in names:
        click.echo(out / name)
