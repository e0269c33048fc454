"""The sections of the Benchmarks page."""

import html
import shlex
from collections import Counter
from urllib.parse import urlsplit

import streamlit as st

from neurosem_core.evaluation.catalogue import TASKS
from neurosem_core.evaluation.report import KEY, readable_table
from neurosem_core.evaluation.results import Result
from neurosem_core.figures.benchmarks import forest_figure
from pages.parts.benchmarks.exhibits import show_exhibit
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.library import chosen_atlas
from pages.shared.page import fragment
from pages.shared.settings import visitors_trusted
from pages.shared.tables import show_table
from pages.shared.text import as_html, as_markdown

_MOST_ROWS = 20


def _show_command(task: str) -> None:
    command = f"neurosem evaluate {task} --data DIR"
    if folder := chosen_atlas():
        command += f" --atlas {shlex.quote(str(folder) if visitors_trusted() else folder.name)}"
    st.html(f'<pre class="command">{as_html(command)}</pre>')


def show_how_to_run(names: list[str]) -> None:
    st.caption("No data set ships with neurosem. Unpack those that you want into one folder, and give it as DIR.")
    _show_command("all")
    rows = "".join(
        f"<tr><td><code>{name}</code><td>{as_html(task.question)}<td>{as_html(task.data_set.credit)}"
        f"<td>{_source(task.data_set.source)}<td>{'slow: run it by name' if task.slow else ''}"
        for name, task in TASKS.items()
        if name in names
    )
    head = "<tr><th>task<th>asks<th>made by<th>comes from<th>"
    st.html(f'<div class="scrolls"><table class="listing"><thead>{head}<tbody>{rows}</table></div>')


def _source(address: str) -> str:
    site = urlsplit(address).netloc
    return f'<a class="source" href="{html.escape(address)}" target="_blank" rel="noreferrer">{site}</a>'


def _tally(verdicts: list[str]) -> str:
    counts = Counter(verdicts)
    return f"{counts['above']} above, {counts['level']} level, {counts['below']} below"


def show_overview(results: list[Result]) -> None:
    found = [(TASKS[result.task], score) for result in results for score in result.scores if score.headline]
    scores = [score for _, score in found]
    alike = Counter((task.name, score.measure) for task, score in found)
    names = [
        f"{task.title}{f', {score.part}' if alike[task.name, score.measure] > 1 else ''} · {score.measure}"
        for task, score in found
    ]
    # A task's second row need not repeat its question.
    remarks = [
        score.note if row and found[row - 1][0] is task and score.note else task.question
        for row, (task, score) in enumerate(found)
    ]
    show_figure(
        forest_figure(scores, names, "Each task's main score", remarks),
        "benchmarks",
        reading=f"Against baselines: {_tally([score.against_baseline for score in scores])}. "
        f"Against published figures: {_tally([score.against_published for score in scores])}. {KEY}",
        method="Intervals come from 1,000 resamples of the items, and a score and its baseline share the resamples. "
        "Published figures come from other corpora, mostly far larger: point at a diamond for its source.",
    )


@fragment
def show_task(results: list[Result]) -> None:
    by_title = {TASKS[result.task].title: result for result in results}
    titles = list(by_title)
    result = by_title[
        st.pills("Every score of", titles, default=titles[0], required=True, key="task", bind="query-params")
    ]
    task, scores = TASKS[result.task], list(result.scores)
    with (choices := st.container(horizontal=True)):
        part = _choose("Part", [score.part for score in scores], f"part-{task.name}")
    scores = [score for score in scores if score.part == part]
    measures = list(dict.fromkeys(score.measure for score in scores))
    scores.sort(key=lambda score: measures.index(score.measure))
    if len(scores) > _MOST_ROWS:
        with choices:
            measure = _choose("Measure", measures, f"measure-{task.name}")
        scores = [score for score in scores if score.measure == measure]
    names = [f"{score.method} · {score.measure}" if len(measures) > 1 else score.method for score in scores]
    title = f"{task.title}, {part}: {task.question[0].lower()}{task.question[1:]}"
    show_figure(forest_figure(scores, names, title), f"benchmark-{task.name}", reading=task.method)
    if notes := [f"{name}: {score.note}" for name, score in zip(names, scores, strict=True) if score.note]:
        st.html("".join(f'<p class="reading">{as_html(note)}</p>' for note in notes))
    with st.expander("Intervals and sources", icon=":material/table:", type="compact"):
        show_table(readable_table(scores).drop(columns="part"), f"scores-{task.name}", words=())
    show_exhibit(task.name, scores)
    origin = "These results ship with the atlas" if result.shipped else "These results are from a run on this machine"
    st.caption(as_markdown(f"{origin}. Data: {task.data_set.credit}, {task.data_set.source}. The command:"))
    _show_command(task.name)
    show_code(
        f"""
        from neurosem_core.evaluation.results import evaluate, results_table

        results_table([evaluate(atlas, {task.name!r}, "DIR")])
        """
    )


def _choose(label: str, values: list[str], key: str) -> str:
    options = list(dict.fromkeys(values))
    if len(options) == 1:
        return options[0]
    return st.segmented_control(
        label, options, default=options[0], required=True, key=key, bind="query-params", label_visibility="collapsed"
    )
