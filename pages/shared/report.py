"""The download of a word's whole page."""

import streamlit as st

from neurosem_core import Atlas
from neurosem_core.exchange.parts import file_name
from neurosem_core.senses.tree import Granularity
from pages.shared.settings import in_classroom


def report_button(atlas: Atlas, word: str, granularity: Granularity = None, names: tuple[str, ...] = ()) -> None:
    """The report is made only on a click. It is not masked, so a classroom has no such button."""
    if in_classroom():
        return

    def report() -> str:
        from neurosem_core.exchange.report import word_report

        return word_report(atlas, word, granularity, names)

    st.download_button(
        "Save this page as HTML",
        report,
        file_name("report", word, ".html"),
        "text/html",
        key="report",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
