"""What lies behind the sense cards: evidence, the concordance, the merge tree, and the visitor's notes."""

import pandas as pd
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.figures.labels import short_label
from neurosem_core.figures.senses import merge_tree_figure
from neurosem_core.senses.results import Sense
from neurosem_core.studies.sense_evidence import CONCORDANCE_ORDERS, evidence_table, sort_concordance
from pages.shared.brain import sense_map
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.notes import edit_senses, show_notebook
from pages.shared.page import fragment, friendly_errors
from pages.shared.senses import (
    SenseView,
    concordance,
    examples,
    listed,
    marked_use,
    percent,
    sense_name,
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
        cards = (
            _evidence_card(atlas, sense, None if sentences is None else sentences[sentences["sense"] == position])
            for position, sense in enumerate(view.senses)
        )
        st.html(f'<div class="sense-cards">{"".join(cards)}</div>')
    show_code(f"atlas.senses({_arguments(view)})", key="code-senses")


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
    table = concordance(atlas, view.word, view.granularity)
    table = table.assign(label=[view.names[position] for position in table["sense"]])
    topics = table["topic_label"].value_counts()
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
            "Topic", topics.index, None, shown, placeholder="All topics", key="in-topic", bind="query-params"
        )
        order = st.selectbox("Sort by", CONCORDANCE_ORDERS, key="sort", bind="query-params")
    total = len(table)
    table = table if sense is None else table[table["sense"] == sense]
    table = sort_concordance(table if topic is None else table[table["topic_label"] == topic], order)
    cut = f" The first {_MOST_LINES} are shown, and the download has them all." if len(table) > _MOST_LINES else ""
    reading = f"{len(table):,} of the {total:,} uses at hand. The model gave each its sense.{cut}"
    with table_frame(table, "concordance", f"“{view.word}” in its sentences", reading):
        st.html(_concordance_lines(view, table.head(_MOST_LINES)))
    show_code(f"atlas.concordance({_arguments(view)})", key="code-concordance")


def _concordance_lines(view: SenseView, table: pd.DataFrame) -> str:
    rows = "".join(
        f'<tr style="--own:{css_colour(view.senses[use.sense].colour)}" '
        f'title="{as_html(use.left + use.match + use.right)}">'
        f'<td class="before"><bdi>{as_html(use.left)}</bdi><td><mark>{as_html(use.match)}</mark>{as_html(use.right)}'
        f'<td>{sense_name(view.senses[use.sense])}<td class="number">{as_html(percent(use.probability))}'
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


def _arguments(view: SenseView) -> str:
    return repr(view.word) if view.granularity is None else f"{view.word!r}, {view.granularity!r}"
