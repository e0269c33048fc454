"""The words that change meaning in a topic, and between two."""

import pandas as pd
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.errors import quoted
from neurosem_core.figures.topics import differences_figure
from neurosem_core.studies.topic_shifts import departures, differences
from pages.shared.atlas import cached
from pages.shared.figures import show_figure
from pages.shared.tables import show_table
from pages.shared.text import as_markdown
from pages.shared.topics import select_topic
from pages.shared.words import search_box, spelling, url_box

_CORRECTION = (
    "A rare word's vector is noisy, which lowers its cosine. Expected is the cosine of a typical word with the same "
    "frequencies, and shift is how many standard deviations short of it this word falls. Function words and numbers "
    "are left out."
)
_MOST_DRAWN = 12
_LISTS = ("word", "in_topic", "overall", "in_first", "in_second")


def show_departures(atlas: Atlas, topic: int) -> None:
    label = atlas.labels[topic]
    frequency = "frequency" if atlas.vocabulary.counts.any() else "the word's place in the files"
    show_table(
        _counted(_departures(atlas, topic)),
        "departures",
        f"Words furthest from their usual meaning in {label}",
        f"Cosine is between the aligned vector and the global one. Shift corrects it for {frequency}.",
        _CORRECTION,
        words=_LISTS,
        labels={"in_topic": "neighbours in this topic", "overall": "neighbours in the global space"},
    )


def show_differences(atlas: Atlas, topic: int, defaults: tuple[int, ...]) -> str:
    """Draw the comparison, and return the Python call that makes its table.

    The first of the two topics follows the one on the map, until the visitor picks another.
    """
    with st.container(gap=None):
        st.subheader("Compare two topics", anchor="compare")
        if atlas.topic_model:
            st.html('<p class="reading">Pick each from its list, or type its subject there and press Enter.</p>')
    with st.container(horizontal=True, vertical_alignment="center"):
        first = select_topic(atlas, "first", "First topic", topic)
        rival = next(other for other in (*defaults[1:], *defaults) if other != first)
        second = select_topic(atlas, "second", "Second topic", rival)
        text = search_box("", "A word to put first", 190)
        one_meaning = st.toggle(
            "Only one-meaning neighbours",
            key="one_meaning",
            disabled=not atlas.has_senses,
            help="As in the thesis's Table 5.4. They are the words in which this atlas found a single sense."
            if atlas.has_senses
            else "This atlas has no senses.",
            bind="query-params",
        )
        form = st.segmented_control(
            "Show as",
            ["Table", "Figure"],
            default="Table",
            required=True,
            key="as",
            label_visibility="collapsed",
            bind="query-params",
        )
        if form == "Figure":
            url_box("only", st.query_params.get("only", ""), "The words to draw", "Draw only these words", 280)
    one_meaning = one_meaning and atlas.has_senses
    only = st.query_params.get("only", "").replace(",", " ").split()[:_MOST_DRAWN] if form == "Figure" else []
    typed = only or [text] * bool(text)
    asked = tuple(spelling(atlas, word) for word in typed if word in atlas)
    table = _differences(atlas, first, second, one_meaning, asked)
    _note_missing(atlas, table, typed)
    picked = table[table["word"].isin(asked)] if only else table[:0]
    names = atlas.labels[first], atlas.labels[second]
    call = f"differences(atlas, {first}, {second}{', one_meaning=True' * one_meaning}"
    call += f", words={list(asked)!r}" * bool(asked)
    reading = "Cosine is between the word's two aligned vectors, which only alignment makes comparable."
    if form == "Figure":
        title = f"Chosen words in {names[0]} and in {names[1]}" if len(picked) else ""
        figure = differences_figure(picked if len(picked) else table, *names)
        show_figure(figure, "differences", title, reading, _CORRECTION)
        return f"{call}, k=0)" if len(picked) else f"{call})"
    show_table(
        _counted(table),
        "differences",
        f"Words that differ most between {names[0]} and {names[1]}",
        reading,
        _CORRECTION,
        words=_LISTS,
        labels={
            "in_first": f"neighbours in {names[0]}",
            "in_second": f"neighbours in {names[1]}",
            "first_uses": "uses in first",
            "second_uses": "in second",
        },
    )
    return f"{call})"


def _note_missing(atlas: Atlas, table: pd.DataFrame, typed: list[str]) -> None:
    for text in typed:
        if text not in atlas:
            st.caption(as_markdown(f"{quoted(text)} is not in this atlas."))
        elif spelling(atlas, text) not in table["word"].tolist():
            st.caption(as_markdown(f"{quoted(text)} does not have a vector in both of these topics."))


def _counted(table: pd.DataFrame) -> pd.DataFrame:
    """Neighbours beside their word, then the figures, without the counts that imported vectors lack."""
    figures = [name for name in table.columns if name not in _LISTS and (table[name].any() or "uses" not in name)]
    return table[[*(name for name in table.columns if name in _LISTS), *figures]]


@cached(64)
def _departures(atlas: Atlas, topic: int) -> pd.DataFrame:
    return departures(atlas, topic)


@cached(64)
def _differences(atlas: Atlas, first: int, second: int, one_meaning: bool, words: tuple[str, ...]) -> pd.DataFrame:
    return differences(atlas, first, second, one_meaning=one_meaning, words=words)
