"""How good is this atlas, beside the published figures?"""

import streamlit as st

from neurosem_core.evaluation.catalogue import TASKS
from neurosem_core.evaluation.results import load_results, results_table
from pages.parts.benchmarks.sections import show_how_to_run, show_overview, show_task
from pages.shared.atlas import current_atlas
from pages.shared.page import start_page
from pages.shared.tables import table_frame
from pages.shared.text import heading

start_page("Benchmarks", "How good is this atlas, beside the published figures?")
results = load_results(current_atlas())
if results:
    families = list(dict.fromkeys(TASKS[result.task].family for result in results))
    for family, tab in zip(
        families, st.tabs(families, key="family", on_change="rerun", bind="query-params"), strict=True
    ):
        if tab.open:
            with tab:
                own = [result for result in results if TASKS[result.task].family == family]
                show_overview(own)
                show_task(own)
    table_frame(results_table(results), "all-scores", "Every score of every task", "With full precision, as one table.")
if missing := [name for name in TASKS if name not in {result.task for result in results}]:
    st.html(heading("Tasks that have not been run" if results else "This atlas has not been evaluated yet"))
    show_how_to_run(missing)
