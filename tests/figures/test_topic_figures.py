import plotly.graph_objects as go

from neurosem_core.figures.topics import differences_figure
from neurosem_core.studies.topic_shifts import differences


def test_each_row_of_the_differences_has_its_words_cosine_and_neighbours(atlas):
    words = differences(atlas, 1, 7)
    figure = go.Figure(differences_figure(words, "<b>one", "other").to_dict())
    traces = {trace.name: trace for trace in figure.data}
    word = figure.layout.yaxis.ticktext[3]
    assert abs(traces["measured"].x[3] - atlas.vector(word, 1) @ atlas.vector(word, 7)) < 1e-3
    for name, topic in (("&lt;b&gt;one", 1), ("other", 7)):
        assert traces[f"neighbours in {name}"].text[3].strip().split(", ") == list(
            atlas.neighbours(word, topic, 5)["word"]
        )


def test_a_list_too_long_for_its_line_loses_whole_words(atlas):
    words = differences(atlas, 1, 7, k=1).assign(in_first=[[letter * 25 for letter in "abcde"]])
    assert differences_figure(words, "one", "other").data[3].text[0].split() == ["a" * 25 + ",", "b" * 25]
