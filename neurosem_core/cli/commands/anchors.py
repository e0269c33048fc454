from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from neurosem_core.alignment.recipe import SCORES, read_words
from neurosem_core.cli.options import atlas_option, json_option
from neurosem_core.cli.output import print_table, progress_bars
from neurosem_core.cli.recipe import list_option
from neurosem_core.errors import NeurosemError

if TYPE_CHECKING:
    from pandas import DataFrame

    from neurosem_core.atlas import Atlas

_ROWS = 20


@click.command("anchors")
@click.argument("word", required=False)
@click.option("--score", type=click.Choice(SCORES), help=f"The score to rank by.  [default: {SCORES[0]}]")
@click.option(
    "--topic",
    "topics",
    multiple=True,
    metavar="TOPIC",
    help="A number or label. List only its words; with WORD, look there (may be repeated).",
)
@click.option("-k", "--count", "k", type=click.IntRange(1), help=f"How many rows.  [default: {_ROWS}; all with --json]")
@click.option("--worst", is_flag=True, help="Start at the bad end of the ranking.")
@click.option(
    "--compare",
    type=click.Choice(["strategies", "maps", "recipes"]),
    help="Judge on held-out words: curves for each strategy, each kind of map, or a table of both that includes SCWS.",
)
@click.option("--thorough", is_flag=True, help="Compare strategies or maps on every topic, not on six.")
@list_option
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="The data sets, for --compare recipes.")
@click.option("--development", is_flag=True, help="Compare on the half of the words and pairs that chose the default.")
@atlas_option
@json_option
def command(
    word: str | None,
    score: str | None,
    topics: tuple[str, ...],
    k: int | None,
    worst: bool,
    compare: str | None,
    thorough: bool,
    anchor_list: Path | None,
    data: Path | None,
    development: bool,
    atlas_dir: Path | None,
    as_json: bool,
) -> None:
    """Rank the anchor candidates, best (lowest) score first.

    With WORD, list the words whose similarity to it moved most in its topics.
    """
    from neurosem_core.atlas import Atlas
    from neurosem_core.cli.topics import named_topic

    _refuse_if(
        bool(compare and (word or score or topics or k or worst)),
        "--compare judges all words. Leave out WORD, --score, --topic, -k and --worst.",
    )
    _refuse_if(not compare and (thorough or development), "--thorough and --development go with --compare.")
    _refuse_if(bool(anchor_list) and compare != "strategies", "--anchor-list goes with --compare strategies.")
    _refuse_if(bool(data) != (compare == "recipes"), "--compare recipes and --data go together: it scores SCWS.")
    _refuse_if(word is not None and bool(score or worst), "--score and --worst are for the ranking. Leave out WORD.")
    _refuse_if(word is None and len(topics) > 1, "The ranking takes one --topic.")

    atlas = Atlas.open(atlas_dir)
    chosen = [named_topic(atlas, topic) for topic in topics]
    if compare:
        table = _comparison(atlas, compare, thorough, development, anchor_list, data)
        if compare == "strategies" and not as_json:
            click.echo("Held-out cosine by the number of anchors a topic. --json has every measure and draw.", err=True)
            table = table.pivot_table("cosine", "strategy", "anchors", sort=False).reset_index()
    elif word is not None:
        from neurosem_core.studies.anchor_profile import anchor_profile

        profile = anchor_profile(atlas, word, chosen)
        click.echo(profile.standing(), err=True)
        table = profile.moved(k or _ROWS // 4)
    else:
        from neurosem_core.studies.anchor_ranking import ANCHOR, rank_anchors

        table = rank_anchors(atlas, score or SCORES[0], *chosen)
        table.insert(3, "used", table["role"] == ANCHOR)
        table = (table[::-1] if worst else table)[: k or (None if as_json else _ROWS)]
    print_table(table, as_json)


def _comparison(
    atlas: Atlas, what: str, thorough: bool, development: bool, anchor_list: Path | None, data: Path | None
) -> DataFrame:
    from dataclasses import replace

    import pandas as pd

    from neurosem_core.studies import anchor_comparison as study

    sample = replace(study.FULL if thorough or data else study.QUICK, development=development)
    stored = study.stored_curves(atlas) if what == "strategies" and not development else None
    if stored is not None:
        sample = study.FULL
    words = read_words(anchor_list.read_bytes()) if anchor_list else None
    with progress_bars() as progress:
        if data:
            from neurosem_core.evaluation.recipes import compare_recipes

            table = compare_recipes(atlas, data, sample, progress)
        elif what == "maps":
            table = study.compare_maps(atlas, atlas.alignment.recipe, sample, progress)
        else:
            own = [] if words is None else [study.own_curve(atlas, words, sample, progress)]
            curves = study.strategy_curves(atlas, sample, progress) if stored is None else stored
            table = pd.concat([curves, *own], ignore_index=True)
    click.echo(f"Judged on {sample.describe(atlas)}.", err=True)
    if what == "strategies":
        click.echo(study.verdict(table, study.telling_count(table, atlas.space.n_dims)), err=True)
    return table


def _refuse_if(mistaken: bool, message: str) -> None:
    if mistaken:
        raise NeurosemError(message)
