"""The few lines of Python that reproduce a view."""

import textwrap

import streamlit as st

from pages.shared.library import chosen_atlas
from pages.shared.settings import visitors_trusted
from pages.shared.text import shown


def show_code(code: str, key: str = "code", *, opens_atlas: bool = True) -> None:
    """A folded listing of `code`, after the lines that define `atlas`. Put users' words in with `{word!r}`."""
    fold = st.expander("Do this in Python", icon=":material/code:", key=key, on_change="rerun", type="compact")
    if not fold.open:  # The highlighter is 1.5 MB of script, which only a reader of the code should wait for.
        return
    folder = chosen_atlas()
    argument = "" if folder is None else repr(str(folder) if visitors_trusted() else folder.name)
    opening = f"from neurosem_core import Atlas\n\natlas = Atlas.open({argument})\n" if opens_atlas else ""
    fold.code(shown(opening + textwrap.dedent(code).strip()), language="python")
