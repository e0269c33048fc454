from dataclasses import replace

import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from sklearn.metrics import top_k_accuracy_score

from neurosem_core import NeurosemError
from neurosem_core.alignment.alignment import Alignment, align
from neurosem_core.alignment.anchors import Candidates
from neurosem_core.alignment.maps import fit_map
from neurosem_core.alignment.quality import Probe
from neurosem_core.alignment.recipe import MAPS, PAPER, STRATEGIES, Recipe, read_words
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.spaces.space import Space


def vocabulary_of(space):
    return Vocabulary([f"w{i}" for i in space.ids], space.counts, np.zeros(len(space), bool))


def recipe_for(strategy, n_anchors=100):
    words = [f"W{i}" for i in range(400)] if strategy == "own" else ()
    return Recipe(strategy, None if strategy == "all" else n_anchors, words=words)


def with_shifts(topics, ids):
    """The topics, with these words given unrelated vectors."""
    rng = np.random.default_rng(1)
    noise = [rng.normal(size=topic.codes.shape).astype(np.float32) for topic in topics]
    return [
        replace(t, codes=np.where(np.isin(t.ids, ids)[:, None], n, t.codes)) for t, n in zip(topics, noise, strict=True)
    ]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_planted_rotation_is_recovered(planted, strategy):
    space, topics, rotations = planted(noise=0)
    found = align(space, topics, recipe_for(strategy), vocabulary_of(space))
    np.testing.assert_allclose(found.maps, rotations, atol=1e-4)
    assert found.cosine == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("strategy", ["all", "frequent", "random", "own"])
def test_held_out_words_have_no_say_in_the_maps(planted, strategy):
    space, topics, _ = planted()
    spoilt = with_shifts(topics, np.flatnonzero(Candidates(space, topics).held_out))
    before, after = (align(space, each, recipe_for(strategy), vocabulary_of(space)) for each in (topics, spoilt))
    np.testing.assert_allclose(after.maps, before.maps, atol=1e-5)
    assert abs(after.cosine) < 0.15 < 0.9 < before.cosine


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_strategy_takes_a_held_out_word(planted, strategy):
    space, topics, _ = planted()
    found = align(space, topics, recipe_for(strategy, None), vocabulary_of(space))
    assert found.used.sum() > 300
    assert not Candidates(space, topics).held_out[found.candidates[found.used]].any()


def test_each_topic_takes_its_own_best_words(planted):
    space, topics, _ = planted(kept=0.5)
    found = align(space, topics, Recipe("scaled", 50))
    for topic, matrix in zip(topics, found.maps, strict=True):
        ids = np.array([i for i in found.candidates if i in topic.ids and i % 10 != 9][:50])
        expected, _ = orthogonal_procrustes(topic.vectors(topic.rows(ids)), space.vectors(ids))
        np.testing.assert_allclose(matrix, expected, atol=1e-4)


def test_scores_and_refinement_avoid_shifted_words_and_baselines_do_not(planted):
    space, topics, _ = planted(kept=1)
    shifted = np.arange(0, 600, 4)
    candidates = Candidates(space, with_shifts(topics, shifted))
    taken = {
        name: np.isin(candidates.ranking(Recipe(name))[:100], shifted).mean()
        for name in ("scaled", "paper", "per-topic", "refined", "frequent", "random", "worst")
    }
    assert taken["scaled"] == taken["paper"] == taken["per-topic"] == taken["refined"] == 0
    assert min(taken["frequent"], taken["random"]) > 0.15
    assert taken["worst"] == 1


def test_refinement_ranks_by_the_trace_of_the_covariance(planted):
    space, topics, rotations = planted(2000, kept=1)
    ranking = Candidates(space, topics).ranking(Recipe("refined"))
    aligned = np.stack([topic.vectors(ranking) @ rotation for topic, rotation in zip(topics, rotations, strict=True)])
    ranges = aligned.var(axis=0, ddof=1).sum(axis=1)
    assert np.corrcoef(ranges.argsort().argsort(), np.arange(len(ranges)))[0, 1] > 0.99


@pytest.mark.parametrize("kind", MAPS)
def test_quality_neighbours_and_storage_agree_with_the_mapped_vectors(planted, kind, tmp_path):
    space, topics, _ = planted(noise=0.3)
    made = align(space, topics, Recipe(map=kind))
    made.save(tmp_path)
    found, topic = Alignment.load(tmp_path), topics[1]
    assert (found.fingerprint, found.recipe) == (made.fingerprint, made.recipe)

    mapped, held = found.apply(1, topic.vectors()), topic.ids % 10 == 9
    cosines = [np.vecdot(each, space.vectors(topic.ids))[held].mean() for each in (topic.vectors(), mapped)]
    np.testing.assert_allclose(found.quality[1], cosines, atol=1e-5)
    ids, cosines = found.nearest(1, topic, space.vectors(5), 4)
    np.testing.assert_allclose(cosines, np.sort(mapped @ space.vectors(5))[:-5:-1], atol=1e-5)
    assert ids[0] == topic.ids[(mapped @ space.vectors(5)).argmax()]


def test_the_fingerprint_sees_one_changed_number(planted):
    found = align(*planted()[:2])
    maps = found.maps.copy()
    maps[2, 3, 4] += 1e-6
    assert replace(found, maps=maps).fingerprint != found.fingerprint == replace(found).fingerprint


def test_precision_and_distortion(planted):
    space, topics, _ = planted(noise=0.25)
    candidates = Candidates(space, topics)
    source, target = candidates.pairs(0, slice(None))
    probe, rotation = Probe(candidates, 0, None), fit_map("orthogonal", source, target)
    cosines, labels = rotation(source[probe.rows]) @ target.T, np.arange(len(target))
    expected = [top_k_accuracy_score(probe.rows, cosines, k=k, labels=labels) for k in (1, 10)]
    assert probe.judge(rotation)[1:] == pytest.approx(expected)
    assert 0 < expected[0] < expected[1] < 1
    assert probe.distortion(rotation) == 0
    assert probe.distortion(replace(rotation, weights=np.diag(np.float32([1, 1, 1, 0, 0, 0, 0, 0])))) > 0.7
    assert not set(probe.rows) & set(Probe(candidates, 0, None, development=True).rows)


def test_too_few_anchors_are_refused(planted):
    space, topics, _ = planted()
    with pytest.raises(NeurosemError, match="at least 8"):
        align(space, topics, replace(PAPER, n_anchors=7))
    with pytest.raises(NeurosemError, match="falls short in 3 of 3 topics"):
        align(space, topics, Recipe("own", words=["w1", "w2", "nonsense"]), vocabulary_of(space))


def test_a_space_with_no_word_to_spare_is_still_aligned(planted):
    space, (topic,), (rotation,) = planted(21, 20, 1, noise=0, kept=1)
    found = align(space, [Space(topic.ids, topic.codes, topic.counts)])
    np.testing.assert_allclose(found.maps[0], rotation, atol=1e-2)
    assert np.isnan(found.cosine)


@pytest.mark.parametrize(
    "settings", [{"anchors": "best"}, {"map": "affine"}, {"anchors": "own"}, {"words": ["a"]}, {"n_anchors": 100}]
)
def test_a_recipe_that_makes_no_sense_is_refused(settings):
    with pytest.raises(NeurosemError):
        Recipe(**settings)


@pytest.mark.parametrize(
    "content",
    [
        b"null\r\nna\xc3\xafve\r\n\r\n007\r\nnull",
        "\ufeffnull, naïve; 007".encode(),
        "null\nnaïve\n007".encode("utf-16"),
        'rank,word,role\n1,null,"held out"\n2,naïve,anchor\n3,007,anchor\n'.encode(),
        'Word;Note\rnull;"a; b"\rnaïve;\r007;c'.encode(),
    ],
)
def test_lists_as_people_save_them(content):
    assert read_words(content) == ("null", "naïve", "007")
