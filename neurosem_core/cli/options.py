"""Options that several commands share."""

from pathlib import Path

import click

atlas_option = click.option(
    "--atlas",
    "atlas_dir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="An atlas folder. The default is the embedded atlas.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
force_option = click.option("--force", is_flag=True, help="Replace what neurosem wrote at --out before.")
seed_option = click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
