"""Which atlases and brain models a visitor can open, and which atlas they have open.

The URL holds a name, never a path. An atlas keeps sentences of its corpus, so visitors whom the operator does not trust
see only what was served to them.
"""

from pathlib import Path

import streamlit as st

from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.exchange.library import Shelf
from neurosem_core.paths import ASSETS_DIR, library_home
from pages.shared.settings import in_classroom, served_atlas, visitors_trusted

EMBEDDED, SERVED = "embedded", "served"
_CHOICE = "open-atlas"


def atlas_shelf() -> Shelf:
    return Shelf(library_home() / "atlases", (EMBEDDED, SERVED))


def brain_shelf() -> Shelf:
    return Shelf(library_home() / "brains", tuple(path.name for path in (ASSETS_DIR / "brain").glob("[!.]*")))


def atlases() -> dict[str, Path | None]:
    """Names and folders, the default first. The embedded atlas's folder is None."""
    listed: dict[str, Path | None] = {SERVED: served_atlas()} if served_atlas() else {}
    if not (listed and in_classroom()):
        listed[EMBEDDED] = None
    return {**listed, **(atlas_shelf().entries() if visitors_trusted() else {})}


def own_brain_models() -> dict[str, Path]:
    """The brain models on offer beside the embedded ones."""
    return brain_shelf().entries() if visitors_trusted() else {}


def default_atlas() -> str:
    return SERVED if served_atlas() else EMBEDDED


def atlas_name() -> str:
    """The name of the atlas that this visitor has open: the URL's, or else their last choice."""
    return st.query_params.get("atlas") or st.session_state.get(_CHOICE) or default_atlas()


def choose_atlas(name: str) -> None:
    st.session_state[_CHOICE] = name
    if name == default_atlas():
        st.query_params.pop("atlas", None)
    elif st.query_params.get("atlas") != name:
        st.query_params["atlas"] = name


def chosen_atlas() -> Path | None:
    """The folder of the open atlas; None for the embedded one. Links need not carry its name: this restores it."""
    name = atlas_name()
    listed = {name: served_atlas()} if name == default_atlas() else atlases()
    if name not in listed:
        st.session_state.pop(_CHOICE, None)
        raise NeurosemError(f"This server has no atlas {quoted(name)}. Go to any page in the menu for the usual one.")
    choose_atlas(name)
    return listed[name]
