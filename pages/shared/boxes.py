"""A box for a longer text, which the address keeps."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote_plus

import streamlit as st

from pages.shared.text import shown

_LONGEST_IN_ADDRESS = 30_000  # The server refuses a request of about twice this.


def text_in_address(widget: Callable[..., Any], label: str, default: str, key: str, **options: Any) -> str:
    """Draw `widget`, which shows and sets `?key=`, and return its text. A text too long for that stays in the session.

    Streamlit's own binding would put a link's words on the projector unmasked, and any length in the address.
    """
    box = f"box-{key}"

    def write_address() -> None:
        if _fits_address(st.session_state[box]):
            st.query_params[key] = st.session_state[box]
        else:
            st.query_params.pop(key, None)

    held = st.session_state.get(box, "")
    text = st.query_params.get(key, default) if _fits_address(held) else held
    st.session_state[box] = shown(text)
    widget(label, key=box, on_change=write_address, **options)
    return text


def _fits_address(text: str) -> bool:
    return len(quote_plus(text)) <= _LONGEST_IN_ADDRESS
