"""A word's whole page as one HTML file that needs no server and no network."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from neurosem_core import __version__
from neurosem_core.atlas import Atlas
from neurosem_core.brain import BrainModel
from neurosem_core.errors import NeurosemError
from neurosem_core.figures import style
from neurosem_core.figures.before_after import before_after_figure
from neurosem_core.figures.brain import strip_figure
from neurosem_core.figures.matrices import topic_cosines_figure
from neurosem_core.figures.senses import merge_tree_figure
from neurosem_core.senses.results import Sense
from neurosem_core.senses.tree import Granularity
from neurosem_core.studies.pictures import meanings_picture
from neurosem_core.studies.portrait import neighbour_table, portrait
from neurosem_core.studies.sense_evidence import best_examples, one_sense_statement, stability_level

_PICTURE_SIZE = (1200, 440)
_N_NEIGHBOURS = 24


def word_report(atlas: Atlas, word: str, granularity: Granularity = None, names: Sequence[str] = ()) -> str:
    """The Word page's views, drawn by the same functions. Where the atlas cannot give one, the report says why.

    `granularity` is as for `Atlas.senses`, and `names` replace those senses' labels.
    """
    word_id = atlas.vocabulary.id(word)
    word, uses = atlas.vocabulary.words[word_id], atlas.vocabulary.counts[word_id]
    facts = [f"{uses:,} uses"] if uses else []
    if atlas.labels:
        facts.append(f"a vector in {len(atlas.places(word)[0])} of {len(atlas.labels)} topics")
    sections = [
        *_senses(atlas, word, granularity, names),
        _or_why_not("Its topics", lambda: _topics(atlas, word, granularity, names)),
        _section(
            "Its nearest words overall", "From the global vector, which blends all uses.", _neighbours(atlas, word)
        ),
        _or_why_not("In the brain", lambda: _brain(atlas, word)),
    ]
    return Template(Path(__file__).with_name("report.html").read_text("utf-8")).substitute(
        word=escape(word),
        facts=" · ".join(facts),
        sections="\n".join(sections),
        provenance=f"Made by neurosem {__version__} from the atlas {atlas.fingerprint} of {len(atlas):,} words.",
        plotly=get_plotlyjs(),
        font=style.FONT,
        ink=style.INK,
        muted=style.MUTED,
        grid=style.GRID,
        paper=style.PAPER,
    )


def _senses(atlas: Atlas, word: str, granularity: Granularity, names: Sequence[str]) -> Iterator[str]:
    senses, tree = atlas.senses(word, granularity), atlas.sense_tree(word)
    if names:
        senses = [replace(sense, label=name) for sense, name in zip(senses, names, strict=True)]
    uses = best_examples(atlas.concordance(word, granularity), senses) if atlas.has_sentences and tree.induced else None
    cards = "".join(
        _card(atlas, sense, [] if uses is None else uses[uses["sense"] == number].to_dict("records"))
        for number, sense in enumerate(senses)
    )
    several = f"Found by clustering {tree.sampled:,} of its uses."
    reading = several if max(len(senses), tree.default) > 1 else one_sense_statement(tree)
    yield _section("Its senses", reading, f'<div class="senses">{cards}</div>' if tree.induced else "")
    if tree.finest > 1:
        figure = merge_tree_figure(tree, atlas.senses(word, tree.finest), senses)
        yield _section("How its senses merge", "Finer senses that join early are more alike.", _plot(figure))


def _card(atlas: Atlas, sense: Sense, examples: list[dict[Any, Any]]) -> str:
    facts = [f"{sense.share:.0%} of uses", *([] if sense.stability is None else [stability_level(sense.stability)])]
    evidence = {
        "Near": ", ".join(sense.neighbours),
        "Used with": ", ".join(sense.collocates),
        "Topics": "; ".join(f"{atlas.labels[topic]} ({share:.0%})" for topic, share in sense.topics),
        "Documents": "; ".join(sense.titles),
    }
    lines = [f'<span class="muted">{name}</span> {escape(text)}' for name, text in evidence.items() if text]
    lines += [f"<i>{escape(use['left'])}<b>{escape(use['match'])}</b>{escape(use['right'])}</i>" for use in examples]
    body = "".join(f"<p>{line}</p>" for line in [" · ".join(facts), *lines])
    return f'<div class="sense" style="--own: {style.colour(sense.colour)}"><h3>{escape(sense.label)}</h3>{body}</div>'


def _topics(atlas: Atlas, word: str, granularity: Granularity, names: Sequence[str]) -> Iterator[str]:
    found = portrait(atlas, word, granularity, names)
    yield _section(
        "Before and after alignment",
        "Each topic learns its own vector for the word (filled marks). They can be compared with its global vector (★) "
        "and with other words (○) only once they are aligned. Both panels share one PCA and one pair of axes.",
        _plot(before_after_figure(meanings_picture(atlas, found), _PICTURE_SIZE)),
    )
    table = neighbour_table(atlas, found)
    listing = {
        "meaning": [found.meanings[index].name for index in table["meaning"]],
        "topic": table["label"],
        "uses": [f"{count:,}" if count else "–" for count in table["count"]],
        "cosine": table["cosine"].map("{:.2f}".format),
        "nearest words": table["neighbours"].map(", ".join),
    }
    reading = "The cosine compares the topic's aligned vector with the global one."
    yield _section("Its nearest words in each topic", reading, _table(pd.DataFrame(listing)))
    if len(table) > 1:
        reading = "Cosines between its aligned vectors. Pale cells are different meanings, or too few uses."
        yield _section("How alike its topics are", reading, _plot(topic_cosines_figure(found)))


def _neighbours(atlas: Atlas, word: str) -> str:
    table = atlas.neighbours(word, k=_N_NEIGHBOURS)
    pairs = (f'{escape(other)}&nbsp;<span class="muted">{cosine:.2f}</span>' for other, cosine in table.to_numpy())
    return f"<p>{' &ensp; '.join(pairs)}</p>"


def _brain(atlas: Atlas, word: str) -> Iterator[str]:
    model = BrainModel.open("literature", atlas)
    found = model.map(word)
    trust = f"Trust is {found.trust.level}. {found.trust.reason}" if found.trust else ""
    reading = " ".join(["It is nobody's scan.", model.about, found.note, trust])
    yield _section(f"In the brain: {found.status}", reading, _plot(strip_figure(found.volume, found.units, height=220)))


def _or_why_not(title: str, sections: Callable[[], Iterator[str]]) -> str:
    try:
        return "\n".join(sections())
    except NeurosemError as error:
        return _section(title, str(error), "")


def _section(title: str, reading: str, body: str) -> str:
    return f'<section><h2>{escape(title)}</h2><p class="muted">{escape(reading)}</p>{body}</section>'


def _plot(figure: go.Figure) -> str:
    """The section's heading stands in for the figure's title."""
    return figure.update_layout(title_text="").to_html(
        full_html=False, include_plotlyjs=False, config={"displaylogo": False}, validate=False
    )


def _table(table: pd.DataFrame) -> str:
    return table.to_html(index=False, border=0, justify="left")
