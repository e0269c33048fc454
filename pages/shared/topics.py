"""The control that picks a topic."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

from neurosem_core import Atlas, NeurosemError
from neurosem_core.studies.topic_profiles import topic_about
from pages.shared.text import as_markdown, shown

Default = TypeVar("Default", int, None)


def select_topic(
    atlas: Atlas, key: str, label: str, default: Default, among: Sequence[int] | None = None, width: int = 280
) -> int | Default:
    """A box of topics that shows and sets `?key=`, the topic's number. With no `default` it can be left empty.

    The URL holds a number since a name may be masked, and `default` may change with the selected word. Unless
    the choice is `among` a few, a typed word picks the topic that is about it.
    """
    options = list(range(len(atlas.labels)) if among is None else among)
    by_number = {str(topic): topic for topic in options}
    chosen = by_number.get(st.query_params.get(key, ""), default)
    widget = f"topic-{key}"
    st.session_state[widget] = chosen
    if refusal := st.session_state.pop(f"{widget}-refusal", None):
        st.toast(as_markdown(refusal), icon=":material/search_off:")
    st.selectbox(
        label,
        options,
        None if default is None else 0,
        format_func=lambda topic: shown(topic if isinstance(topic, str) else atlas.labels[topic]),
        key=widget,
        on_change=lambda: _take_choice(atlas, key, widget),
        placeholder="All topics",
        label_visibility="collapsed",
        accept_new_options=among is None and atlas.topic_model is not None,
        filter_mode="contains",
        width=width,
    )
    return chosen


def _take_choice(atlas: Atlas, key: str, widget: str) -> None:
    choice = st.session_state[widget]
    try:
        choose_topic(key, topic_about(atlas, choice.strip()) if isinstance(choice, str) else choice)
    except NeurosemError as error:
        st.session_state[f"{widget}-refusal"] = str(error)


def choose_topic(key: str, topic: int | None) -> None:
    if topic is None:
        st.query_params.pop(key, None)
    else:
        st.query_params[key] = str(topic)
