from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from neurosem_core.figures.before_after import before_after_figure, movement_figure
from neurosem_core.figures.matrices import distances_figure, topic_cosines_figure
from neurosem_core.studies.mixtures import distances
from neurosem_core.studies.pictures import meanings_picture, words_picture
from neurosem_core.studies.portrait import portrait


@pytest.fixture(scope="module")
def picture(atlas):
    return words_picture(atlas, ["rock", "stone"], n_components=2)


def named(figure, name):
    return [trace for trace in figure.data if trace.name == name]


def test_figures_built_without_validation_are_valid(atlas, picture):
    found = portrait(atlas, "rock")
    for figure in (
        before_after_figure(replace(picture, ordered=True), selected=("rock", picture.points["topic"][0])),
        before_after_figure(meanings_picture(atlas, found)),
        movement_figure(picture),
        topic_cosines_figure(found, all_topics=True),
        distances_figure(distances(atlas, ["rock", "stone"])),
    ):
        assert len(go.Figure(figure.to_dict()).data) == len(figure.data)


def test_the_panels_share_their_axes(picture):
    figure = before_after_figure(picture)
    layout, rock = figure.layout, picture.points[picture.points["word"] == "rock"]
    assert (layout.xaxis2.matches, layout.yaxis2.matches) == ("x", "y")
    before, after = named(figure, "rock")
    assert (before.xaxis, after.xaxis) == ("x", "x2")
    np.testing.assert_allclose([before.x, after.x], [rock["raw_x"], rock["x"]], atol=1e-4)


def test_each_component_has_two_contours_in_each_panel(picture):
    n_outlines = (picture.points.groupby(["series", "outline"]).size() >= 3).sum()
    assert sum(trace.fill == "toself" for trace in before_after_figure(picture).data) == 4 * n_outlines > 8


def test_the_movement_ends_where_the_aligned_points_are(picture):
    figure = movement_figure(picture)
    index = [trace.name for trace in figure.data].index("stone")
    stone = picture.points[picture.points["word"] == "stone"]
    np.testing.assert_allclose([frame.data[index].x for frame in figure.frames], stone[["raw_x", "x"]].T, atol=1e-4)


def test_ordered_labels_get_a_path_from_first_to_last(picture):
    assert not named(before_after_figure(picture), "path")
    path = named(before_after_figure(replace(picture, ordered=True)), "path")[-1]
    np.testing.assert_allclose(path.x, picture.points.query("word == 'stone'").sort_values("topic")["x"], atol=1e-4)


def test_the_heat_map_holds_the_aligned_cosines(atlas):
    found = portrait(atlas, "python")
    first, second = (atlas.vector("python", topic) for topic in found.topics["topic"][:2])
    assert topic_cosines_figure(found, True).data[0].z[0][1] == pytest.approx(first @ second, abs=0.0051)


def test_words_are_never_markup(picture):
    marked = replace(picture, landmarks=picture.landmarks.assign(word="<b>$x$"))
    texts = [note.text for note in before_after_figure(marked).layout.annotations]
    assert "&lt;b&gt;&#36;x&#36;" in texts


@pytest.mark.parametrize("size", [(940, 410), (1300, 345), (600, 300)])
@pytest.mark.parametrize("word", ["python", "bank", "cell", "rock"])
def test_each_meaning_with_marks_is_named_inside_the_aligned_panel(atlas, word, size):
    picture = meanings_picture(atlas, portrait(atlas, word))
    layout = before_after_figure(picture, size).layout
    low, high = layout.xaxis2.range
    inside = {note.text for note in layout.annotations if note.xref == "x2" and low < note.x < high}
    assert {picture.series[index] for index in picture.points["series"]} <= inside
