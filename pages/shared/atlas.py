"""The atlas that this visitor has open, and caches that cannot confuse it with another."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import streamlit as st

from neurosem_core import Atlas
from pages.shared.settings import served_atlas

Function = TypeVar("Function", bound=Callable[..., Any])


def current_atlas() -> Atlas:
    return _open(served_atlas())


def cached(max_entries: int = 64) -> Callable[[Function], Function]:
    """Keep a function's latest results for all visitors, who share them and must not change them.

    An `Atlas` argument counts by its fingerprint. Give the others as small values: Streamlit hashes only a sample of a
    large array.
    """
    cache = st.cache_resource(
        max_entries=max_entries, show_spinner=False, hash_funcs={Atlas: lambda atlas: atlas.fingerprint}
    )
    return cast("Callable[[Function], Function]", cache)


@st.cache_resource(max_entries=4, show_spinner=False)
def _open(folder: Path | None) -> Atlas:
    return Atlas.open(folder)
