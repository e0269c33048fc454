"""The one way by which words reach the screen: masked in a classroom, and never read as markup."""

import html
import re
from collections.abc import Iterable, Mapping
from typing import Literal
from urllib.parse import urlencode

import streamlit as st

from pages.shared.masking import is_masked, mask
from pages.shared.settings import in_classroom

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def shown(text: str) -> str:
    """Text as this server may show it."""
    return mask(text) if in_classroom() else text


def as_markdown(text: str) -> str:
    """For labels, captions and messages."""
    return _PUNCTUATION.sub(r"\\\g<0>", shown(text))


def as_html(text: str) -> str:
    """For `st.html`."""
    return html.escape(shown(text))


def link(label: str, page: str = "", css_class: str = "onward", /, **query: object) -> str:
    """HTML for a link to a view of the dashboard, which opens with no reload. The Word page is `page=""`.

    There is no link to a masked word, since the browser would spell out its address.
    """
    if in_classroom() and is_masked(" ".join(map(str, query.values()))):
        return f'<span class="muted">{as_html(label)}</span>'
    address = html.escape(f"./{page}?{urlencode(query, doseq=True)}")
    return f'<a class="visit {css_class}" href="{address}">{as_html(label)}</a>'


def view_link(label: str, page: str, **changes: object) -> str:
    """HTML for a link to the present view, which is on `page`, with some parameters changed."""
    return link(label, page, "", **{name: st.query_params.get_all(name) for name in st.query_params} | changes)


def word_link(word: str, css_class: str = "") -> str:
    """HTML for a word that opens its page."""
    return link(word, "", css_class, word=word)


def chips(links: Iterable[str], lead: str = "") -> str:
    """HTML for a row of `links`, which are HTML, after a muted `lead`."""
    return f'<div class="chips"><span class="muted">{as_html(lead)}</span> {" ".join(links)}</div>'


def show_words(words: Iterable[str], lead: str = "", width: Literal["stretch", "content"] = "stretch") -> None:
    """A row of words to click."""
    st.html(chips(map(word_link, words), lead), width=width)


def finding(text: str, onward: str = "") -> str:
    """HTML for the sentence that a view comes down to. `onward` is a `link` after it."""
    return f'<p class="finding">{as_html(text)} {onward}</p>'


def amounts(values: Mapping[str, str]) -> str:
    """HTML for a row of figures, each above its name."""
    items = "".join(f"<div><b>{as_html(value)}</b>{as_html(name)}</div>" for name, value in values.items())
    return f'<div class="amounts">{items}</div>'


def heading(title: str, reading: str = "", method: str = "", extras: str = "") -> str:
    """HTML for a view's title, its line on how to read it, and its method behind a help mark. `extras` is HTML."""
    note = f'<details class="method"><summary aria-label="Method">?</summary><p>{as_html(method)}</p></details>'
    return (
        f'<div class="heading"><h3>{as_html(title)}</h3>{note if method else ""}{extras}</div>'
        f'<p class="reading">{as_html(reading)}</p>'
    )
