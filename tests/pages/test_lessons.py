"""Every step of every lesson, run as Streamlit runs it."""

import json
import math
import re
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from pages.parts.lessons import frame
from pages.shared.masking import MARK, is_masked

STEPS = {
    name: [step.run.__name__ for step in import_module(f"pages.parts.lessons.{name}").STEPS] for name in frame.LESSONS
}
EVERY_STEP = [(name, step) for name, steps in STEPS.items() for step in steps]


def page():
    from pages.parts.lessons.frame import show_lesson

    show_lesson()


@pytest.fixture
def views(monkeypatch):
    """What the frame was given to show: (picture, title, reading) and then the Python, for each run."""
    shown = []

    def keep(content, key, title, reading, *_, **__):
        shown.append((content.to_json(), title, reading))

    monkeypatch.setattr(frame, "show_figure", keep)
    monkeypatch.setattr(frame, "show_table", keep)
    monkeypatch.setattr(frame, "show_code", lambda code, **_: shown.append(code))
    return shown


def run(**query):
    app = AppTest.from_function(page, default_timeout=120)
    app.query_params.update(query)
    assert not app.run().exception
    return app


def moves(app):
    """For each control but the text boxes, its kind, its key and a value other than its own."""
    for kind in ("radio", "selectbox", "select_slider"):
        for control in getattr(app, kind):
            other = next(option for option in control.options if option != str(control.value))
            yield kind, control.key, type(control.value)(other)
    yield from (("slider", s.key, int(s.min if s.value == s.max else s.max)) for s in app.slider)
    yield from (("toggle", toggle.key, not toggle.value) for toggle in app.toggle)


@pytest.mark.parametrize(("lesson", "step"), EVERY_STEP)
def test_a_step_answers_each_control_and_its_python_runs(lesson, step, views, atlas):
    app = run(lesson=lesson, step=step)
    assert not app.info, app.info[0].value
    exec(views[-1], {"atlas": atlas})
    for kind, key, value in list(moves(app))[::-1]:
        before, drawn = views[-2], len(views)
        assert not getattr(app, kind)(key).set_value(value).run().exception
        assert len(views) == drawn + 2
        assert views[-2][0] != before[0], key
        assert not re.search(r"\bnan\b", " ".join(views[-2][1:]))

    for box in [*app.text_area, *app.text_input][:1]:
        for text in ("", "zzqx") if app.text_area else ("zzqx",):
            assert not box.set_value(text).run().exception
            # One made-up word is all that Morfessor needs, and the Brown tree stands without it.
            assert app.info or (text and step in ("morfessor", "brown")) or "Write a sentence" in views[-2][2]
            box = [*app.text_area, *app.text_input][0]
        for text in ("🙂 🐍 🙂", "<b>river</b> **king** $dog$ %{x}", "river king. " * 850):
            assert not [*app.text_area, *app.text_input][0].set_value(text).run().exception


def test_a_classroom_masks_a_linked_box_and_keeps_the_way_on(views, monkeypatch):
    monkeypatch.setenv("NEUROSEM_CLASSROOM", "1")
    app = run(lesson="counting", text="shit happens often")
    assert app.text_area[0].value == f"{MARK} happens often"
    markup = " ".join(part.proto.body for part in app.get("html"))
    assert "step=windows" in markup
    assert not is_masked(markup)


def test_a_classroom_does_not_spell_a_masked_word_in_pieces(views, monkeypatch):
    monkeypatch.setenv("NEUROSEM_CLASSROOM", "1")
    run(lesson="pieces", step="morfessor", words="wankers snowboard")
    blocks = json.loads(views[0][0])["data"][0]["text"]
    assert [block.split("<br>")[0] for block in blocks] == [MARK, "snow", "board"]


def test_only_pairs_that_never_met_are_blank_in_pmi(views):
    run(lesson="counting", step="pmi")
    cells = json.loads(views[0][0])["data"][0]
    assert any("0" in texts for texts in cells["text"])
    for values, texts in zip(cells["z"], cells["text"], strict=True):
        assert [value is None for value in values] == [text == "" for text in texts]


def test_pmi_is_worked_out_from_the_counts_that_the_step_before_shows(views):
    run(lesson="counting", step="windows")
    run(lesson="counting", step="pmi")
    counts, cells = (np.array(json.loads(view[0])["data"][0]["z"], float) for view in views[::2])
    totals, met = counts.sum(axis=0), counts > 0
    assert cells[met] == pytest.approx(np.log((counts * totals.sum() / np.outer(totals, totals))[met]), abs=1e-5)
    pair, total, first, second, value = map(float, re.findall(r"\d+(?:\.\d+)?", views[2][2]))
    assert math.log(pair * total / (first * second)) == pytest.approx(value, abs=0.005)


def test_a_prediction_of_low_trust_is_faint_and_an_empty_noun_is_asked_for(views):
    run(lesson="brains", step="prediction")
    app = run(lesson="brains", step="prediction", noun="justice")
    assert ["faint" in view[2] for view in views[::2]] == [False, True]
    assert "Type the name" in app.text_input[0].set_value(" ").run().info[0].value


def test_aligned_pairs_are_labelled_once(views):
    run(lesson="aligning", step="procrustes")
    labels = [text for text in json.loads(views[0][0])["data"][-1]["text"] if text]
    assert len(labels) == len(set(labels)) > 0


def test_a_long_paste_is_read_but_kept_out_of_the_address(views):
    app = run(lesson="pieces", step="terms", passage="bees make honey")
    app.text_area[0].set_value("wasps make paper. " * 5000).run()
    assert "15,000 words" in views[-2][1]
    assert "passage" not in app.query_params


def test_another_word_does_not_get_the_example_sentence(views):
    assert run(lesson="senses", step="senses", word="cell").text_area[0].value == ""
    assert "cell" in views[0][1]


def test_an_unknown_lesson_opens_the_first(views):
    run(lesson="../frame", step="x")
    assert "sentences" in views[0][1]


def test_the_teachers_links_name_real_steps():
    links = re.findall(r"/lessons\?([^)]+)\)", (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8"))
    queries = [dict(parse_qsl(link)) for link in links]
    assert {query["lesson"] for query in queries} == set(STEPS)
    assert all((query["lesson"], query["step"]) in EVERY_STEP for query in queries)
