import json

import numpy as np
import pytest
from click.testing import CliRunner

from neurosem_core import NeurosemError
from neurosem_core.cli import main
from neurosem_core.figures.topics import top_words_figure, topic_map_figure
from neurosem_core.studies.anchor_profile import contrasting_topics
from neurosem_core.studies.topic_profiles import top_words, topic_about, topic_map
from neurosem_core.studies.topic_shifts import departures, differences, frequency_corrected


def main_topic(atlas, word):
    return int(atlas.topics_of(word)["topic"][0])


def test_relevance_runs_from_peculiar_words_to_common_ones(atlas):
    peculiar, common = (top_words(atlas, 1, relevance, 20) for relevance in (0, 1))
    assert common["uses"].is_monotonic_decreasing
    assert (peculiar["uses"] / peculiar["count"]).min() > (common["uses"] / common["count"]).median()
    assert list(top_words_figure(common).data[1].x) == common["uses"].tolist()


def test_alike_topics_lie_near_each_other_and_no_marks_touch(atlas):
    table = topic_map(atlas)
    trace = topic_map_figure(table).data[0]
    points = np.column_stack([trace.x, trace.y])
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    assert (distances + 99 * np.eye(len(points))).min() > max(trace.marker.size)
    football, baseball, protein = (main_topic(atlas, word) for word in ("goalkeeper", "inning", "protein"))
    assert distances[football, baseball] < distances[football, protein]


def test_the_correction_finds_shifts_that_rare_words_would_hide():
    rng = np.random.default_rng(0)
    counts = np.arange(1, 2001)
    cosines = 0.2 + 0.6 * counts / 2000 + rng.normal(size=2000) * np.linspace(0.1, 0.02, 2000)
    shifted = [1300, 1600, 1900]
    cosines[shifted] -= 0.3
    _, shifts = frequency_corrected(cosines, [counts])
    assert sorted(shifts.argsort()[-3:]) == shifted
    assert not set(cosines.argsort()[:100]) & set(shifted)
    assert shifts.std() == pytest.approx(1, abs=0.1)


def test_departures_are_the_atlass_own_figures_and_not_the_rarest_words(atlas):
    topic = main_topic(atlas, "software")
    table = departures(atlas, topic, 30)
    row = table.iloc[0]
    assert row["cosine"] == pytest.approx(atlas.vector(row["word"], topic) @ atlas.vector(row["word"]), abs=1e-5)
    assert row["in_topic"] == atlas.neighbours(row["word"], topic, 5)["word"].tolist()
    assert row["overall"] == atlas.neighbours(row["word"], k=5)["word"].tolist()
    assert table["uses"].median() > np.median(atlas.topic_spaces[topic].counts)


def test_two_topics_with_one_meaning_neighbours(atlas):
    first, second = contrasting_topics(atlas, "rock")
    table = differences(atlas, first, second, 5, one_meaning=True, words=["Rock"])
    assert table["word"][0] == "rock"
    assert table["cosine"][0] == pytest.approx(atlas.vector("rock", first) @ atlas.vector("rock", second), abs=1e-5)
    assert table["shift"][1:].is_monotonic_decreasing
    assert {len(atlas.senses(word)) for words in table["in_second"] for word in words} == {1}
    with pytest.raises(NeurosemError, match="two different"):
        differences(atlas, first, first)


def test_the_topics_command(atlas):
    def rows(*arguments):
        return json.loads(CliRunner().invoke(main, ["topics", "--json", *arguments], catch_exceptions=False).stdout)

    assert [row["label"] for row in rows()] == atlas.labels
    assert [row["word"] for row in rows(atlas.labels[2], "-k", "3")] == top_words(atlas, 2, k=3)["word"].tolist()
    assert rows("2", "--shifts")[0]["in_topic"] == departures(atlas, 2)["in_topic"][0]
    assert rows("2", "3")[0]["word"] == differences(atlas, 2, 3)["word"][0]
    assert "no topic" in CliRunner().invoke(main, ["topics", "999"]).output


def test_a_subject_finds_its_topic_and_not_that_of_the_people_who_study_it(atlas):
    law, medicine = main_topic(atlas, "plaintiff"), main_topic(atlas, "symptoms")
    assert (topic_about(atlas, "Law"), topic_about(atlas, "medicine")) == (law, medicine)
    result = CliRunner().invoke(main, ["topics", "law", "medicine", "--json"], catch_exceptions=False)
    assert [row["word"] for row in json.loads(result.stdout)] == differences(atlas, law, medicine)["word"].tolist()
    assert atlas.labels[medicine] in result.stderr
