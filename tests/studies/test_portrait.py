import numpy as np
import pytest

from neurosem_core import NeurosemError, UnknownWord
from neurosem_core.studies.gain import nearest_by_topic, word_gains
from neurosem_core.studies.mixtures import components, distances, word_mixture
from neurosem_core.studies.pictures import meanings_picture, words_picture
from neurosem_core.studies.portrait import companions, neighbour_table, portrait


def too_rare(atlas):
    return next(word for word in reversed(atlas.vocabulary.words) if not len(atlas.places(word)[0]))


def test_rows_and_vectors_stay_together_when_sorted_by_meaning(atlas):
    found = portrait(atlas, " Rock ")
    assert found.word == "rock"
    assert found.topics["meaning"].is_monotonic_increasing
    assert sorted(found.topics["topic"]) == sorted(atlas.topics_of("rock")["topic"])
    for row in found.topics.itertuples():
        np.testing.assert_allclose(found.aligned[row.Index], atlas.vector("rock", row.topic), atol=1e-6)
        np.testing.assert_allclose(found.raw[row.Index], atlas.vector("rock", row.topic, aligned=False), atol=1e-6)
        assert row.cosine == pytest.approx(atlas.vector("rock", row.topic) @ atlas.vector("rock"), abs=1e-5)


def test_many_topics_read_as_a_few_meanings(atlas):
    topics = portrait(atlas, "rock").topics
    leading = topics[topics["leading"]]
    assert len(topics) > 30
    assert len(leading) == 10
    assert 2 <= leading["meaning"].nunique() == topics["meaning"].nunique() <= 5


def test_senses_give_the_meanings_their_names_and_colours(atlas):
    senses = atlas.senses("python", 2)
    found = portrait(atlas, "python", 2, ["first", "second"])
    assert [(m.name, m.colour) for m in found.meanings] == [("first", senses[0].colour), ("second", senses[1].colour)]
    expected = dict(zip(atlas.places("python")[0], atlas.topic_senses("python", 2), strict=True))
    assert dict(zip(found.topics["topic"], found.topics["meaning"], strict=True)) == expected


def test_peculiar_neighbours_are_near_in_one_topic_alone(atlas):
    table = neighbour_table(atlas, portrait(atlas, "python"))
    top = {topic: list(atlas.neighbours("python", topic, 20)["word"]) for topic in [None, *table["topic"]]}
    for row in table.itertuples():
        elsewhere = {word for topic, words in top.items() if topic != row.topic for word in words}
        assert row.neighbours == top[row.topic][:8]
        assert row.peculiar == [word for word in row.neighbours if word not in elsewhere]
    assert table["peculiar"].map(len).sum() > 0


def test_a_rare_word_says_why_it_has_no_topics(atlas):
    for study in (portrait, word_mixture):
        with pytest.raises(NeurosemError, match="too few in any one topic"):
            study(atlas, too_rare(atlas))


def test_companions_can_be_drawn(atlas):
    assert len(words_picture(atlas, ["mouse", *companions(atlas, "mouse")]).series) == 4


def test_one_linear_map_draws_both_panels(atlas):
    words = ["bank", "rock", "water"]
    picture = words_picture(atlas, words)
    vectors = np.vstack([atlas.topic_vectors(word, aligned) for aligned in (False, True) for word in words])
    places = np.vstack([picture.points[["raw_x", "raw_y"]], picture.points[["x", "y"]]])
    design = np.column_stack([vectors, np.ones(len(vectors))])
    assert len(design) > 1.5 * design.shape[1]
    np.testing.assert_allclose(design @ np.linalg.lstsq(design, places)[0], places, atol=1e-4)


def test_a_words_picture_has_a_colour_and_landmarks_for_each_meaning(atlas):
    found = portrait(atlas, "rock")
    picture = meanings_picture(atlas, found)
    assert list(picture.series.values()) == [meaning.name for meaning in found.meanings]
    assert set(picture.landmarks["series"]) == {-1, *picture.series}
    assert picture.faithfulness.kept > picture.faithfulness.chance


def test_pictures_refuse_what_they_cannot_draw(atlas):
    with pytest.raises(NeurosemError, match="1 to 8 words"):
        words_picture(atlas, atlas.vocabulary.words[:9])
    with pytest.raises(UnknownWord):
        words_picture(atlas, ["pythonn"])


def test_gains_are_mean_cosines_to_the_global_vector(atlas):
    gain = word_gains(atlas, ["python"]).iloc[0]
    for column, aligned in (("raw_cosine", False), ("aligned_cosine", True)):
        cosines = [atlas.vector("python", t, aligned) @ atlas.vector("python") for t in atlas.places("python")[0]]
        assert gain[column] == pytest.approx(np.mean(cosines), abs=1e-5)
    assert gain["anchor"] == atlas.anchors().set_index("word")["used"].get("python", False)


def test_neighbours_across_topics_repeat_no_word_or_topic(atlas):
    topic = int(atlas.places("python")[0][0])
    table = nearest_by_topic(atlas, "python", topic)
    assert table["topic"].nunique() == table["word"].nunique() == 8
    assert table["word"][0] == atlas.cross_topic_neighbours("python", topic)["word"][0]
    assert table["cosine"].is_monotonic_decreasing
    for row in table.head(5).itertuples():
        assert row.cosine == pytest.approx(atlas.vector(row.word, row.topic) @ atlas.vector("python", topic), abs=1e-4)


def test_components_share_out_the_topics(atlas):
    table = components(atlas, "rock", 3)
    assert len(table) == 3
    assert sorted(table["topics"].sum()) == sorted(atlas.topics_of("rock")["label"])
    assert table["weight"].sum() == pytest.approx(1)


def test_related_words_are_nearer_as_distributions(atlas):
    table = distances(atlas, ["guitar", "piano", "oxygen"])
    assert table.loc["guitar", "piano"] == table.loc["piano", "guitar"] < table.loc["guitar", "oxygen"]
