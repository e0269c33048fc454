"""The sections of the Word page."""

from textwrap import dedent

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.figures.before_after import before_after_figure
from neurosem_core.figures.matrices import topic_cosines_figure
from neurosem_core.senses.tree import Granularity
from neurosem_core.studies.mixtures import why_no_topics
from neurosem_core.studies.pictures import meanings_picture
from neurosem_core.studies.portrait import Portrait, neighbour_table, portrait
from pages.parts.word.listing import neighbours_listing
from pages.shared.atlas import cached
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.recipe import recipe_code
from pages.shared.senses import SenseView
from pages.shared.tables import table_frame
from pages.shared.text import as_html, as_markdown, link, show_words

_PICTURE_SIZE = (1300, 345)


def title(atlas: Atlas, text: str) -> str:
    """HTML for the typed word and how much is known of it."""
    if (word_id := atlas.vocabulary.find(text)) is None:
        return '<div class="headword"><h1 class="muted">Not found</h1></div>'
    word = atlas.vocabulary.words[word_id]
    uses, n_topics = atlas.vocabulary.counts[word_id], len(atlas.places(word)[0])
    facts = [f"{uses:,} uses"] if uses else []
    if n_topics:
        facts.append(f"a vector in {n_topics} of {len(atlas.labels)} topics")
    return f'<div class="headword"><h1>{as_html(word)}</h1><span class="muted">{" · ".join(facts)}</span></div>'


def show_picture(atlas: Atlas, view: SenseView) -> None:
    word = view.word
    figure, method = _picture(atlas, word, view.granularity, view.names)
    notes = " Arrows lead from the first label to the last." if atlas.ordered else ""
    if len(_portrait(atlas, word, view.granularity, view.names).meanings) > len(view.senses):
        notes += " Colours are groups of like topics, not senses."
    show_figure(
        figure,
        "before-after",
        reading="Each topic learns its own vector for the word (filled marks). They can be compared with its global "
        f"vector (★) and with other words (○) only once they are aligned.{notes}",
        method=method,
        onward=link("Compare with other words →", "alignment", word=word),
    )


def show_topics(atlas: Atlas, view: SenseView) -> None:
    word, choice = view.word, (view.granularity, view.names)
    found, table = _portrait(atlas, word, *choice), _neighbours(atlas, word, *choice)
    left, right = st.columns([5, 3], gap="large") if len(table) > 1 else (st.container(), None)
    with (
        left,
        table_frame(
            table.assign(meaning=[found.meanings[index].name for index in table["meaning"]]).drop(columns="leading"),
            "topic-neighbours",
            f"The nearest words to “{word}” in each topic",
            "Words in bold are near it in that topic alone. The cosine is to the word's global vector.",
            "Each topic has a word2vec space of its own, trained on the sentences that belong to it. A sentence may "
            "belong to several, so the uses add up to more than the word's total. A neighbour is bold if it is in the "
            "top 20 of no other topic, nor of the global space.",
        ),
    ):
        rows = st.container()
        everything = not table["leading"].all() and st.toggle(
            f"Show all {len(table)} topics", key="all_topics", bind="query-params"
        )
        rows.html(neighbours_listing(found, table, everything))
    if right is not None:
        with right:
            show_figure(
                topic_cosines_figure(found, everything),
                "topic-cosines",
                reading="Aligned cosines. A low one means another sense, or few uses.",
            )


def show_why_no_topics(atlas: Atlas, word: str) -> None:
    st.caption(as_markdown(f"{why_no_topics(atlas, word)} What follows comes from its global vector."))


def show_global_neighbours(atlas: Atlas, word: str) -> None:
    table = atlas.neighbours(word, k=24)
    with table_frame(
        table, "neighbours", "Its nearest words overall", "From the global vector, which blends all uses."
    ):
        show_words(table["word"])


def show_python(atlas: Atlas, view: SenseView, has_topics: bool) -> None:
    word = view.word
    granularity = "" if view.granularity is None else f", {view.granularity!r}"
    topics = f"""
        from neurosem_core.figures.before_after import before_after_figure
        from neurosem_core.figures.matrices import topic_cosines_figure
        from neurosem_core.studies.pictures import meanings_picture
        from neurosem_core.studies.portrait import neighbour_table, portrait

        found = portrait(atlas, {word!r}{granularity})
        before_after_figure(meanings_picture(atlas, found)).show()
        topic_cosines_figure(found).show()
        neighbour_table(atlas, found)"""
    lines = [dedent(topics)] if has_topics else []
    lines += [f"atlas.senses({word!r}{granularity})", f"atlas.neighbours({word!r}, k=24)"]
    if atlas.has_sentences:
        lines.append(f"atlas.concordance({word!r}{granularity})")
    show_code(recipe_code(atlas) + "\n".join(lines))


@cached(64)
def _portrait(atlas: Atlas, word: str, granularity: Granularity, names: tuple[str, ...]) -> Portrait:
    return portrait(atlas, word, granularity, names)


@cached(64)
def _neighbours(atlas: Atlas, word: str, granularity: Granularity, names: tuple[str, ...]) -> pd.DataFrame:
    return neighbour_table(atlas, _portrait(atlas, word, granularity, names))


@cached(64)
def _picture(atlas: Atlas, word: str, granularity: Granularity, names: tuple[str, ...]) -> tuple[go.Figure, str]:
    picture = meanings_picture(atlas, _portrait(atlas, word, granularity, names))
    method = (
        "Both panels share one PCA and one pair of axes, fitted with an equal say for raw and aligned vectors. It "
        f"shows {picture.variance:.0%} of the variance after alignment. Raw vectors point in unrelated directions, "
        "which a flat picture cannot show, so they may bunch without being alike. Larger marks have more uses. "
        "Contours are 1 and 2 standard deviations of a Gaussian fitted to three or more marks of one meaning."
    )
    return before_after_figure(picture, _PICTURE_SIZE), method
