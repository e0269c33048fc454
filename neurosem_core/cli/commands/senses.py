from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from neurosem_core.cli.options import atlas_option, json_option
from neurosem_core.cli.output import print_table

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas
    from neurosem_core.senses.results import Sense


@click.command("senses")
@click.argument("word")
@click.option("-n", "--number", type=click.IntRange(1), help="How many senses, at most.  [default: the word's own]")
@click.option("--in", "sentence", metavar="SENTENCE", help="Also give each sense's probability in this sentence.")
@click.option("--concordance", is_flag=True, help="List the word's uses instead, in an atlas that keeps sentences.")
@atlas_option
@json_option
def command(
    word: str, number: int | None, sentence: str | None, concordance: bool, atlas_dir: Path | None, as_json: bool
) -> None:
    """List the senses of WORD, with their evidence."""
    from neurosem_core.atlas import Atlas

    if concordance and sentence is not None:
        raise click.UsageError("Give --in or --concordance, not both.")
    atlas = Atlas.open(atlas_dir)
    if concordance:
        print_table(atlas.concordance(word, number), as_json)
        return
    records = [_record(atlas, sense) for sense in atlas.senses(word, number)]
    remarks = _remarks(atlas, word)
    if sentence is not None:
        reading = atlas.read(word, sentence, number)
        for record, probability in zip(records, reading.probabilities.tolist(), strict=True):
            record["probability"] = round(probability, 6)
        if not reading.informed:
            remarks.append("The sentence has no useful context, so the probabilities are the senses' shares.")
        elif reading.cues:
            remarks.append(f"Decided by: {', '.join(cue.word for cue in reading.cues)}.")
    if as_json:
        click.echo(json.dumps(records, ensure_ascii=False))
    else:
        click.echo("\n\n".join([*(_card(place, record) for place, record in enumerate(records, 1)), *remarks]))


def _record(atlas: Atlas, sense: Sense) -> dict[str, Any]:
    return {
        "label": sense.label,
        "share": round(sense.share, 6),
        "uses": sense.uses,
        "stability": None if sense.stability is None else round(sense.stability, 3),
        "neighbours": sense.neighbours,
        "collocates": sense.collocates,
        "topics": [atlas.labels[topic] for topic, _ in sense.topics[:3]],
        "titles": sense.titles,
    }


def _card(place: int, record: dict[str, Any]) -> str:
    figures = [f"{record['share']:.0%} of uses"]
    figures += [f"{name} {record[name]:.2f}" for name in ("stability", "probability") if record.get(name) is not None]
    lists = {"neighbours": ", ", "collocates": ", ", "topics": "; ", "titles": "; "}
    lines = [f"   {name:<11}{comma.join(record[name])}" for name, comma in lists.items() if record[name]]
    return "\n".join([f"{place}. {record['label']}  ({', '.join(figures)})", *lines])


def _remarks(atlas: Atlas, word: str) -> list[str]:
    tree = atlas.sense_tree(word)
    if not tree.induced:
        return [tree.reason]
    found = "One sense was" if tree.default == 1 else f"{tree.default} senses were"
    finer = f" -n goes up to {tree.finest}." if tree.finest > tree.default else ""
    return [f"{found} found in {tree.sampled:,} uses. One with under {tree.rarest:.1%} of them would be missed.{finer}"]
