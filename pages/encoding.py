"""How well do predictions match measured brains?"""

import streamlit as st

from pages.parts.encoding.measured import show_measured, show_voxel_map
from pages.parts.encoding.pairs import show_confusions, show_duel
from pages.parts.encoding.scores import show_accuracy, show_details, show_sweeps
from pages.parts.encoding.view import choose_view
from pages.shared.page import start_page

start_page("Encoding", "How well do predictions match measured brains?")
view = choose_view()
left, right = st.columns([5, 3], gap="large")
with left:
    show_accuracy(view)
with right:
    show_duel(view)
st.divider()
show_measured(view)
st.divider()
show_voxel_map(view)
st.divider()
show_confusions(view)
st.divider()
show_sweeps(view)
st.divider()
show_details(view)
