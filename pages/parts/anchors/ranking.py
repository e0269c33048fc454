"""Every candidate by its anchor score, and the score against frequency."""

import math

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.alignment.recipe import SCORES, STRATEGIES
from neurosem_core.corpus.tokens import normalise
from neurosem_core.corpus.vocabulary import LONGEST_WORD
from neurosem_core.figures.anchors import score_figure
from neurosem_core.studies.anchor_comparison import telling_count, verdict
from neurosem_core.studies.anchor_ranking import ANCHOR, Trend, common_ends, frequency_trend, rank_anchors, widespread
from pages.parts.anchors.comparison import shipped_curves
from pages.parts.anchors.why import FIGURE_WORDS, show_words_why
from pages.shared.atlas import cached
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.page import friendly_errors
from pages.shared.recipe import recipe_code
from pages.shared.tables import show_table
from pages.shared.text import finding, link
from pages.shared.topics import select_topic
from pages.shared.words import selected_text, url_box

_METHOD = (
    "A word has a row of cosines to other words in each space, and the score is how far its topic rows lie from its "
    "global one. The paper averages the topic rows first, so opposite shifts cancel. The per-topic score averages the "
    "distances. The scaled score also centres both spaces on the topic's words and brings each row to length 1, so "
    "that only its pattern counts. Error is one minus the cosine of an aligned topic vector to the global one; maps "
    "are fitted on the anchors, which flatters theirs. Every tenth word is held out to judge the maps. "
    "Rare words and function words have no induced senses."
)
_PLOT_METHOD = (
    "The points are a sample; the line and the figures use every word. Frequency's share is the part of the variance "
    "of the ranks that lies between 24 stretches of log frequency. Senses are this atlas's own, induced from uses, and "
    "each word with several is set against the one-sense words of its band of frequency, a factor of 1.5 wide."
)


def show_ranking(atlas: Atlas) -> None:
    if (curves := shipped_curves(atlas)) is not None:
        onward = link("Compare them all →", "anchors", view="Strategies")
        st.html(finding(verdict(curves, telling_count(curves, atlas.space.n_dims)), onward))
    else:
        onward = link("Test them against random words →", "anchors", view="Strategies")
        st.html(finding("A steady word need not make a good anchor.", onward))
    with st.container(horizontal=True, vertical_alignment="center"):
        text = st.query_params.get("find", "")
        url_box("find", text, "Find", "Find a word", 180)
        topic = select_topic(atlas, "topic", "Topic", None, width=250)
        score = st.segmented_control(
            "Score",
            SCORES,
            default=SCORES[0],
            required=True,
            format_func=STRATEGIES.__getitem__,
            key="score",
            label_visibility="collapsed",
            bind="query-params",
        )
        narrowed = st.toggle(
            "Only widespread words",
            True,
            key="widespread",
            help="Words in a fifth of the topics or more, without function words and numbers. A search covers all.",
            bind="query-params",
        )
    with st.spinner("Scoring every word…"):
        ranking = _ranking(atlas, score, topic)
    text = normalise(text[:LONGEST_WORD]).strip()
    steadiest, least = _ends(atlas, score, topic)
    with st.container(horizontal=True, key="ranking-ends"):
        show_words_why(steadiest, "Steadiest common words")
        show_words_why(least, "Least steady")
    listed, plotted = st.columns([6, 5], gap="large")
    with listed:
        _show_list(atlas, ranking, text, narrowed)
    with plotted, friendly_errors():
        trend, figure = _plot(atlas, score, topic, (text or selected_text(), *FIGURE_WORDS))
        show_figure(figure, "score-frequency", reading=_reading(trend), method=_PLOT_METHOD)
    show_code(
        f"{recipe_code(atlas)}from neurosem_core.figures.anchors import score_figure\n"
        "from neurosem_core.studies.anchor_ranking import frequency_trend, rank_anchors\n\n"
        f"ranking = rank_anchors(atlas, {score!r}, topic={topic})\n"
        "score_figure(ranking, frequency_trend(ranking))"
    )


def _show_list(atlas: Atlas, ranking: pd.DataFrame, text: str, narrowed: bool) -> None:
    found, title = ranking, f"All {len(ranking):,} candidates, steadiest first"
    if text:
        found = ranking[ranking["word"].str.contains(text, case=False, regex=False)]
        found = found.sort_values("word", key=lambda words: words != text, kind="stable")
        title = f"{len(found):,} of {len(ranking):,} candidates match"
    elif narrowed:
        found = widespread(atlas, ranking)
        title = f"The {len(found):,} widespread words among {len(ranking):,} candidates, steadiest first"
    lacking = [] if atlas.has_senses else ["senses", "polysemy"]
    show_table(
        found.drop(columns=lacking),
        "anchors",
        title,
        f"A low score means steady relations across topics. "
        f"The maps use {(ranking['role'] == ANCHOR).sum():,} candidates.",
        _METHOD,
        labels={"count": "uses"},
        digits=3,
        grid=True,
    )


def _reading(trend: Trend) -> str:
    frequency = f"Frequency alone explains {trend.explained:.0%} of the ranking."
    if math.isnan(trend.auc):
        return frequency
    return f"{frequency} At equal frequency, words of several senses score worse in {trend.auc:.0%} of pairs."


@cached(8)
def _ranking(atlas: Atlas, score: str, topic: int | None) -> pd.DataFrame:
    return rank_anchors(atlas, score, topic)


@cached(16)
def _ends(atlas: Atlas, score: str, topic: int | None) -> tuple[list[str], list[str]]:
    return common_ends(atlas, _ranking(atlas, score, topic))


@cached(16)
def _plot(atlas: Atlas, score: str, topic: int | None, marked: tuple[str, ...]) -> tuple[Trend, go.Figure]:
    ranking = _ranking(atlas, score, topic)
    trend = frequency_trend(ranking)
    return trend, score_figure(ranking, trend, marked, height=345)
