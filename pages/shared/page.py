"""The frame around every page: navigation, the style sheet, and what happens to a user's mistake."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import streamlit as st

from neurosem_core import NeurosemError
from neurosem_core.paths import APP_DIR
from pages.shared.atlas import current_atlas
from pages.shared.library import atlas_name, default_atlas
from pages.shared.settings import in_classroom
from pages.shared.text import as_html, as_markdown
from pages.shared.theme import apply_theme

PAGES = {
    "word": "Word",
    "alignment": "Alignment",
    "context": "In context",
    "polysemy": "Polysemy",
    "topics": "Topics",
    "anchors": "Anchors",
    "brain": "Brain",
    "encoding": "Encoding",
    "benchmarks": "Benchmarks",
    "lessons": "Lessons",
    "your_data": "Your data",
}
_ICON = str(Path(__file__).with_name("icon.svg"))


def run_dashboard() -> None:
    st.session_state["routed"] = True
    page = _navigation()
    st.set_page_config(page_title=f"{page.title} · neurosem", page_icon=_ICON, layout="wide")
    st.logo(_ICON, size="large")
    apply_theme()
    _show_atlas_note()
    with friendly_errors():
        page.run()


def start_page(title: str = "", lead: str = "") -> None:
    """The first call of every page. `lead` is the question that the page answers, in Markdown.

    Until `st.navigation` has run once, Streamlit serves a deep link by running that page's script alone. This routes
    such a visit through app.py.
    """
    if not st.session_state.pop("routed", False):
        _navigation()
        st.rerun()
    if title:
        with st.container(horizontal=True, vertical_alignment="bottom", key="page-heading"):
            st.title(title, anchor=False, width="content")
            st.caption(lead)


@contextmanager
def friendly_errors() -> Iterator[None]:
    """Show a user's mistake as a note, and go on after the block."""
    try:
        yield
    except NeurosemError as error:
        st.info(as_markdown(str(error)), icon=":material/info:")


def fragment(section: Callable[..., None]) -> Callable[..., Any]:
    """`st.fragment`, with the friendly errors that a section loses when it reruns outside app.py."""

    @functools.wraps(section)
    def guarded(*args: Any, **kwargs: Any) -> None:
        with friendly_errors():
            section(*args, **kwargs)

    return st.fragment(guarded)


def _show_atlas_note() -> None:
    """Which atlas is open, if not the usual one, and anything that colours all its figures."""
    notes = [f"Atlas: <b>{as_html(atlas_name())}</b>."] if atlas_name() != default_atlas() else []
    with suppress(NeurosemError):  # A page that needs the atlas says why it will not open.
        if caveat := current_atlas().manifest.get("caveat"):
            notes.append(as_html(caveat))
    if notes:
        st.html(f'<p class="reading">{" ".join(notes)}</p>')


def _navigation() -> Any:
    pages = [
        st.Page(APP_DIR / "pages" / f"{name}.py", title=title, url_path=name, default=name == "word")
        for name, title in PAGES.items()
        if not (name == "your_data" and in_classroom())
    ]
    return st.navigation(pages, position="top")
