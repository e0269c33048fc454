import subprocess
import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors

from neurosem_core import Atlas, NeurosemError, UnknownWord


def test_words_are_found_as_typed(atlas):
    assert "python" in atlas
    assert " PYTHON " in atlas
    assert "pyhton" not in atlas
    assert None not in atlas
    with pytest.raises(UnknownWord, match="Did you mean python"):
        atlas.neighbours("pyhton")


def test_topics_of_a_word(atlas):
    table = atlas.topics_of("bank")
    assert list(table) == ["topic", "label", "count", "share"]
    assert table["count"].is_monotonic_decreasing
    assert table["share"].sum() == pytest.approx(1)
    assert table["label"].tolist() == atlas.topics()["label"][table["topic"]].tolist()


def test_topic_neighbours_are_gensims(atlas):
    table = atlas.topic_neighbours("python", k=7)
    assert table["topic"].unique().tolist() == atlas.topics_of("python")["topic"].tolist()
    for topic, rows in table.groupby("topic"):
        space, oracle = atlas.topic_spaces[topic], KeyedVectors(atlas.space.n_dims)
        oracle.add_vectors(atlas.vocabulary.spell(space.ids), space.codes.astype(np.float32))
        words, cosines = zip(*oracle.most_similar("python", topn=7), strict=True)
        assert rows["word"].tolist() == list(words) == atlas.neighbours("python", topic, k=7)["word"].tolist()
        assert rows["cosine"].tolist() == pytest.approx(cosines, abs=1e-5)


def test_neighbours_from_any_topic_are_the_nearest_aligned_vectors(atlas):
    topic = atlas.topics_of("crane")["topic"][0]
    query, nearest = atlas.vector("crane", topic), np.full(len(atlas), -1.0)
    for number, space in enumerate(atlas.topic_spaces):
        nearest[space.ids] = np.maximum(nearest[space.ids], atlas.alignment.apply(number, space.vectors()) @ query)
    nearest[atlas.vocabulary.id("crane")] = -1
    table = atlas.cross_topic_neighbours("crane", topic, k=8)
    assert table["word"].tolist() == atlas.vocabulary.spell(np.argsort(-nearest)[:8])
    assert table["cosine"].tolist() == pytest.approx(np.sort(nearest)[::-1][:8], abs=1e-4)


def test_a_missing_topic_is_explained(atlas):
    absent = min(set(range(len(atlas.labels))) - set(atlas.topics_of("python")["topic"]))
    with pytest.raises(NeurosemError, match="too rare in topic"):
        atlas.vector("python", absent)
    for topic in (-1, len(atlas.labels), "no such label"):
        with pytest.raises(NeurosemError, match="has no topic"):
            atlas.vector("python", topic)


def test_a_word_with_no_topic_vector_still_has_neighbours(atlas):
    rare = next(word for word in reversed(atlas.vocabulary.words) if not len(atlas.places(word)[0]))
    assert atlas.topics_of(rare).empty
    assert atlas.topic_neighbours(rare).empty
    assert len(atlas.neighbours(rare)) == 10


def test_callers_cannot_change_the_atlas(atlas):
    atlas.vector("python")[:] = 0
    table = atlas.anchors()
    table.loc[:, "score"] = 0.0
    assert np.linalg.norm(atlas.vector("python")) == pytest.approx(1, abs=1e-5)
    assert atlas.anchors()["score"].any()


def test_a_folder_that_is_no_atlas_is_refused(tmp_path):
    with pytest.raises(NeurosemError, match="no neurosem atlas"):
        Atlas.open(tmp_path)


def test_a_query_loads_no_slow_library():
    script = "import sys; from neurosem_core import Atlas; Atlas.open().topic_neighbours('bank'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert not {"numba", "scipy", "sklearn", "streamlit", "gensim", "nilearn"} & set(loaded)


def test_a_vector_of_another_space_is_refused(atlas):
    for vector in (np.ones(3), np.full(atlas.space.n_dims, np.nan)):
        with pytest.raises(NeurosemError, match=f"{atlas.space.n_dims} finite numbers"):
            atlas.neighbours_of(vector)


def test_the_marks_around_a_use_are_no_words_of_its_context(atlas):
    def similarity(context):
        return atlas.similarity("bank", "shore", context, "the shore of the lake", "avgsimc")

    assert similarity("the river<B>bank</B>flooded") == similarity("the river bank flooded")
