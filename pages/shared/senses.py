"""The senses of a word as this visitor sees them, and the cards that lead the Word page."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.figures.labels import short_label
from neurosem_core.senses.results import Sense, SenseTree
from neurosem_core.senses.tree import Leaves
from neurosem_core.studies.sense_evidence import best_examples, one_sense_statement, stability_level
from pages.shared.atlas import cached
from pages.shared.notes import visitor_notes
from pages.shared.text import as_html, heading, show_words, word_link
from pages.shared.theme import css_colour, glyph

Granularity = int | tuple[Leaves, ...] | None

_DOTS = {"stable": "●●●", "fairly stable": "●●○", "unstable": "●○○"}
_USES_FOR_EXAMPLES = 400
_JUMP = '<a class="jump" href="#sense-details">Evidence and notes ↓</a>'
_METHOD = (
    "Senses are found with no dictionary and no labels: the word's uses are clustered by the words around them, and "
    "clusters that mean the same are merged. The slider cuts that tree of merges higher or lower. Labels are made by "
    "the model. “Like” lists neighbours that belong to this sense alone, “with” the words that it is used with, “in” "
    "its topics and “from” its documents. The dots tell how well a sense comes back when the uses are resampled."
)


@dataclass(frozen=True, eq=False)
class SenseView:
    """A word's senses under the visitor's slider, merges and names. `granularity` is for the atlas's methods."""

    word: str
    tree: SenseTree
    granularity: Granularity
    senses: list[Sense]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sense.label for sense in self.senses)


def sense_view(atlas: Atlas, word: str, n_senses: int | None = None) -> SenseView:
    """The visitor's view of a word, as the atlas spells it. Nothing is drawn."""
    notes = visitor_notes(atlas)
    granularity = notes.granularity(atlas, word, n_senses)
    return SenseView(word, atlas.sense_tree(word), granularity, notes.named(atlas.senses(word, granularity)))


def show_senses(atlas: Atlas, word: str) -> SenseView:
    """The slider and the cards."""
    tree = atlas.sense_tree(word)
    with st.container(key="senses", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", key="senses-bar"):
            title = st.container()
            if forms := atlas.forms(word):
                show_words(forms[:5], "Other forms", width="content")
            n_senses = _slider(word, tree)
        view = sense_view(atlas, word, n_senses)
        title.html(
            heading(_title(atlas, view), method=_METHOD, extras=_JUMP if tree.induced or atlas.has_sentences else "")
        )
        sentences = examples(atlas, word, view.granularity) if atlas.has_sentences else None
        cards = [_card(atlas, view, position, sentences) for position in range(len(view.senses))]
        if len(cards) == 1:
            cards.append(f'<p class="one-sense">{as_html(_why_one(view))}</p>')
        show_cards(cards)
    return view


def show_cards(cards: list[str], most_across: int = 5) -> None:
    """HTML cards, in rows of about equal length."""
    n_rows = math.ceil(len(cards) / most_across)
    st.html(f'<div class="sense-cards" style="--columns:{math.ceil(len(cards) / n_rows)}">{"".join(cards)}</div>')


def sense_name(sense: Sense) -> str:
    """HTML for a sense's marker and name, in its colour."""
    own = css_colour(sense.colour)
    return f'<span class="sense-name" style="--own:{own}"><i>{glyph(sense.colour)}</i> {as_html(sense.label)}</span>'


def percent(share: float) -> str:
    """Never 0% or 100% for what is merely near them."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def stability_mark(sense: Sense) -> str:
    if sense.stability is None:
        return ""
    level = stability_level(sense.stability)
    about = f"Stability under resampling: {sense.stability:.2f} of 1"
    return f'<span class="stability" title="{about}"><i>{_DOTS[level]}</i> {level}</span>'


def marked_use(left: str, match: str, right: str) -> str:
    return f"<blockquote>{as_html(left)}<mark>{as_html(match)}</mark>{as_html(right)}</blockquote>"


def listed(neighbours: Iterable[str], collocates: Iterable[str], topics: Iterable[str], titles: Iterable[str]) -> str:
    """The lines of a card. All but `titles` are HTML. A line with nothing to say is left out."""
    lines = {
        "like": _items(neighbours),
        "with": _items(collocates),
        "in": _items(topics, "phrases"),
        "from": _items((f"<cite>{as_html(title)}</cite>" for title in titles), "phrases"),
    }
    return f"<dl>{''.join(f'<dt>{name}</dt>{items}' for name, items in lines.items() if items)}</dl>"


@cached(64)
def examples(atlas: Atlas, word: str, granularity: Granularity) -> pd.DataFrame:
    return best_examples(atlas.concordance(word, granularity, _USES_FOR_EXAMPLES), atlas.senses(word, granularity))


def _slider(word: str, tree: SenseTree) -> int | None:
    """None at the default. Each word has a key of its own, so that one word's setting does not pass to the next."""
    if tree.finest < 2:
        return None
    with st.container(horizontal=True, vertical_alignment="center", width=290, gap="xsmall", key="granularity"):
        st.html('<span class="muted">Coarse</span>', width="content")
        n_senses = st.slider(
            "Number of senses",
            1,
            tree.finest,
            tree.default,
            key=f"senses-of-{word}",
            bind="query-params",
            label_visibility="collapsed",
        )
        st.html('<span class="muted">Fine</span>', width="content")
    return None if n_senses == tree.default else n_senses


def _title(atlas: Atlas, view: SenseView) -> str:
    if not view.tree.induced:
        return "All its uses together"
    count = f"{len(view.senses)} senses" if len(view.senses) > 1 else "One sense"
    if view.granularity is None:
        return f"{count}, found in {view.tree.sampled:,} uses" if len(view.senses) > 1 else count
    cause = "after your merges" if visitor_notes(atlas).has_merges(view.word) else "at this setting"
    return f"{count} {cause} (the default is {view.tree.default})"


def _why_one(view: SenseView) -> str:
    if view.tree.default > 1:
        return f"All uses are taken together here. By default this word has {view.tree.default} senses."
    return one_sense_statement(view.tree)


def _card(atlas: Atlas, view: SenseView, position: int, sentences: pd.DataFrame | None) -> str:
    sense, notes = view.senses[position], visitor_notes(atlas)
    rows = listed(
        map(word_link, sense.neighbours[:10]),
        map(word_link, sense.collocates[:10]),
        (as_html(short_label(atlas.labels[topic])) for topic, _ in sense.topics[:3]),
        sense.titles[:4],
    )
    quotes = [] if sentences is None else sentences[sentences["sense"] == position].head(1).itertuples()
    quote = "".join(marked_use(use.left, use.match, use.right) for use in quotes)
    note = f'<p class="own-note">✎ {as_html(text)}</p>' if (text := notes.note_on(sense)) else ""
    share = (
        f'<div class="share"><b title="About {sense.uses:,} uses">{as_html(percent(sense.share))}</b>'
        f'<span class="bar"></span>{stability_mark(sense)}</div>'
    )
    return (
        f'<article class="sense-card" style="--own:{css_colour(sense.colour)};--share:{sense.share:.1%}">'
        f"<h4>{sense_name(sense)}</h4>{share if view.tree.induced else ''}{rows}{quote}{note}</article>"
    )


def _items(items: Iterable[str], css_class: str = "") -> str:
    spans = " ".join(f"<span>{item}</span>" for item in items)
    return spans and f'<dd class="{css_class}">{spans}</dd>'
