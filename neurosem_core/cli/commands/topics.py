from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from neurosem_core.cli.options import atlas_option, json_option
from neurosem_core.cli.output import print_table
from neurosem_core.errors import NeurosemError, quoted

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas


@click.command("topics")
@click.argument("topic", required=False)
@click.argument("other", required=False)
@click.option("--shifts", is_flag=True, help="For one TOPIC: the words that depart most from their global meaning.")
@click.option(
    "--relevance", type=click.FloatRange(0, 1), help="0 favours peculiar top words, 1 common ones.  [default: 0.6]"
)
@click.option("--one-meaning", is_flag=True, help="List only neighbours that have one sense.")
@click.option("-k", "--count", "k", type=click.IntRange(1), default=12, show_default=True, help="How many words.")
@atlas_option
@json_option
def command(
    topic: str | None,
    other: str | None,
    shifts: bool,
    relevance: float | None,
    one_meaning: bool,
    k: int,
    atlas_dir: Path | None,
    as_json: bool,
) -> None:
    """List the topics, one TOPIC's top words, or the words that differ most between TOPIC and OTHER.

    A topic is given by its number, its label, or a word that it is about.
    """
    from neurosem_core.atlas import Atlas
    from neurosem_core.studies.topic_profiles import RELEVANCE, top_words
    from neurosem_core.studies.topic_shifts import departures, differences

    if topic is None and (shifts or one_meaning or relevance is not None):
        raise NeurosemError("Name a topic. `neurosem topics` lists them.")
    if one_meaning and not (shifts or other):
        raise NeurosemError("--one-meaning filters neighbours. Add --shifts, or a second topic.")
    if relevance is not None and (shifts or other):
        raise NeurosemError("--relevance ranks one topic's top words. Leave out --shifts and the second topic.")
    atlas = Atlas.open(atlas_dir)
    if topic is None:
        table = atlas.topics().assign(
            articles=[list(info.titles[: None if as_json else 1]) for info in atlas.topic_info]
        )
    elif other is not None:
        table = differences(atlas, _find(atlas, topic), _find(atlas, other), k, one_meaning)
    elif shifts:
        table = departures(atlas, _find(atlas, topic), k, one_meaning)
    else:
        table = top_words(atlas, _find(atlas, topic), RELEVANCE if relevance is None else relevance, k)
    print_table(
        table if as_json else table.map(lambda cell: ", ".join(cell) if isinstance(cell, list) else cell), as_json
    )


def _find(atlas: Atlas, text: str) -> int:
    from neurosem_core.cli.topics import named_topic
    from neurosem_core.studies.topic_profiles import topic_about

    if text in atlas.labels or text.isdecimal() or text not in atlas or atlas.topic_model is None:
        return named_topic(atlas, text)
    topic = topic_about(atlas, text)
    click.echo(f"For {quoted(text)}: topic {topic}, {atlas.labels[topic]}.", err=True)
    return topic
