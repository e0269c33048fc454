"""`neurosem serve`"""

import os
from pathlib import Path

import click

from neurosem_core.cli.options import atlas_option
from neurosem_core.errors import NeurosemError
from neurosem_core.paths import APP_DIR


@click.command()
@atlas_option
@click.option("--port", type=click.IntRange(1, 65535), help="The default is the first free one from 8501.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other machines connect.")
@click.option("--classroom", is_flag=True, help="Read-only, in larger type, with slurs and obscenities masked.")
@click.option(
    "--trust-visitors",
    is_flag=True,
    help="Let visitors from other machines name files on this one, upload and build.",
)
def command(atlas_dir: Path | None, port: int | None, host: str, classroom: bool, trust_visitors: bool) -> None:
    """Open the dashboard."""
    if classroom and trust_visitors:
        raise NeurosemError("A classroom is read-only. Leave out --classroom or --trust-visitors.")
    if atlas_dir is not None:
        from neurosem_core import Atlas

        Atlas.open(atlas_dir)  # A wrong folder is reported here, and not to each visitor.
        os.environ["NEUROSEM_ATLAS"] = str(atlas_dir.resolve())
    if classroom:
        os.environ["NEUROSEM_CLASSROOM"] = "1"
    if trust_visitors:
        os.environ["NEUROSEM_TRUST_VISITORS"] = "1"

    from streamlit.web.cli import main_run

    options = [f"--server.address={host}"]
    if port is not None:
        options.append(f"--server.port={port}")
    if classroom:
        options.append("--theme.baseFontSize=18")
    main_run.main([str(APP_DIR / "app.py"), *options], standalone_mode=False)
