"""The map of the topics, and what the chosen one is about."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.figures.topics import top_words_figure, topic_map_figure
from neurosem_core.studies.anchor_profile import contrasting_topics
from neurosem_core.studies.topic_profiles import RELEVANCE, top_words, topic_map
from pages.shared.atlas import cached
from pages.shared.figures import show_figure
from pages.shared.page import friendly_errors
from pages.shared.tables import show_table
from pages.shared.text import amounts, as_html
from pages.shared.topics import choose_topic, select_topic
from pages.shared.words import example_words, selected_text

_N_TITLES = 5
_COLUMNS = {"tokens": "words of text", "words": "vectors", "raw_cosine": "cosine, raw", "aligned_cosine": "aligned"}


def default_topics(atlas: Atlas) -> tuple[int, ...]:
    """Three different topics or, failing that, two: the first two show the selected word at its most different."""
    words = [word for word in (selected_text(), *example_words(atlas, ["rock"])) if word in atlas]
    shown = next((contrasting_topics(atlas, word) for word in words if len(atlas.places(word)[0])), ())
    return tuple(dict.fromkeys([*shown, *range(len(atlas.labels))]))[:3]


def show_map(atlas: Atlas, topic: int) -> None:
    show_figure(
        _map_figure(atlas, topic),
        "topic-map",
        reading="Click a topic. Area is its size, and a stronger colour means that it aligned better.",
        onward='<a class="jump" href="#compare">Compare two topics ↓</a>',
        method="A topic stands for the mean global vector of its 60 top words, and t-SNE lays those out (PCA, if they "
        "are few). Marks then give way to each other's names. Only nearness means anything: the map has no scale.",
        on_select=lambda points: choose_topic("topic", points[0]["point_index"]) if points else None,
    )


def show_topic(atlas: Atlas, default: int) -> int:
    """Draw the box that picks a topic and that topic's profile, and return it."""
    topic = select_topic(atlas, "topic", "Topic", default, width=340)
    table, info = atlas.topics(), atlas.topic_info[topic]
    row, place = (
        table.iloc[topic],
        table["aligned_cosine"].rank(ascending=False, method="min", na_option="bottom")[topic],
    )
    cosines = f"{row['aligned_cosine']:.2f} aligned, {row['raw_cosine']:z.2f} raw"
    facts = {
        **({"words of text": f"{info.n_tokens:,}"} if info.n_tokens else {}),
        "words with a vector": f"{row['words']:,}",
        f"held-out cosine, rank {place:.0f} of {len(table)}": cosines,
    }
    titles = "; ".join(as_html(title) for title in info.titles[:_N_TITLES] if title)
    lead = "Typical documents" if atlas.manifest["source"] == "lda" else "First documents"
    typical = f'<p class="typical"><span class="muted">{lead}</span> {titles}</p>' if titles else ""
    st.html(amounts(facts) + typical)
    with friendly_errors():
        _show_top_words(atlas, topic)
    return topic


def show_topic_list(atlas: Atlas) -> None:
    fold = st.expander("All topics as a table", key="listing", on_change="rerun", type="compact")
    if fold.open:
        with fold:
            reading = "The cosines are means over held-out words, from their topic vectors to their global ones."
            show_table(atlas.topics(), "topics", "Topics", reading, labels=_COLUMNS, grid=True)


def _show_top_words(atlas: Atlas, topic: int) -> None:
    control, plotted = st.container(key="relevance-row"), st.container()
    relevance = RELEVANCE
    if atlas.topic_model:
        relevance = control.slider(
            "Relevance: 0 favours words peculiar to the topic, 1 its commonest",
            0.0,
            1.0,
            RELEVANCE,
            0.05,
            key="relevance",
            bind="query-params",
        )
    with plotted:
        show_figure(
            top_words_figure(top_words(atlas, topic, relevance, 12), atlas.labels[topic]),
            "top-words",
            "Top words",
            method="Words rank by λ log p(word | topic) + (1 − λ) log [p(word | topic) / p(word)], where λ is the "
            "relevance (Sievert and Shirley, 2014). Uses in the topic are those that the topic model expects.",
        )


@cached(4)
def _map(atlas: Atlas) -> pd.DataFrame:
    return topic_map(atlas)


@cached(64)
def _map_figure(atlas: Atlas, topic: int) -> go.Figure:
    return topic_map_figure(_map(atlas), topic, (720, 510 if len(atlas.labels) > 12 else 380))
