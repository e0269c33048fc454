"""The frame of every lesson: the way to the others, its question, one step's controls and picture, and a task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.page import friendly_errors
from pages.shared.tables import show_table
from pages.shared.text import as_html, link, shown

LESSONS = {
    "counting": "Counting",
    "predicting": "Predicting",
    "analogies": "Analogies",
    "gaussians": "Gaussians",
    "structure": "Structure",
    "pieces": "Pieces and terms",
    "naming": "Naming games",
    "aligning": "Why align?",
    "senses": "Senses",
    "brains": "Brains",
}
"""Each is a module here with a `QUESTION` and `STEPS`, imported only when a visitor opens it."""

_CARRIED = ("text", "word", "seed", "noun", "centre")


@dataclass(frozen=True, eq=False)
class View:
    """What a step shows. The texts are plain; `code` reproduces it; a table's `words` columns link to their words."""

    content: go.Figure | pd.DataFrame
    title: str
    reading: str
    method: str
    code: str
    words: Sequence[str] = ()


@dataclass(frozen=True)
class Step:
    """`run` draws the controls and works out the view. Its name stands for the step in the URL."""

    label: str
    run: Callable[[], View]
    idea: str
    task: str


def show_lesson() -> None:
    name = st.query_params.get("lesson", "")
    name = name if name in LESSONS else next(iter(LESSONS))
    lesson = import_module(f"{__package__}.{name}")
    steps: dict[str, Step] = {step.run.__name__: step for step in lesson.STEPS}
    key = st.query_params.get("step", "")
    key = key if key in steps else next(iter(steps))

    st.html(_rail(name) + _head(lesson.QUESTION, name, steps, key))
    left, right = st.columns([1, 2.9], gap="medium")
    controls = left.container(key="lesson-controls", gap="xsmall")
    controls.html(f'<p class="lesson-idea">{as_html(steps[key].idea)}</p>')
    st.html(f'<div class="lesson-try"><b>Try</b><span>{as_html(steps[key].task)}</span>{_next(name, steps, key)}</div>')
    foot = st.container()
    with right.container(key="lesson-view"), friendly_errors():
        with controls:
            view = steps[key].run()
        if isinstance(view.content, pd.DataFrame):
            labels = {column: column for column in view.content}
            show_table(
                view.content, f"{name}-{key}", view.title, view.reading, view.method, words=view.words, labels=labels
            )
        else:
            show_figure(view.content, f"{name}-{key}", view.title, view.reading, view.method)
        with foot:
            show_code(view.code, opens_atlas="atlas" in view.code)


def _rail(current: str) -> str:
    links = [
        link(f"{number} {label}", "lessons", "current" * (name == current), lesson=name)
        for number, (name, label) in enumerate(LESSONS.items(), 1)
    ]
    return f'<nav class="lesson-rail" aria-label="Lessons">{"".join(links)}</nav>'


def _head(question: str, name: str, steps: dict[str, Step], current: str) -> str:
    links = [_step_link(step.label, "current" * (key == current), name, key) for key, step in steps.items()]
    tabs = f'<nav class="lesson-steps" aria-label="Steps">{"".join(links)}</nav>' if len(steps) > 1 else ""
    return f'<div class="lesson-head"><h1>{as_html(question)}</h1>{tabs}</div>'


def _next(name: str, steps: dict[str, Step], current: str) -> str:
    for key in list(steps)[list(steps).index(current) + 1 :]:
        return _step_link(f"Next: {steps[key].label} →", "onward", name, key)
    for later in list(LESSONS)[list(LESSONS).index(name) + 1 :]:
        return link(f"Next lesson: {LESSONS[later]} →", "lessons", lesson=later)
    return link("Explore a word →")


def _step_link(label: str, css_class: str, name: str, key: str) -> str:
    """Controls that steps share go along, so that edited sentences follow the student from step to step.

    One with a masked word stays behind, or there could be no link.
    """
    kept = {control: text for control, text in st.query_params.items() if control in _CARRIED and shown(text) == text}
    return link(label, "lessons", css_class, **kept | {"lesson": name, "step": key})
