from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from neurosem_core.cli.options import force_option, seed_option
from neurosem_core.cli.output import progress_bars
from neurosem_core.cli.reading import read_options


@click.command("learn")
@click.argument("method")
@click.argument("corpus", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The atlas's folder.")
@click.option("--dim", type=int, default=100, show_default=True, help="Dimensions of a vector.")
@click.option("--words", type=click.IntRange(2), default=30_000, show_default=True, help="Keep the commonest only.")
@seed_option
@read_options
@force_option
def command(
    method: str, corpus: tuple[Path, ...], out: Path, dim: int, words: int, seed: int, options: Any, force: bool
) -> None:
    """Learn one space from text, and save it as an atlas.

    METHOD is LSA, HAL, PPMI-SVD, GloVe, CBOW or skip-gram.
    """
    from neurosem_core.atlas.store import ATLAS
    from neurosem_core.corpus.temporary import open_corpus
    from neurosem_core.lessons.methods import learn_vectors, method_name

    method = method_name(method)
    ATLAS.check_target(out, force)
    with progress_bars() as progress, open_corpus(*corpus, options=options, progress=progress) as text:
        learnt = learn_vectors(text, method, dim, words, seed, progress)
    learnt.save_atlas(out, force)
    click.echo("Learnt {}: {:,} words, {} dimensions.".format(out, *learnt.vectors.shape))
    click.echo(f"Open it with: neurosem serve --atlas {out}", err=True)
