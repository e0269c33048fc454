import numpy as np
import pytest

from neurosem_core import UnknownWord
from neurosem_core.corpus.vocabulary import Vocabulary

WORDS = ("the", "apple", "Apple", "python", "café", "new", "york", "new_york", "new_york_city", "1990")
VOCABULARY = Vocabulary(WORDS, np.arange(len(WORDS), 0, -1), np.arange(len(WORDS)) == 0)


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("Apple", "Apple"),
        ("APPLE", "apple"),
        ("  Python\n", "python"),
        ("CAFE\u0301", "café"),
        ("New  York", "new_york"),
    ],
)
def test_lookup_is_exact_first_and_then_forgiving(typed, word):
    assert WORDS[VOCABULARY.id(typed)] == word


@pytest.mark.parametrize(
    ("typed", "suggestions"),
    [
        ("pyhton", ["python"]),
        ("python?", ["python"]),
        ("the python", ["the", "python"]),
        ("", []),
        ("🐍", []),
        ("z" * 10**4, []),
    ],
    ids=range(6),
)
def test_unknown_words_get_suggestions_and_a_short_message(typed, suggestions):
    with pytest.raises(UnknownWord) as caught:
        VOCABULARY.id(typed)
    assert caught.value.suggestions == suggestions
    assert len(str(caught.value)) < 150


def test_text_finds_the_longest_terms():
    ids = VOCABULARY.encode("The new python of New York City, and York, New York")
    assert VOCABULARY.spell(ids) == ["the", "new", "python", "new_york_city", "york", "new_york"]


def test_content_words_are_no_stop_words_or_numbers():
    assert [word for word, content in zip(WORDS, VOCABULARY.content, strict=True) if not content] == ["the", "1990"]
