"""The control that picks a topic."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

from neurosem_core import Atlas
from pages.shared.text import shown

Default = TypeVar("Default", int, None)


def select_topic(
    atlas: Atlas, key: str, label: str, default: Default, among: Sequence[int] | None = None, width: int = 280
) -> int | Default:
    """A box of topics that shows and sets `?key=`, the topic's number. With no `default` it can be left empty.

    The URL holds a number since a name may be masked, and `default` may change with the selected word.
    """
    options = list(range(len(atlas.labels)) if among is None else among)
    by_number = {str(topic): topic for topic in options}
    chosen = by_number.get(st.query_params.get(key, ""), default)
    widget = f"topic-{key}"
    st.session_state[widget] = chosen
    st.selectbox(
        label,
        options,
        None if default is None else 0,
        format_func=lambda topic: shown(atlas.labels[topic]),
        key=widget,
        on_change=lambda: choose_topic(key, st.session_state[widget]),
        placeholder="All topics",
        label_visibility="collapsed",
        width=width,
    )
    return chosen


def choose_topic(key: str, topic: int | None) -> None:
    if topic is None:
        st.query_params.pop(key, None)
    else:
        st.query_params[key] = str(topic)
