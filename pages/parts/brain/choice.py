"""The controls that say which maps to show: the model, the word or phrase, its senses, and a second word."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import streamlit as st

from neurosem_core import BrainModel, NeurosemError
from neurosem_core.brain.composition import Composition, is_phrase, map_of_text
from neurosem_core.brain.maps import BrainMap, Status
from neurosem_core.brain.model import embedded_models
from pages.shared.atlas import current_atlas
from pages.shared.brain import open_model
from pages.shared.library import own_brain_models
from pages.shared.page import friendly_errors
from pages.shared.senses import sense_view
from pages.shared.text import as_markdown, chips, link, shown
from pages.shared.words import example_words, known_word, search_box, selected_text, url_box

_EXAMPLES = ("pain", "music", "face", "money", "hammer", "granite")
_WHOLE = "whole word"
_KINDS = {Status.TRAINED_ON: "fitted", Status.HELD_OUT: "held out", Status.MEASURED: "measured"}


@dataclass(frozen=True)
class Shown:
    """A map, the word that it is of (None for a phrase), and the Python that makes it."""

    map: BrainMap
    word: str | None
    code: str


@dataclass(frozen=True)
class Choice:
    """One map, or two to compare. `key` changes whenever they do."""

    model: BrainModel
    source: str
    shown: list[Shown]

    @property
    def maps(self) -> list[BrainMap]:
        """With their difference, if there are two."""
        maps = [one.map for one in self.shown]
        return [*maps, maps[0] - maps[1]] if len(maps) == 2 else maps

    @property
    def doubtful(self) -> bool:
        return all(one.map.doubtful for one in self.shown)

    @property
    def key(self) -> tuple[str, ...]:
        return self.model.fingerprint, *(one.code for one in self.shown)


def choose() -> Choice:
    models: dict[str, str | Path] = {name: name for name in embedded_models()} | own_brain_models()
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        boxes, suggestions = st.container(horizontal=True, width="content"), st.container(key="brain-examples")
        picker = st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall")
        picker.caption("Model", width="content")
        name = picker.selectbox(
            "Model",
            list(models),
            format_func=shown,
            key="model",
            bind="query-params",
            label_visibility="collapsed",
            width=150,
        )
    examples = example_words(current_atlas(), _EXAMPLES)
    with boxes:
        text = search_box(examples[0], "Word or phrase", 230)
        other = st.query_params.get("versus", "").strip()
        url_box("versus", other, "Compare with", "Compare with…", 190)
    model = open_model(models[name])
    if model.stimuli.words and not selected_text():
        text = model.stimuli.words[0]
    offered = model.stimuli.words[:: max(len(model.stimuli.words) // 6, 1)][:6] or examples
    suggestions.html(chips((link(word, "brain", "", word=word, model=name) for word in offered), "Try"))

    with st.container(horizontal=True, vertical_alignment="center", key="brain-variants"):
        how = _composition() if is_phrase(model, text) or is_phrase(model, other) else "additive"
        chosen = _pick(_variants(model, text, how))
    if other:
        with friendly_errors():
            chosen = [chosen[0], _of_text(model, other, how)]
    if len(chosen) == 2 and chosen[0].code == chosen[1].code:
        chosen.pop()
    return Choice(model, str(models[name]), chosen)


def _composition() -> Composition:
    ways: list[Composition] = ["additive", "multiplicative"]
    how = st.radio("Combine", ways, key="combine", horizontal=True, label_visibility="collapsed", bind="query-params")
    st.caption("The mean of the words' maps, or the places where all are above average.", width="content")
    return how


def _of_text(model: BrainModel, text: str, how: Composition) -> Shown:
    found = map_of_text(model, text, how)
    if is_phrase(model, text):
        return Shown(found, None, f"map_of_text(brain, {text!r}, {how!r})")
    return Shown(found, found.label, f"brain.map({found.label!r})")


def _variants(model: BrainModel, text: str, how: Composition) -> dict[str, Shown]:
    """By name: the text's prediction, a trained word's other maps, and a map for each sense."""
    if not is_phrase(model, text) and model.features.table.row(text) < 0:
        text = known_word(model.atlas, text, "brain")
    whole = _of_text(model, text, how)
    if (word := whole.word) is None:
        return {_WHOLE: whole}
    variants = {_WHOLE: whole}
    if len(maps := model.maps(word)) > 1:
        variants = {
            _KINDS[status]: Shown(
                replace(found, label=f"{word}, {_KINDS[status]}"), word, f"brain.maps({word!r})[{status.value!r}]"
            )
            for status, found in reversed(maps.items())
        }
    with suppress(NeurosemError):  # A model that reads no vectors has no maps of senses.
        variants |= _senses(model, word)
    return variants


def _senses(model: BrainModel, word: str) -> dict[str, Shown]:
    """The senses as the Word page shows them to this visitor, if there are several."""
    count = st.query_params.get(f"senses-of-{word}", "")
    view = sense_view(model.atlas, word, int(count) if count.isdecimal() and len(count) < 4 else None)
    senses = f"atlas.senses({word!r})" if view.granularity is None else f"atlas.senses({word!r}, {view.granularity!r})"
    return {
        sense.label: Shown(
            model.map_of_vector(sense.vector, label := f"{word}: {sense.label}"),
            word,
            f"brain.map_of_vector({senses}[{number}].vector, {label!r})",
        )
        for number, sense in enumerate(view.senses if len(view.senses) > 1 else [])
    }


def _pick(variants: dict[str, Shown]) -> list[Shown]:
    """The last two that the visitor picked, or else the first."""
    names = list(variants)
    if len(names) == 1:
        return [variants[names[0]]]
    if len(picked := st.session_state.get("show") or []) > 2:
        st.session_state["show"] = picked[-2:]
    picked = st.pills(
        "Show",
        names,
        selection_mode="multi",
        format_func=as_markdown,
        key="show",
        bind="query-params",
        label_visibility="collapsed",
    )
    st.caption("Pick one to see its map, or two to contrast them.", width="content")
    return [variants[name] for name in picked[-2:] or names[:1]]
