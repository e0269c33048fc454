from pathlib import Path

import click

from neurosem_core.cli.options import atlas_option, json_option
from neurosem_core.cli.output import print_table

_ALL = "all"


@click.command("neighbours")
@click.argument("word")
@click.option("--topic", metavar="TOPIC", help="A topic's number or label, or 'all'.  [default: the global space]")
@click.option("-k", "--count", "k", type=click.IntRange(1), default=10, show_default=True, help="How many.")
@atlas_option
@json_option
def command(word: str, topic: str | None, k: int, atlas_dir: Path | None, as_json: bool) -> None:
    """List the words nearest to WORD."""
    from neurosem_core.atlas import Atlas
    from neurosem_core.cli.topics import named_topic

    atlas = Atlas.open(atlas_dir)
    if topic == _ALL and _ALL not in atlas.labels:
        table = atlas.topic_neighbours(word, k)
        table.insert(1, "label", [atlas.labels[own] for own in table["topic"]])
    else:
        table = atlas.neighbours(word, None if topic is None else named_topic(atlas, topic), k)
    print_table(table, as_json)
