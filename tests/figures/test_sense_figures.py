from neurosem_core.evaluation.estimates import mean
from neurosem_core.evaluation.task import Score
from neurosem_core.figures.benchmarks import forest_figure
from neurosem_core.figures.polysemy import noise_floor_figure, polysemy_map
from neurosem_core.figures.senses import merge_tree_figure
from neurosem_core.figures.style import colour


def test_the_map_holds_every_word_once_whatever_the_filter(atlas):
    scores = atlas.polysemy()
    chosen = scores[scores["topic"] == 1]
    figure = polysemy_map(scores, chosen, atlas.labels, "bank")
    faded, bright = figure.data
    assert sorted([*faded.customdata, *bright.customdata]) == sorted(scores["word"])
    assert set(bright.customdata) == set(chosen["word"])
    assert [figure.layout.annotations[0].x] == list(scores.loc[scores["word"] == "bank", "x"])
    assert len(polysemy_map(scores, scores[:0]).data[0].x) == len(scores) >= 20_000


def test_the_floor_spans_all_frequencies(atlas):
    scores = atlas.polysemy()
    line = noise_floor_figure(scores).data[1]
    assert (line.x[0], line.x[-1]) == (scores["count"].min(), scores["count"].max())


def test_the_tree_has_each_leaf_in_its_senses_colour(atlas):
    tree, senses = atlas.sense_tree("python"), atlas.senses("python")
    figure = merge_tree_figure(tree, atlas.senses("python", tree.finest), senses)
    marks = {trace.marker.color: len(trace.y) for trace in figure.data if trace.mode == "markers"}
    assert marks == {colour(sense.colour): len(sense.leaves) for sense in senses}


def test_a_loss_is_drawn_like_a_win():
    score = Score.of("m", "accuracy", "all", mean([1, 0] * 200), 1, ("chance", 0.1), (0.9, "someone"))
    texts = [note.text for note in forest_figure([score], ["m"], "title").layout.annotations]
    assert {"▲ 0.100 chance", "▼ 0.900"} <= set(texts)
