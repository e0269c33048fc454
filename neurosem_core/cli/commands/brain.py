"""`neurosem brain`."""

import json
from pathlib import Path

import click

from neurosem_core.cli.options import atlas_option, json_option
from neurosem_core.cli.output import print_table
from neurosem_core.errors import NeurosemError


@click.command()
@click.argument("word")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the map to this .nii or .nii.gz.")
@click.option("--model", default="literature", show_default=True, help="An embedded brain model's name, or a folder.")
@click.option("--force", is_flag=True, help="Replace the file at --out.")
@atlas_option
@json_option
def command(word: str, out: Path | None, model: str, force: bool, atlas_dir: Path | None, as_json: bool) -> None:
    """Predict the brain map of a word or a phrase, and list its peaks."""
    from neurosem_core import Atlas, BrainModel
    from neurosem_core.brain.composition import map_of_text

    if out and not out.name.endswith((".nii", ".nii.gz")):
        raise NeurosemError(f"{out} is no NIfTI file's name. End it in .nii.gz or .nii.")
    if out and out.exists() and not force:
        raise NeurosemError(f"{out} exists. Name another file, or pass --force to replace it.")
    brain = BrainModel.open(model, Atlas.open(atlas_dir))
    found = map_of_text(brain, word)
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        found.image().to_filename(out)
    notes = [found.note, *([found.trust.reason] if found.trust else [])]
    if as_json:
        trust = vars(found.trust) if found.trust else None
        peaks = json.loads(found.peaks().to_json(orient="records", double_precision=6))
        facts = {"word": found.label, "model": brain.name, "status": found.status, "units": found.units}
        click.echo(json.dumps(facts | {"trust": trust, "notes": notes, "peaks": peaks}, ensure_ascii=False))
    else:
        click.echo(f"{found.label}: {found.status}" + (f"; {found.trust.level} trust" if found.trust else ""))
        click.echo("\n".join([*notes, f"Values: {found.units}.", ""]))
        print_table(found.peaks(), as_json)
