"""Which words have the most meanings?"""

import streamlit as st

from pages.parts.polysemy import sections
from pages.shared.atlas import current_atlas
from pages.shared.page import start_page

start_page("Polysemy", "Which words have the most meanings?")
atlas = current_atlas()
sections.show_browser(atlas)
floor, own_list = st.columns([2, 3], gap="large")
with floor:
    sections.show_floor(atlas)
with own_list:
    sections.show_word_list(atlas)
