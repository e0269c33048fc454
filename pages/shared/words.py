"""The selected word, which follows the visitor from page to page."""

from collections.abc import Sequence

import streamlit as st

from neurosem_core import Atlas, UnknownWord
from neurosem_core.errors import quoted
from neurosem_core.studies.polysemy import choose_words
from pages.shared.atlas import cached
from pages.shared.text import as_markdown, chips, shown, view_link

EXAMPLES = ("python", "bank", "rock", "apple", "mouse", "cell", "drug", "guitar")
_USES_OF_A_GOOD_EXAMPLE = 150
_LONGEST_SEARCH = 200  # A longer paste is no word either, and would make an address that servers refuse.


def example_words(atlas: Atlas, wanted: Sequence[str] = ()) -> list[str]:
    """Those of `wanted` that the atlas has, rare ones last, or else common content words of its own.

    By default they are words with several senses.
    """
    vocabulary, wanted = atlas.vocabulary, wanted or _ambiguous_words(atlas)
    if known := [word for word in wanted if word in atlas]:
        return sorted(known, key=lambda word: vocabulary.counts[vocabulary.id(word)] < _USES_OF_A_GOOD_EXAMPLE)
    content = [word for word, stop in zip(vocabulary.words[:2000], vocabulary.stop, strict=False) if not stop]
    return (content or list(vocabulary.words))[: len(wanted)]


@cached(4)
def _ambiguous_words(atlas: Atlas) -> Sequence[str]:
    """The usual examples, as far as they have several senses in a user's corpus, and then its own most polysemous."""
    if not (atlas.has_senses and atlas.has_sentences):
        return EXAMPLES
    scores = atlas.polysemy().query("senses > 1")
    common = choose_words(scores, scores["count"].median())["word"].head(100)
    own = [word for word in common if len(word) > 3 and word.isalpha() and shown(word) == word]
    usual = [word for word in EXAMPLES if (scores["word"] == word).any()]
    return list(dict.fromkeys(usual + own))[: len(EXAMPLES)] or EXAMPLES


def selected_text() -> str:
    """What `?word=` holds. The navigation's links carry it along (see dashboard.js), so the URL is its only home."""
    return st.query_params.get("word", "").strip()


def search_box(default: str, label: str = "Word", width: int = 260) -> str:
    """The box that shows and sets `?word=`. Returns its text, or `default` if it is empty."""
    url_box("word", selected_text(), label, "Type a word", width)
    return selected_text() or default


def url_box(parameter: str, text: str, label: str, placeholder: str, width: int) -> None:
    """A search box that shows `text`, and writes what is typed to a parameter of the URL.

    Streamlit's own binding drops a parameter from links between pages, and adds no step for Back to undo.
    """
    key = f"search-{parameter}"
    st.session_state[key] = shown(text[:_LONGEST_SEARCH])
    st.text_input(
        label,
        key=key,
        on_change=lambda: st.query_params.update({parameter: st.session_state[key].strip()[:_LONGEST_SEARCH]}),
        placeholder=placeholder,
        icon=":material/search:",
        label_visibility="collapsed",
        autocomplete="off",
        width=width,
    )


def spelling(atlas: Atlas, text: str) -> str:
    """`text` as the atlas spells it. Raises `UnknownWord`."""
    return atlas.vocabulary.words[atlas.vocabulary.id(text)]


def known_word(atlas: Atlas, text: str, page: str = "") -> str:
    """As `spelling`, but an unknown word ends `page`, with near spellings that lead back to the same view."""
    try:
        return spelling(atlas, text)
    except UnknownWord as error:
        remedy = "" if error.suggestions else " Try a single, commoner word."
        st.info(as_markdown(f"{quoted(error.word)} is not in this atlas.{remedy}"), icon=":material/search_off:")
        if error.suggestions:
            st.html(chips((view_link(word, page, word=word) for word in error.suggestions), "Did you mean"))
        st.stop()
