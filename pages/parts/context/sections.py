"""The two views of the In context page."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.senses.results import Comparison, Reading
from pages.parts.context.examples import offered_words, starting_pair, starting_sentence
from pages.parts.context.readings import reading_card, tagged_sentence
from pages.shared.code import show_code
from pages.shared.notes import visitor_notes
from pages.shared.page import fragment
from pages.shared.senses import percent, show_cards
from pages.shared.tables import table_frame
from pages.shared.text import as_html, as_markdown, chips, link, shown
from pages.shared.words import known_word, search_box, selected_text

_LONGEST_SENTENCE = 600
_COMPARE = "Compare two sentences"
_METHOD = (
    "Each sense has a typical context. The sentence's words are weighed against each, starting from the senses' "
    "shares. A deciding word's number is how far it raised the log odds of the winning sense. These are the model's "
    "estimates: it can only choose among the senses that it found in its corpus."
)


@fragment
def show_tagging(atlas: Atlas) -> None:
    sentence = _sentence_box("sentence", starting_sentence(atlas, selected_text()), "Type a sentence")
    st.html(chips((link(word, "context", "", word=word) for word in offered_words(atlas)), "Try a sentence with"))
    if not (readings := [_as_visitors(atlas, sentence, reading) for reading in atlas.tag(sentence)]):
        st.caption("No word here has several senses in this atlas. The Polysemy page lists those that do.")
        return
    st.html(tagged_sentence(sentence, readings))
    explained = "Each word with several senses, and the words that decided it."
    with table_frame(_table(readings), "readings", "How each word was read", explained, _METHOD):
        show_cards([reading_card(sentence, reading) for reading in readings], most_across=4)
    show_code(
        f"""
        for reading in atlas.tag({sentence!r}):
            print(reading.word, reading.sense.label, reading.probability, reading.cues)
        """
    )


def show_comparison(atlas: Atlas) -> None:
    examples = offered_words(atlas, pairs=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        text = search_box(examples[0])
        st.html(chips((link(word, "context", "", word=word, view=_COMPARE) for word in examples), "Try"))
    _compare(atlas, known_word(atlas, text, "context"))


@fragment
def _compare(atlas: Atlas, word: str) -> None:
    sentences, columns = [], st.columns(2)
    for column, name, default in zip(columns, ("first", "second"), starting_pair(atlas, word), strict=True):
        with column:
            sentences.append(_sentence_box(name, default, f"The {name} sentence"))
    if not all(sentence.strip() for sentence in sentences):
        st.caption(as_markdown(f"Type two sentences that use “{word}”. It may be inflected."))
        return
    notes = visitor_notes(atlas)
    granularity = notes.granularity(atlas, word)
    found = atlas.compare_uses(word, sentences[0], sentences[1], granularity)
    st.html(_verdict(word, found))
    for column, sentence, reading in zip(st.columns(2), sentences, (found.first, found.second), strict=True):
        named = replace(reading, senses=notes.named(reading.senses))
        column.html(tagged_sentence(sentence, [named], cues=True) + reading_card(sentence, named))
    arguments = ", ".join(map(repr, filter(None, (word, *sentences, granularity))))
    show_code(f"found = atlas.compare_uses({arguments})\nprint(found.same, found.probability)")


def _verdict(word: str, found: Comparison) -> str:
    readings = {"first": found.first, "second": found.second}
    remarks = [f"The model puts the chance of the same meaning at {percent(found.probability)}."]
    for name, reading in readings.items():
        if reading.span is None:
            remarks.append(f"The {name} sentence lacks “{word}”, so all of it was taken as context.")
        elif not reading.informed and len(reading.senses) > 1:
            remarks.append(f"The {name} sentence has no useful context, so the senses' shares stand in.")
    if found.same != (found.first.sense.leaves == found.second.sense.leaves):
        remarks.append("The verdict weighs the contexts themselves too, so it can differ from the two tags.")
    answer = "the same meaning" if found.same else "different meanings"
    title = f"Perhaps {answer}" if 0.3 < found.probability < 0.7 else answer.capitalize()
    return (
        f'<div class="comparison"><i>{"=" if found.same else "≠"}</i><div><h3>{title}</h3>'
        f'<p class="reading">{as_html(" ".join(remarks))}</p></div></div>'
    )


def _sentence_box(parameter: str, default: str, placeholder: str) -> str:
    """A box that reruns as one types, and keeps its text in the URL."""
    linked = st.query_params.get(parameter, "")
    if (
        parameter in st.session_state
        and st.session_state[parameter] == st.session_state.get(f"example-{parameter}") != default
    ):
        st.session_state[parameter] = default  # An example that was left as it is gives way to the new word's.
    st.session_state[f"example-{parameter}"] = default
    return st.text_input(
        placeholder,
        default,
        _LONGEST_SENTENCE,
        parameter,
        live=True,
        placeholder=placeholder,
        autocomplete="off",
        label_visibility="collapsed",
        # A link must not put a masked word into the box.
        bind="query-params" if shown(linked) == linked else None,
    )


def _as_visitors(atlas: Atlas, sentence: str, reading: Reading) -> Reading:
    """The reading under the visitor's merges and names."""
    notes = visitor_notes(atlas)
    if reading.span and (granularity := notes.granularity(atlas, reading.word)):
        reading = atlas.read(reading.word, sentence, granularity)
    return replace(reading, senses=notes.named(reading.senses))


def _table(readings: Sequence[Reading]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "word": reading.word,
            "sense": reading.sense.label,
            "probability": reading.probability,
            "informed": reading.informed,
            "deciding_words": [cue.word for cue in reading.cues],
        }
        for reading in readings
    )
