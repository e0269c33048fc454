"""Which sense does this sentence use?"""

import streamlit as st

from neurosem_core import NeurosemError
from pages.parts.context.sections import show_comparison, show_tagging
from pages.shared.atlas import current_atlas
from pages.shared.page import start_page

start_page("In context", "Which sense does this sentence use, and which words give it away?")
atlas = current_atlas()
if not atlas.has_senses:
    raise NeurosemError("This atlas has no senses, so it cannot read a sentence. Build one from a corpus to get them.")
one, two = st.tabs(["Read a sentence", "Compare two sentences"], key="view", on_change="rerun", bind="query-params")
if one.open:
    with one:
        show_tagging(atlas)
else:
    with two:
        show_comparison(atlas)
