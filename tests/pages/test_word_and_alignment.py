"""The Word and Alignment pages with no browser: on sparer atlases, in a classroom, and the Python that they show."""

import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from neurosem_core.alignment.alignment import align
from neurosem_core.atlas.store import Contents, Topic, write_atlas
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.paths import APP_DIR
from neurosem_core.spaces.space import Space
from pages.shared.masking import MARK, is_masked

N_WORDS = 3000


def write_vectors_only(atlas, folder, labels, ordered=False):
    """The embedded atlas's commonest words, with no counts, and its largest topics under these labels."""

    def cut(space):
        rows = np.flatnonzero(space.ids < N_WORDS)
        return Space(space.ids[rows], space.vectors(rows), np.zeros(len(rows), int))

    vocabulary = Vocabulary(atlas.vocabulary.words[:N_WORDS], np.zeros(N_WORDS, int), np.zeros(N_WORDS, bool))
    space, spaces = cut(atlas.space), [cut(own) for own in sorted(atlas.topic_spaces, key=len)[::-1][: len(labels)]]
    alignment = align(space, spaces) if spaces else None
    topics = [Topic(label) for label in labels]
    write_atlas(Contents(vocabulary, space, topics, spaces, alignment, facts={"ordered": ordered}), folder)
    return str(folder)


def visit(page, **query):
    app = AppTest.from_file(APP_DIR / "app.py", default_timeout=60).switch_page(f"pages/{page}.py")
    app.query_params.update(query)
    assert not app.run().exception
    return app


def traces(app):
    return json.loads(app.get("plotly_chart")[0].proto.spec)["data"]


def markup(app):
    """The page's HTML without its images, in whose base 64 any word can turn up."""
    return re.sub(r'data:image[^"]*', "", "".join(element.proto.body for element in app.get("html")))


def test_a_single_space_shows_neighbours_and_has_nothing_to_align(atlas, tmp_path, monkeypatch):
    monkeypatch.setenv("NEUROSEM_ATLAS", write_vectors_only(atlas, tmp_path / "one", []))
    app = visit("word", word="river")
    assert any("single space" in caption.value for caption in app.caption)
    assert "?word=lake" in markup(app) or "?word=creek" in markup(app)
    assert "nothing to align" in visit("alignment").info[0].value


def test_ordered_labels_draw_the_words_path(atlas, tmp_path, monkeypatch):
    labels = ["1970s", "1980s", "1990s", "<b>2000s"]
    monkeypatch.setenv("NEUROSEM_ATLAS", write_vectors_only(atlas, tmp_path / "decades", labels, ordered=True))
    for app in (visit("word", word="water"), visit("alignment", words="water", projection="UMAP", gaussians="5")):
        assert [len(trace["x"]) for trace in traces(app) if trace.get("name") == "path"] == [4, 4]
    listing = markup(visit("word", word="water"))
    assert listing.index("<td>1970s") < listing.index("<td>1990s") < listing.index("<td>&lt;b&gt;2000s")


@pytest.mark.parametrize("page", ["word", "alignment"])
def test_a_classroom_shows_no_listed_word(atlas, monkeypatch, page):
    word = next(word for word in atlas.vocabulary.words if is_masked(word) and len(atlas.places(word)[0]) > 2)

    def texts():
        app = visit(page, word=word)
        return markup(app) + json.dumps(traces(app), ensure_ascii=False) + app.text_input[0].value

    assert is_masked(texts())
    monkeypatch.setenv("NEUROSEM_CLASSROOM", "1")
    assert MARK in texts()
    assert not is_masked(texts())


@pytest.mark.parametrize("page", ["word", "alignment"])
def test_the_python_under_a_view_runs(page, monkeypatch):
    shown = []
    monkeypatch.setattr(go.Figure, "show", lambda figure: shown.append(figure))
    app = visit(page, word="mouse")
    app.session_state["code"] = True
    exec(app.run().code[0].value, {})
    assert "before and after alignment" in shown[0].layout.title.text


def test_a_users_atlas_opens_on_its_own_ambiguous_word_and_sentence(small_atlas, monkeypatch):
    monkeypatch.setenv("NEUROSEM_ATLAS", str(small_atlas.folder.path))
    word = re.search("<h1>(.*?)</h1>", markup(visit("word")))[1]
    assert len(small_atlas.senses(word)) > 1
    sentence = visit("context").text_input[0].value
    uses = small_atlas.concordance(word)
    assert (uses["left"] + uses["match"] + uses["right"]).str.contains(sentence, regex=False).any()
    assert word in [reading.word for reading in small_atlas.tag(sentence)]
