"""Which words hold the spaces together, and are they better than chance?"""

import streamlit as st

from pages.parts.anchors.comparison import show_maps, show_strategies
from pages.parts.anchors.ranking import show_ranking
from pages.parts.anchors.recipe import show_recipe
from pages.parts.anchors.why import show_why
from pages.shared.atlas import current_atlas
from pages.shared.page import start_page
from pages.shared.recipe import show_recipe_note, with_recipe

VIEWS = {
    "Ranking": show_ranking,
    "Why a word": show_why,
    "Strategies": show_strategies,
    "Maps": show_maps,
    "Your recipe": show_recipe,
}

start_page("Anchors", "Which words hold the spaces together, and are they better than chance?")
atlas = with_recipe(current_atlas())
_ = atlas.alignment  # An atlas with one space says here that it has none.
with st.container():  # Always there, so that the tabs keep their place when the note comes and goes.
    show_recipe_note(changeable=False)

for tab, show in zip(st.tabs(list(VIEWS), key="view", bind="query-params"), VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            show(atlas)
