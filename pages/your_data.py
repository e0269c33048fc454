"""Build, import, switch and export atlases and brain models."""

import streamlit as st

from pages.parts.your_data.building import show_building
from pages.parts.your_data.exporting import show_exporting
from pages.parts.your_data.importing import show_importing
from pages.parts.your_data.jobs import show_jobs
from pages.parts.your_data.shelves import show_atlases, show_brain_models
from pages.shared.page import friendly_errors, start_page
from pages.shared.settings import visitors_trusted

start_page("Your data", "And on my corpus? Build an atlas from your text, bring your vectors, or take everything out.")

shelves, work = st.columns([2, 3], gap="large")
with shelves:
    with friendly_errors():
        show_atlases()
    with friendly_errors():
        show_brain_models()

with work:
    if not visitors_trusted():
        st.info(
            "Other machines can reach this server, so its visitors cannot name its files, upload or build. "
            "Run `neurosem` on your own machine, or ask the operator to serve with `--trust-visitors`.",
            icon=":material/lock:",
        )
        st.stop()
    with st.container():
        show_jobs()
    # All three are drawn, since a tab that is not would forget its uploads.
    tabs = st.tabs(["Build from text", "Import vectors", "Export"])
    for tab, show in zip(tabs, (show_building, show_importing, show_exporting), strict=True):
        with tab, friendly_errors():
            show()
