"""Why a word is an anchor or not."""

from collections.abc import Sequence

import streamlit as st

from neurosem_core import Atlas
from neurosem_core.figures.anchors import movement_figure, profile_figure
from neurosem_core.studies.anchor_profile import Profile, anchor_profile, contrasting_topics
from pages.shared.atlas import cached
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.notes import anchor_note, show_notebook
from pages.shared.tables import show_table
from pages.shared.text import chips, finding, link, shown
from pages.shared.topics import select_topic
from pages.shared.words import example_words, known_word, search_box

FIGURE_WORDS = ("professor", "october", "view", "crater")
"""Those of the thesis's Figure 5.3: two of its anchors, and two words that it did not choose."""

_METHOD = (
    "Each curve is a kernel density of the word's cosines to the words that all of these spaces have. No map enters "
    "them. Two curves can match while the words under them change places, so the score compares word by word, as the "
    "panels beside this one do."
)


def show_why(atlas: Atlas) -> None:
    examples = example_words(atlas, (*FIGURE_WORDS, "python", "bank"))
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        text = search_box(examples[0], width=200)
    word = known_word(atlas, text, "anchors")
    defaults, own = contrasting_topics(atlas, word), atlas.places(word)[0].tolist()
    with controls:
        topics = [
            select_topic(atlas, key, f"The {key} topic", topic, own, 250)
            for key, topic in zip(("first", "second"), defaults, strict=False)
        ]
        show_words_why(examples, "Try")

    profile = _profile(atlas, word, tuple(topics))
    st.html(finding(profile.standing()))
    overlay, *panels = st.columns(1 + len(profile.topics), gap="medium")
    with overlay:
        show_figure(
            profile_figure(profile, 330),
            "similarities",
            reading="An anchor's curves lie on each other.",
            method=_METHOD,
        )
    for which, (panel, agreement) in enumerate(zip(panels, profile.agreement(), strict=True)):
        with panel:
            reading = f"Words off the diagonal moved. Correlation {agreement:.2f}."
            show_figure(movement_figure(profile, which, 330), f"moved-{which + 1}", reading=reading)
    _show_moved(profile)
    _show_figure_words(atlas)
    anchor_note(atlas, word)
    show_notebook(atlas)
    show_code(
        "from neurosem_core.figures.anchors import profile_figure\n"
        "from neurosem_core.studies.anchor_profile import anchor_profile\n\n"
        f"profile = anchor_profile(atlas, {word!r}, {list(profile.topics)})\nprofile.moved()\nprofile_figure(profile)"
    )


def show_words_why(words: Sequence[str], lead: str) -> None:
    """A row of words that open this view. A masked word is left out, since its link would spell it."""
    links = (link(word, "anchors", "", view="Why a word", word=word) for word in words if shown(word) == word)
    st.html(chips(links, lead), width="content")


def _show_moved(profile: Profile) -> None:
    moved = profile.moved(6)
    for which, column in enumerate(st.columns(2, gap="large")[: len(profile.topics)]):
        with column:
            show_table(
                moved[moved["topic"] == profile.topics[which]].drop(columns=["topic", "label"]),
                f"moved-most-{which + 1}",
                f"What moved most in {profile.names[1 + which]}",
                f"Cosines to “{profile.word}”: the six words that came closest, then the six that went furthest.",
            )


def _show_figure_words(atlas: Atlas) -> None:
    if not all(word in atlas and len(atlas.places(word)[0]) for word in FIGURE_WORDS):
        return
    fold = st.expander("The four words of the thesis's Figure 5.3, side by side", key="thesis", on_change="rerun")
    if not fold.open:
        return
    fold.caption("The thesis chose the first two as anchors and not the others. Here is how this atlas ranks them.")
    for word, column in zip(FIGURE_WORDS, fold.columns(len(FIGURE_WORDS)), strict=True):
        profile = _profile(atlas, word, ())
        with column:
            show_figure(profile_figure(profile, 260), f"similarities-{word}", word, profile.standing())


@cached(32)
def _profile(atlas: Atlas, word: str, topics: tuple[int, ...]) -> Profile:
    return anchor_profile(atlas, word, topics)
