"""What is each topic about, and which words change meaning in it?"""

import streamlit as st

from neurosem_core import NeurosemError
from pages.parts.topics.overview import default_topics, show_map, show_topic, show_topic_list
from pages.parts.topics.shifts import show_departures, show_differences
from pages.shared.atlas import current_atlas
from pages.shared.code import show_code
from pages.shared.page import friendly_errors, start_page
from pages.shared.recipe import recipe_code, show_recipe_note, with_recipe

start_page("Topics", "What is each topic about, and which words change meaning in it?")
atlas = with_recipe(current_atlas())
if not atlas.labels:
    raise NeurosemError(
        "This atlas has a single space and no topics. Build one from a corpus, or import several files."
    )
show_recipe_note()

defaults = default_topics(atlas)
mapped, about = st.columns([4, 3], gap="large")
with about:
    topic = show_topic(atlas, defaults[0])
with mapped:
    show_map(atlas, topic)
with friendly_errors():
    show_departures(atlas, topic)
comparison = ""
with friendly_errors():
    comparison = show_differences(atlas, topic, defaults)
show_topic_list(atlas)
first, second = st.session_state["topic-first"], st.session_state["topic-second"]
show_code(
    f"{recipe_code(atlas)}from neurosem_core.figures.topics import differences_figure, topic_map_figure\n"
    "from neurosem_core.studies.topic_profiles import top_words, topic_map\n"
    "from neurosem_core.studies.topic_shifts import departures, differences\n\n"
    f"topic_map_figure(topic_map(atlas), {topic})\n"
    + (f"top_words(atlas, {topic}, relevance={st.session_state['relevance']})\n" if atlas.topic_model else "")
    + f"departures(atlas, {topic})\n"
    + f"words = {comparison}\ndifferences_figure(words, atlas.labels[{first}], atlas.labels[{second}])"
    * bool(comparison)
)
