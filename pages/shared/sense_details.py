"""What lies behind the sense cards: evidence, the concordance, the merge tree, and the visitor's notes."""

import pandas as pd
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.figures.labels import short_label
from neurosem_core.figures.senses import merge_tree_figure
from neurosem_core.senses.results import Sense
from neurosem_core.studies.sense_evidence import CONCORDANCE_ORDERS, evidence_table, sort_concordance
from pages.shared.atlas import cached
from pages.shared.brain import sense_map
from pages.shared.figures import show_figure
from pages.shared.notes import edit_senses, show_notebook
from pages.shared.page import fragment, friendly_errors
from pages.shared.senses import (
    Granularity,
    SenseView,
    examples,
    listed,
    marked_use,
    percent,
    sense_name,
    show_cards,
    stability_mark,
)
from pages.shared.tables import table_frame
from pages.shared.text import as_html, shown, word_link
from pages.shared.theme import css_colour, glyph

_MOST_LINES = 200


def show_sense_details(atlas: Atlas, view: SenseView) -> None:
    """Call this outside any fragment: a new name or a merge must redraw the whole page."""
    sections = {"Evidence": _show_evidence, "Concordance": _show_concordance, "Merge tree": _show_tree}
    sections["Rename, merge and note"] = _show_notes
    st.html('<div id="sense-details"></div>')
    tabs = st.tabs(list(sections), key="details", on_change="rerun", bind="query-params")
    for tab, show in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab, friendly_errors():
                show(atlas, view)


def _show_evidence(atlas: Atlas, view: SenseView) -> None:
    sentences = examples(atlas, view.word, view.granularity) if atlas.has_sentences else None
    with table_frame(
        evidence_table(atlas, view.senses),
        "senses",
        f"What each sense of “{view.word}” rests on",
        "The brain maps are predicted from each sense's vector. No model was fitted or tested on senses.",
    ):
        cards = [
            _evidence_card(atlas, sense, None if sentences is None else sentences[sentences["sense"] == position])
            for position, sense in enumerate(view.senses)
        ]
        show_cards(cards, most_across=3)


def _evidence_card(atlas: Atlas, sense: Sense, sentences: pd.DataFrame | None) -> str:
    facts = [f"about {sense.uses:,} uses"] if sense.uses else []
    if sense.capitalised is not None:
        facts.append(as_html(f"{percent(sense.capitalised)} capitalised"))
    if sense.stability is not None:
        facts.append(f"{stability_mark(sense)} ({sense.stability:.2f})")
    rows = listed(
        map(word_link, sense.neighbours),
        map(word_link, sense.collocates),
        (as_html(f"{percent(share)} {atlas.labels[topic]}") for topic, share in sense.topics),
        sense.titles,
    )
    uses = () if sentences is None else sentences.itertuples()
    return (
        f'<article class="sense-card evidence" style="--own:{css_colour(sense.colour)}"><h4>{sense_name(sense)}</h4>'
        f'<p class="reading">{" · ".join(facts)}</p>{sense_map(sense.word, sense.label, sense.vector)}{rows}'
        f"{''.join(marked_use(use.left, use.match, use.right) for use in uses)}</article>"
    )


@fragment
def _show_concordance(atlas: Atlas, view: SenseView) -> None:
    everywhere = _concordance(atlas, view.word, view.granularity, None)
    own = [*atlas.places(view.word)[0].tolist(), *everywhere["topic"].value_counts().index]
    topics = [atlas.labels[topic] for topic in dict.fromkeys(own) if topic >= 0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sense = st.selectbox(
            "Sense",
            range(len(view.senses)),
            None,
            format_func=lambda i: shown(f"{glyph(view.senses[i].colour)} {view.names[i]}"),
            placeholder="All senses",
            key="of-sense",
            bind="query-params",
        )
        topic = st.selectbox(
            "Topic", topics, None, shown, placeholder="All topics", key="in-topic", bind="query-params"
        )
        order = st.selectbox("Sort by", CONCORDANCE_ORDERS, key="sort", bind="query-params")
    table = _concordance(atlas, view.word, view.granularity, topic) if topic else everywhere
    table = sort_concordance(table if sense is None else table[table["sense"] == sense], order)
    table = table.assign(label=[view.names[position] for position in table["sense"]])
    reading = f"Uses: {len(table):,}, each given its sense by the model."
    if len(everywhere) < atlas.vocabulary.counts[atlas.vocabulary.id(view.word)]:
        reading += " They come from a sample of the word's sentences."
    if len(table) > _MOST_LINES:
        reading += f" The first {_MOST_LINES} are shown, and the download has them all."
    with table_frame(table, "concordance", f"“{view.word}” in its sentences", reading):
        st.html(_concordance_lines(view, table.head(_MOST_LINES)))


@cached(16)
def _concordance(atlas: Atlas, word: str, granularity: Granularity, topic: str | None) -> pd.DataFrame:
    return atlas.concordance(word, granularity, topic=topic)


def _concordance_lines(view: SenseView, table: pd.DataFrame) -> str:
    rows = "".join(
        f'<tr style="--own:{css_colour(view.senses[use.sense].colour)}" '
        f'title="{as_html(use.left + use.match + use.right)}">'
        f'<td class="before"><bdi>{as_html(use.left)}</bdi><td><mark>{as_html(use.match)}</mark>{as_html(use.right)}'
        f"<td>{sense_name(view.senses[use.sense])}<td>{as_html(percent(use.probability))}"
        f'<td class="muted">{as_html(short_label(use.topic_label))}<td class="muted">{as_html(use.title)}'
        for use in table.itertuples()
    )
    widths = {"": 27, "use": 31, "sense": 14, "sure": 5, "topic": 11, "document": 12}
    head = "".join(f'<th style="width:{width}%">{name}' for name, width in widths.items())
    lines = f'<table class="listing concordance"><thead><tr>{head}<tbody>{rows}</table>'
    return f'<div class="concordance-frame">{lines}</div>'


def _show_tree(atlas: Atlas, view: SenseView) -> None:
    if view.tree.finest < 2:
        st.caption("The uses of this word do not part into finer clusters, so there is no tree.")
        return
    show_figure(
        merge_tree_figure(view.tree, atlas.senses(view.word, view.tree.finest), view.senses),
        "merge-tree",
        reading="Clusters that join early are one meaning in several settings. The cards' slider moves the cut.",
    )


def _show_notes(atlas: Atlas, view: SenseView) -> None:
    edit_senses(atlas, atlas.senses(view.word, view.granularity))
    show_notebook(atlas)
