"""The sections of the Polysemy page."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.errors import quoted
from neurosem_core.figures.labels import short_label
from neurosem_core.figures.polysemy import noise_floor_figure, polysemy_map
from neurosem_core.studies.polysemy import MOST_WORDS, choose_words, word_list_table, words_in
from pages.shared.atlas import cached
from pages.shared.boxes import text_in_address
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.notes import visitor_notes
from pages.shared.page import fragment
from pages.shared.senses import sense_name
from pages.shared.tables import show_table, table_frame
from pages.shared.text import as_html, heading, shown, word_link
from pages.shared.words import example_words, search_box, selected_text, spelling

Filters = tuple[int, int, int | None, bool]
"""The arguments of `choose_words`."""

_PAGE_ROWS = 12
_STEPS = [step * 10**power for power in range(9) for step in (1, 3)]
_SCRIPT = f"<div><script>{Path(__file__).with_name('zoom.js').read_text('utf-8')}</script></div>"
_METHOD = (
    "The raw value is the height of the widest split among a word's uses, a little less if one side is small. Even a "
    "word with one meaning gets some, by an amount that depends on its frequency: that is the noise floor. It is "
    "taken to be the lower quartile of words as frequent, since most words have one meaning. The score is the raw "
    "value less the floor."
)


def show_browser(atlas: Atlas) -> None:
    scores = _scores(atlas)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium", key="polysemy-filters"):
        search_box("", width=200)
        colouring = st.segmented_control(
            "Colour by", ["Score", "Topic"], default="Score", required=True, key="colour", bind="query-params"
        )
        topic = st.selectbox(
            "Main topic",
            sorted(set(scores["topic"]), key=atlas.labels.__getitem__),
            None,
            lambda topic: shown(atlas.labels[topic]),
            placeholder="All topics",
            key="topic",
            bind="query-params",
            width=250,
        )
        steps = _steps_around(scores["count"].min(), scores["count"].max())
        # Rare words are mostly names and abbreviations, so the first view is of the commoner part.
        usual = max(step for step in steps if step <= scores["count"].quantile(0.7))
        fewest, most = st.select_slider(
            "Uses in the corpus", steps, (usual, steps[-1]), "{:,}".format, key="uses", bind="query-params"
        )
        short = st.toggle("Two-letter words", key="short", bind="query-params")
    filters, by_topic = (fewest, most, topic, short), colouring == "Topic"
    chart, ranking = st.container(key="polysemy-browser").columns([11, 9], gap="medium")
    with ranking:
        _show_ranking(atlas, filters)
    with chart:
        show_figure(
            _map(atlas, filters, by_topic, _selected(atlas)),
            "vocabulary-map",
            reading="Scroll to zoom, and more names appear. Drag to move, click to open a word, double-click to reset.",
            method="A flat picture of the global space. Near words are alike, but long distances mean little. "
            "Topics share eight colours, so read their names on the map.",
            scroll_zoom=True,
        )
        show_code(
            f"""
            from neurosem_core.figures.polysemy import polysemy_map
            from neurosem_core.studies.polysemy import choose_words

            scores = atlas.polysemy()
            ranking = choose_words(scores, {fewest}, {most}, topic={topic}, short={short})
            polysemy_map(scores, ranking{", atlas.labels" if by_topic else ""}).show()
            """
        )
    with st.container(key="map-script"):
        st.html(_SCRIPT, unsafe_allow_javascript=True)


def show_floor(atlas: Atlas) -> None:
    show_figure(
        _floor(atlas, _selected(atlas)),
        "noise-floor",
        reading="Each dot is a word. The line is the level of one-meaning words of that frequency.",
        method=_METHOD,
    )


@fragment
def show_word_list(atlas: Atlas) -> None:
    st.html(heading("Score your own list", f"Paste up to {MOST_WORDS:,} words, parted by commas, spaces or lines."))
    default = ", ".join(example_words(atlas, ("crane", "seal", "mercury", "oxygen", "novelist")))
    text = text_in_address(st.text_area, "Your words", default, "scored", height=68, label_visibility="collapsed")
    if words := words_in(atlas, text):
        table = word_list_table(atlas, words, visitor_notes(atlas))
        show_table(table, "word-list-scores", "Their scores and senses", labels={"count": "uses", "remark": ""})


@fragment
def _show_ranking(atlas: Atlas, filters: Filters) -> None:
    scores = _scores(atlas)
    chosen = choose_words(scores, *filters)
    table = chosen.assign(topic=[atlas.labels[topic] for topic in chosen["topic"].tolist()])
    reading = "The grey of a bar is the noise floor. The rest is the score."
    with table_frame(table, "polysemy", f"The most polysemous of {len(chosen):,} words", reading, _METHOD):
        if chosen.empty:
            st.caption("No word passes these filters. Widen them.")
            return
        listing = st.container()
        page = st.pagination(-(-len(chosen) // _PAGE_ROWS), key=f"page-{filters}", max_visible_pages=5)
        ranks = list(range((page - 1) * _PAGE_ROWS, min(page * _PAGE_ROWS, len(chosen))))
        word = _selected(atlas)
        ranks += [rank for rank in (chosen["word"] == word).to_numpy().nonzero()[0].tolist() if rank not in ranks]
        lines = [(f"{rank + 1:,}", chosen.iloc[rank]) for rank in sorted(ranks)]
        # The selected word is listed even if the filters leave it out, with no rank.
        lines += [("–", row) for _, row in scores[scores["word"] == word].iterrows() if row.name not in chosen.index]
        longest = max(*(row["raw"] for _, row in lines), chosen["raw"].max(), 1e-9)
        rows = "".join(_ranking_row(atlas, rank, row, longest, word) for rank, row in lines)
        listing.html(f'<table class="listing ranking">{rows}</table>')
        if selected_text() and not (scores["word"] == word).any():
            reason = atlas.sense_tree(word).reason if word else "It is not in this atlas."
            st.html(f'<p class="reading">{as_html(f"{quoted(selected_text())} has no score. {reason}")}</p>')


def _ranking_row(atlas: Atlas, rank: str, row: pd.Series, longest: float, selected: str) -> str:
    senses = visitor_notes(atlas).senses(atlas, row["word"])
    names = " ".join(sense_name(replace(sense, label=short_label(sense.label))) for sense in senses)
    about = f"{row['count']:,} uses; raw value {row['raw']:.2f}, floor {row['floor']:.2f}"
    return (
        f'<tr class="{"selected" if row["word"] == selected else ""}"><td class="number muted">{rank}'
        f'<td>{word_link(row["word"])}<td title="{about}"><span class="floored" '
        f'style="--floor:{row["floor"] / longest:.1%};--raw:{row["raw"] / longest:.1%}"></span>'
        f'<td class="number">{row["score"]:z.2f}<td>{names}'
    )


def _selected(atlas: Atlas) -> str:
    return spelling(atlas, selected_text()) if selected_text() in atlas else ""


def _steps_around(fewest: int, most: int) -> list[int]:
    first = max(step for step in _STEPS if step <= fewest)
    return [step for step in _STEPS if first <= step <= min(above for above in _STEPS if above > most)]


@cached(4)
def _scores(atlas: Atlas) -> pd.DataFrame:
    return atlas.polysemy()


@cached(16)
def _map(atlas: Atlas, filters: Filters, by_topic: bool, word: str) -> go.Figure:
    scores = _scores(atlas)
    return polysemy_map(scores, choose_words(scores, *filters), atlas.labels if by_topic else (), word)


@cached(8)
def _floor(atlas: Atlas, word: str) -> go.Figure:
    return noise_floor_figure(_scores(atlas), word)
