"""The visitor's own list of anchors, which the comparison and the recipe share."""

import streamlit as st

from neurosem_core import Atlas
from neurosem_core.alignment.recipe import Recipe, read_words, split_words
from neurosem_core.studies.anchor_recipes import unusable_words
from pages.shared.settings import in_classroom, visitors_trusted
from pages.shared.text import as_markdown

_TYPED = "typed-anchors"


def own_list(atlas: Atlas) -> tuple[str, ...]:
    """Draw the box for the list, and return its words. It opens with those of the present recipe."""
    if not in_classroom():  # A link must not put its words on the projector.
        st.session_state.setdefault(_TYPED, " ".join(atlas.alignment.recipe.words))
    typed = st.text_area(
        "Your anchors, best first",
        key=_TYPED,
        placeholder=f"Words, with spaces or commas between. A map needs {atlas.space.n_dims} or more in every topic.",
        max_chars=2_000_000,
        persist_state="session",
    )
    upload = None
    if visitors_trusted():
        upload = st.file_uploader("Or a file of words, or a CSV file with a column “word”", max_upload_size=20)
    words = read_words(upload.getvalue()) if upload else split_words(typed) or atlas.alignment.recipe.words
    for note in unusable_words(atlas, Recipe("own", words=words)) if words else ():
        st.caption(as_markdown(note))
    return words
