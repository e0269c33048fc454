"""What does this word mean, and where?"""

import streamlit as st

from pages.parts.word import sections
from pages.shared.atlas import current_atlas
from pages.shared.brain import show_brain_strip
from pages.shared.page import start_page
from pages.shared.recipe import show_recipe_note, with_recipe
from pages.shared.report import report_button
from pages.shared.sense_details import show_sense_details
from pages.shared.senses import show_senses
from pages.shared.text import show_words
from pages.shared.words import example_words, known_word, search_box, selected_text

start_page()
atlas = with_recipe(current_atlas())
examples = example_words(atlas)
with st.container(horizontal=True, vertical_alignment="center", key="word-heading"):
    st.html(sections.title(atlas, selected_text() or examples[0]))
    text = search_box(examples[0], width=220)
    show_words(examples, "Try", width="content")
word = known_word(atlas, text)
show_recipe_note()

view = show_senses(atlas, word)
has_topics = len(atlas.places(word)[0]) > 0
if has_topics:
    sections.show_picture(atlas, view)
    sections.show_topics(atlas, view)
else:
    sections.show_why_no_topics(atlas, word)

brain, neighbours = st.columns([5, 3], gap="large")
with neighbours:
    sections.show_global_neighbours(atlas, word)
with brain:
    show_brain_strip(word)
if view.tree.induced or atlas.has_sentences:
    show_sense_details(atlas, view)
sections.show_python(atlas, view, has_topics)
report_button(atlas, word, view.granularity, view.names)
