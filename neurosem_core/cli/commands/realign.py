from pathlib import Path

import click

from neurosem_core.alignment.recipe import Recipe
from neurosem_core.cli.options import atlas_option, force_option, seed_option
from neurosem_core.cli.recipe import recipe_options


@click.command("realign")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="The new atlas's folder.")
@recipe_options
@seed_option
@atlas_option
@force_option
def command(out: Path, recipe: Recipe, seed: int, atlas_dir: Path | None, force: bool) -> None:
    """Save an atlas with other anchors or maps. The words are scored afresh, and nothing is trained again."""
    from neurosem_core.alignment.alignment import align
    from neurosem_core.atlas import Atlas
    from neurosem_core.studies.anchor_recipes import candidates_of, save_atlas, unusable_words

    atlas = Atlas.open(atlas_dir)
    changed = atlas.with_alignment(align(atlas.space, candidates_of(atlas).topic_spaces, recipe, atlas.vocabulary))
    save_atlas(changed, out, force)
    for note in (*unusable_words(atlas, recipe), *changed.alignment.cautions(atlas.labels)):
        click.echo(f"Note: {note}", err=True)
    click.echo(f"Saved {out}. {recipe}.")
    click.echo(f"Mean cosine on held-out words: {changed.alignment.cosine:.3f}, from {atlas.alignment.cosine:.3f}.")
