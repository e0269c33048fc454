"""The atlas that this visitor has open, and caches that cannot confuse it with another."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import streamlit as st
from threadpoolctl import threadpool_limits

from neurosem_core import Atlas
from pages.shared.library import chosen_atlas

Function = TypeVar("Function", bound=Callable[..., Any])


def current_atlas() -> Atlas:
    folder = chosen_atlas()
    # A rebuilt atlas is a new folder under the old name.
    return _open(folder, folder.stat().st_mtime_ns if folder and folder.exists() else 0)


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
def _open(folder: Path | None, written: int) -> Atlas:
    # The dashboard's products are small: BLAS threads double their CPU time, which other visitors need.
    threadpool_limits(1, "blas")
    return Atlas.open(folder)
