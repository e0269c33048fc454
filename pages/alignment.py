"""What did alignment do?"""

import streamlit as st

from pages.parts.alignment import sections
from pages.parts.alignment.view import choose_view
from pages.shared.atlas import current_atlas
from pages.shared.page import start_page
from pages.shared.recipe import show_recipe_note, with_recipe

start_page("Alignment", "Each topic's space has axes of its own. What changes once they are turned to match?")
atlas = with_recipe(current_atlas())
show_recipe_note()
view = choose_view(atlas)

picture, point = st.columns([3, 1], gap="medium")
with point:
    selected = sections.show_point(atlas, view)
gain, distances = st.columns([5, 3], gap="large")
with gain:
    sections.show_gain(atlas, view)
if len(view.words) > 1:
    with distances:
        sections.show_distances(atlas, view)
sections.show_components(atlas, view)
sections.show_python(atlas, view)
# Last, so that everything else is on the screen and answers while a layout is worked out.
with picture:
    sections.show_picture(atlas, view, selected)
