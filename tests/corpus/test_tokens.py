import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurosem_core.corpus.tokens import normalise, tokenise, word_spans


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The well-known Python's eggs.", "the well known python eggs"),
        ("Don’t ask O'Brien", "don't ask o'brien"),
        ("l'homme qu'il aime", "l homme qu il aime"),
        ("U.S. prices rose 3.5% to 1,000.", "u.s prices rose 3.5 to 1,000"),
        ("null NaN NA None true 007", "null nan na none true 007"),
        ("Straße İstanbul ΟΔΟΣ Ёлка", "straße istanbul οδος ёлка"),
        ("नमस्ते दुनिया। שָׁלוֹם", "नमस्ते दुनिया שָׁלוֹם"),
        ("ﬁsh Ｊａｖａ™ co\u00adoperate new_york", "fish java cooperate new_york"),
        ("🐍 — … ", ""),
    ],
)
def test_words(text, words):
    assert tokenise(text) == unicodedata.normalize("NFC", words).split()


@given(st.text("aeiouncÅéñüǘệΆйё한글 .-"))
def test_composed_and_decomposed_text_give_the_same_words(text):
    assert tokenise(unicodedata.normalize("NFD", text)) == tokenise(unicodedata.normalize("NFC", text))


@given(st.text())
def test_spans_point_at_the_words(text):
    assert [normalise(text[start:end]) for start, end in word_spans(text)] == tokenise(text)
