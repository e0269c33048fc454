"""The controls and data that lessons share. Every control lives in the URL."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

from neurosem_core import NeurosemError
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.lessons.sample import Sample
from pages.shared.atlas import cached
from pages.shared.boxes import text_in_address
from pages.shared.words import search_box

Option = TypeVar("Option")

SAMPLE_CODE = """
from neurosem_core.lessons.sample import Sample

sample = Sample.open()"""


@cached(1)
def sample() -> Sample:
    return Sample.open()


def source() -> str:
    """Where the embedded counts come from, for a sentence."""
    return f"{sample().n_tokens / 1e6:.1f} million words of Wikipedia"


def choice(label: str, key: str, options: Sequence[str]) -> str:
    return st.radio(label, options, key=key, bind="query-params", horizontal=True)


def slider(label: str, key: str, low: int, high: int, default: int, step: int = 1) -> int:
    return st.slider(label, low, high, default, step, key=key, bind="query-params")


def stops(label: str, key: str, options: Sequence[Option], default: Option) -> Option:
    """A slider with uneven steps."""
    return st.select_slider(label, options, default, key=key, bind="query-params")


def switch(label: str, key: str, default: bool = False) -> bool:
    return st.toggle(label, default, key=key, bind="query-params")


def text_box(label: str, default: str, key: str = "text", height: int = 170) -> str:
    return text_in_address(st.text_area, f"{label} (Ctrl+Enter applies)", default, key, height=height)


def line_box(label: str, default: str, key: str) -> str:
    return text_in_address(st.text_input, label, default, key, autocomplete="off")


def word_box(default: str) -> str:
    """The dashboard's selected word, or `default`."""
    return search_box(default, width=300)


def word_list(text: str, fewest: int, most: int) -> list[str]:
    """The distinct words of a typed list."""
    words = list(dict.fromkeys(tokenise(text[: 100 * most])))
    if len(text) > 100 * most or not fewest <= len(words) <= most:
        raise NeurosemError(f"Write {fewest} to {most} different words, with spaces between them.")
    return words
