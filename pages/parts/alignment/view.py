"""The Alignment page's controls."""

import re
from dataclasses import dataclass

import streamlit as st

from neurosem_core import Atlas, NeurosemError, UnknownWord
from neurosem_core.geometry.projection import METHODS
from neurosem_core.studies.mixtures import why_no_topics
from neurosem_core.studies.pictures import MOST_WORDS
from neurosem_core.studies.portrait import companions
from pages.shared.text import as_markdown, chips, link
from pages.shared.words import example_words, selected_text, spelling, url_box

# The words that the thesis names for each figure.
_PRESETS = {
    "5.5": {"words": "python, java, adobe, snake, microsoft, malay", "gaussians": "1"},
    "5.6": {"words": "image, pride, idol, pop, celebrity, god", "projection": "t-SNE", "gaussians": "1"},
    "5.7": {"words": "idol, pride, pop, celebrity, god", "gaussians": "2"},
}
_GAUSSIANS = {"auto": None, "1": 1, "2": 2, "3": 3, "4": 4, "5": 5}


@dataclass(frozen=True)
class View:
    words: tuple[str, ...]
    method: str
    n_components: int | None
    n_neighbours: int
    moving: bool


def choose_view(atlas: Atlas) -> View:
    """Draw the controls, and return what they ask for. Words that cannot be drawn are left out, with a note."""
    _ = atlas.alignment  # An atlas with one space says here that it has none.
    presets = {name: query for name, query in _PRESETS.items() if len(_usable(atlas, query["words"])[0]) > 2}
    text = st.query_params.get("words", "").strip() or _default_words(atlas, presets)

    with st.container(horizontal=True, vertical_alignment="center"):
        url_box("words", text, "Words", f"Up to {MOST_WORDS} words, with commas between", 380)
        method = st.segmented_control(
            "Projection",
            METHODS,
            default=METHODS[0],
            required=True,
            key="projection",
            label_visibility="collapsed",
            bind="query-params",
        )
        moving = st.toggle("Watch them move", key="move", bind="query-params")
        with st.popover("Contours and context", icon=":material/tune:"):
            gaussians = st.segmented_control(
                "Gaussians a word",
                list(_GAUSSIANS),
                default="auto",
                required=True,
                key="gaussians",
                help="“auto” chooses for each word, by the Bayesian information criterion.",
                bind="query-params",
            )
            n_neighbours = st.slider("Neighbours drawn for each word", 0, 10, 3, key="context", bind="query-params")
        if presets:
            links = (link(name, "alignment", "", **query) for name, query in presets.items())
            st.html(chips(links, "Thesis figure"), width="content")

    words, notes = _usable(atlas, text)
    if not words:
        raise NeurosemError(" ".join([*notes, "Type some common words, with commas between."]))
    if notes:
        st.caption(as_markdown(" ".join(notes)))
    return View(words, method, _GAUSSIANS[gaussians], n_neighbours, moving)


def _default_words(atlas: Atlas, presets: dict[str, dict[str, str]]) -> str:
    """The selected word among some of its neighbours; with no such word, the first preset."""
    if not selected_text() and presets:
        return ", ".join(_usable(atlas, next(iter(presets.values()))["words"])[0])
    word = selected_text() or example_words(atlas)[0]
    return ", ".join([word, *companions(atlas, word)]) if _usable(atlas, word)[0] and word in atlas else word


def _usable(atlas: Atlas, text: str) -> tuple[tuple[str, ...], list[str]]:
    """The text's words that have topic vectors, as the atlas spells them, and a sentence on each of the others."""
    parts = [part for part in re.split(r"[,;]", text) if part.strip()]
    typed = list(dict.fromkeys(word for part in parts for word in ([part] if part in atlas else part.split())))
    words, notes = [], []
    for entry in typed[:MOST_WORDS]:
        try:
            word = spelling(atlas, entry)
        except UnknownWord as error:
            notes.append(str(error))
            continue
        if len(atlas.places(word)[0]):
            words.append(word)
        else:
            notes.append(why_no_topics(atlas, word))
    if len(typed) > MOST_WORDS:
        notes.append(f"Only the first {MOST_WORDS} words fit in one picture.")
    return tuple(dict.fromkeys(words)), notes
