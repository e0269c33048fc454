"""The slowest answer to a control of any lesson, at the server, once the lesson has been opened."""

from importlib import import_module

from streamlit.testing.v1 import AppTest

from benchmarks.timing import Row, timed_once
from pages.parts.lessons.frame import LESSONS

_TARGET = 1.0


def run() -> list[Row]:
    waits = {}
    for name in LESSONS:
        for step in import_module(f"pages.parts.lessons.{name}").STEPS:
            app = AppTest.from_string("from pages.parts.lessons.frame import show_lesson\nshow_lesson()")
            app.query_params.update(lesson=name, step=step.run.__name__)
            app.run(timeout=60)
            # The far end of each control is its costliest setting, and no cache holds it yet.
            for slider in app.slider:
                slider.set_value(int(slider.max))
            for control in (*app.select_slider, *app.radio):
                control.set_value(type(control.value)(control.options[-1]))
            waits[f"{name}, {step.label}"] = timed_once(app.run)[1]
            if app.exception:
                raise RuntimeError(app.exception[0].message)
    slowest = max(waits, key=waits.__getitem__)
    note = f"{slowest}; the median of {len(waits)} steps is {1000 * sorted(waits.values())[len(waits) // 2]:.0f} ms"
    return [Row("a lesson's slowest control", waits[slowest], "the target", _TARGET, note)]
