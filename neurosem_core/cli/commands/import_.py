"""`neurosem import`"""

from pathlib import Path

import click

from neurosem_core.cli.options import force_option
from neurosem_core.cli.output import progress_bars
from neurosem_core.cli.reading import encoding_option
from neurosem_core.exchange.vectors.options import FORMATS, VectorOptions


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE...")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The atlas to write.")
@click.option("--format", "format_", type=click.Choice(FORMATS), help="[default: binary for .bin, else text]")
@encoding_option
@click.option("--limit", type=click.IntRange(2, 10**12), metavar="N", help="Take the first N words of each file.")
@click.option("--allow-pickle", is_flag=True, help="Load gensim's own files. They run code: use only ones you trust.")
@force_option
def command(
    files: tuple[Path, ...],
    out: Path,
    format_: str | None,
    encoding: str,
    limit: int | None,
    allow_pickle: bool,
    force: bool,
) -> None:
    """Make an atlas from word2vec, GloVe or fastText vectors.

    One file gives a global space. Several give a space each, aligned through anchors.
    """
    from neurosem_core.atlas import Atlas
    from neurosem_core.exchange.importing import import_vectors

    with progress_bars() as progress:
        notes = import_vectors(files, out, VectorOptions(encoding, format_, limit, allow_pickle), force, progress)
    for note in notes:
        click.echo(note, err=True)
    atlas = Atlas.open(out)
    click.echo(f"Wrote {out}: {len(atlas):,} words, {atlas.space.n_dims} dimensions, {len(files)} space(s).")
