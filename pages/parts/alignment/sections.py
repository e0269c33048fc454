"""The sections of the Alignment page."""

from dataclasses import replace
from textwrap import dedent
from typing import Any

import pandas as pd
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.figures.before_after import before_after_figure, movement_figure
from neurosem_core.figures.labels import short_label
from neurosem_core.figures.matrices import distances_figure
from neurosem_core.studies.gain import atlas_gain, nearest_by_topic, word_gains
from neurosem_core.studies.mixtures import components, distances
from neurosem_core.studies.pictures import Picture, words_picture
from pages.parts.alignment.view import View
from pages.shared.atlas import cached
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.page import friendly_errors
from pages.shared.recipe import recipe_code
from pages.shared.tables import show_table, table_frame
from pages.shared.text import as_html, show_words, shown, word_link

_SIZE = (970, 450)
_NEIGHBOURS = 8


def show_picture(atlas: Atlas, view: View, selected: tuple[str, int]) -> None:
    def select(points: list[dict[str, Any]]) -> None:
        for point in points:
            if isinstance(clicked := point.get("customdata"), list):
                st.session_state["point"] = _point_name(atlas, *clicked)

    with friendly_errors(), st.container(key="picture"):
        with st.spinner(f"Laying out the {view.method} picture…"):
            picture = _picture(atlas, replace(view, moving=False))
        show_figure(
            movement_figure(picture, _SIZE) if view.moving else before_after_figure(picture, _SIZE, selected),
            "alignment-moving" if view.moving else "alignment",
            reading="A filled mark is a word's vector in one topic: click it. ★ is its global vector, ○ a neighbour's.",
            method="Raw and aligned vectors are projected together, onto one pair of axes. Raw vectors point in "
            "unrelated directions, so they may bunch without being alike. Larger marks have more uses. Contours are 1 "
            "and 2 standard deviations of a Gaussian fitted to three or more marks.",
            on_select=select,
        )
        st.caption(_faithfulness(picture))


def show_point(atlas: Atlas, view: View) -> tuple[str, int]:
    """One topic vector's neighbours, in its own topic and from any. Returns its word and topic."""
    points = {_point_name(atlas, word, t): (word, t) for word in view.words for t in atlas.places(word)[0].tolist()}
    word, topic = points[st.selectbox("Selected point", list(points), key="point", bind="query-params")]
    own, across = _point_neighbours(atlas, word, topic)
    with table_frame(own, "own-topic", "Nearest in its own topic", "Alignment leaves these as they were."):
        show_words(own["word"])
    with table_frame(across, "any-topic", "Nearest from any topic", "One from each. This needs alignment."):
        rows = "".join(
            f'<tr><td>{word_link(row.word)}<span class="muted"> @ {as_html(short_label(row.label))}</span>'
            f'<td class="number">{row.cosine:.2f}'
            for row in across.itertuples()
        )
        st.html(f'<table class="listing tight">{rows}</table>')
    return word, topic


def show_gain(atlas: Atlas, view: View) -> None:
    raw, aligned = atlas_gain(atlas)
    overall = f"Over the words held out from the anchors, it goes from {raw:z.2f} to {aligned:.2f}."
    show_table(
        _gains(atlas, view.words),
        "gain",
        "What alignment gained",
        f"The mean cosine of a word's topic vectors to its global one. {'' if pd.isna(raw) else overall}",
        "The maps were fitted on the anchors, so an anchor's own figure is flattered. The semantic range is the total "
        "variance of the aligned vectors, which is 1 minus the mean cosine between two of them. Rare words scatter "
        "more, so compare ranges only between words of like frequency.",
        labels={"raw_cosine": "cosine before", "aligned_cosine": "cosine after"},
    )


def show_distances(atlas: Atlas, view: View) -> None:
    show_figure(
        distances_figure(_distances(atlas, view.words, view.n_components)),
        "distances",
        reading="The least effort that turns one word's Gaussians into another's.",
        method="The 2-Wasserstein distance between mixtures, moving whole Gaussians. It counts differences of spread "
        "as well as of position, and is 0 only for equal mixtures.",
    )


def show_components(atlas: Atlas, view: View) -> None:
    show_table(
        _components(atlas, view.words, view.n_components),
        "components",
        "Each word as a mixture of Gaussians",
        "A row for each Gaussian, with the words nearest its centre. Set their number under “Contours and context”.",
        "Spherical Gaussians, fitted by EM to the aligned topic vectors in the full space. The weight is a Gaussian's "
        "share of the topics, and the spread is its total variance.",
        words=("word", "neighbours"),
        labels={"topics": "its largest topic"},
    )


def show_python(atlas: Atlas, view: View) -> None:
    code = f"""
        from neurosem_core.figures.before_after import before_after_figure
        from neurosem_core.studies.gain import nearest_by_topic, word_gains
        from neurosem_core.studies.mixtures import components, distances
        from neurosem_core.studies.pictures import words_picture

        words = {list(view.words)!r}
        picture = words_picture(atlas, words, {view.method!r}, {view.n_components}, {view.n_neighbours})
        before_after_figure(picture).show()
        word_gains(atlas, words)
        components(atlas, words[0], {view.n_components})
        distances(atlas, words, {view.n_components})
        nearest_by_topic(atlas, words[0], atlas.topics_of(words[0])["topic"][0])
    """
    show_code(recipe_code(atlas) + dedent(code))


def _point_name(atlas: Atlas, word: str, topic: int) -> str:
    return shown(f"{word} @ {atlas.labels[topic]}")


def _faithfulness(picture: Picture) -> str:
    score = picture.faithfulness
    kept = (
        f"After alignment, the picture keeps **{score.kept:.0%}** of each point's {score.k} nearest neighbours "
        f"(chance: {score.chance:.0%})"
    )
    if picture.variance is not None:
        return f"{kept} and shows **{picture.variance:.0%}** of the variance."
    return f"{kept}. Under {picture.method} a contour only outlines a group: sizes and gaps mean nothing."


@cached(64)
def _picture(atlas: Atlas, view: View) -> Picture:
    return words_picture(atlas, view.words, view.method, view.n_components, view.n_neighbours)


@cached(256)
def _point_neighbours(atlas: Atlas, word: str, topic: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    return atlas.neighbours(word, topic, _NEIGHBOURS), nearest_by_topic(atlas, word, topic, _NEIGHBOURS)


@cached(64)
def _gains(atlas: Atlas, words: tuple[str, ...]) -> pd.DataFrame:
    return word_gains(atlas, words)


@cached(64)
def _components(atlas: Atlas, words: tuple[str, ...], n_components: int | None) -> pd.DataFrame:
    table = pd.concat([components(atlas, word, n_components, k=8) for word in words], ignore_index=True)
    return table.assign(topics=table["topics"].str[0]).drop(columns="component")


@cached(64)
def _distances(atlas: Atlas, words: tuple[str, ...], n_components: int | None) -> pd.DataFrame:
    return distances(atlas, words, n_components)
