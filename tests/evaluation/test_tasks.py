import itertools
import lzma

import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import f1_score

from neurosem_core.atlas.similarity import SMOOTHING
from neurosem_core.evaluation import scws
from neurosem_core.evaluation.classification import classify
from neurosem_core.evaluation.documents import Bags, text_vectors
from neurosem_core.evaluation.results import evaluate
from neurosem_core.evaluation.sets.contexts import load_coarsewsd, load_scws, load_wic
from neurosem_core.evaluation.sets.words import load_wordsim
from neurosem_core.evaluation.words import solve_analogies
from neurosem_core.spaces.space import unit


def copy_head(source, target, n_lines, step=1):
    target.parent.mkdir(exist_ok=True)
    with (lzma.open if source.suffix == ".xz" else open)(source, "rb") as lines:
        target.write_bytes(b"".join(itertools.islice(lines, 0, n_lines * step, step)))


def by_name(result):
    return {(score.method, score.measure, score.part): score for score in result.scores}


def test_scws_rows_match_the_atlas_pair_by_pair(small_atlas, shared, tmp_path, monkeypatch):
    atlas = small_atlas
    monkeypatch.setattr(scws, "_RANDOM_DRAWS", 2)
    copy_head(shared / "eval/scws/ratings.txt.xz", tmp_path / "ratings.txt", 80, 25)
    scores = by_name(evaluate(atlas, "scws", tmp_path))
    pairs = [pair for pair in load_scws(tmp_path) if pair.word1 in atlas and pair.word2 in atlas]
    rows = {"best": ("Best method", "Spearman"), "avgsimc": ("Topics, smoothed", "AvgSimC")}
    for method, row in (rows | {"maxsimc": ("Topics, smoothed", "MaxSimC")}).items():
        for part, chosen in {"all pairs": pairs, "even pairs": [p for p in pairs if p.number % 2 == 0]}.items():
            ours = [atlas.similarity(p.word1, p.word2, p.context1, p.context2, method) for p in chosen]
            expected = spearmanr(np.round(ours, 5), [pair.rating for pair in chosen]).statistic
            assert scores[*row, part].value == pytest.approx(expected, abs=2e-3)
    one = [scores["1 Gaussian, unsmoothed", measure, "all pairs"].value for measure in ("AvgSimC", "MaxSimC")]
    assert one[0] == pytest.approx(one[1], abs=2e-3)
    assert "standard deviation" in scores["Random anchors, unsmoothed", "MaxSimC", "all pairs"].note


def test_unknown_pairs_lower_the_coverage(small_atlas, shared):
    known = [pair for pair in load_wordsim(shared / "eval") if pair.word1 in small_atlas and pair.word2 in small_atlas]
    score = evaluate(small_atlas, "WordSim-353", shared / "eval").scores[0]
    ours = [small_atlas.similarity(pair.word1, pair.word2) for pair in known]
    assert score.coverage == len(known) / 353 < 1
    assert score.value == pytest.approx(spearmanr(ours, [pair.rating for pair in known]).statistic, abs=1e-5)


def test_analogies_match_a_plain_search(atlas):
    questions = np.random.default_rng(0).choice(5000, (8, 3), replace=False)
    vectors = atlas.space.vectors()
    for (a, b, c), answer in zip(questions, solve_analogies(atlas, questions)[0], strict=True):
        nearest = np.argsort(-(vectors @ (vectors[b] - vectors[a] + vectors[c])))
        assert answer == next(word for word in nearest if word not in (a, b, c))


def test_coarsewsd_follows_its_protocol(atlas, shared):
    folder = shared / "eval" / "coarsewsd20" / "crane"
    train, test = (load_coarsewsd(folder, split)["crane"] for split in ("train", "test"))
    votes = {}
    for context, sense in zip(*train, strict=True):
        votes.setdefault(atlas.disambiguate("crane", context).argmax(), []).append(sense)
    own = (votes.get(atlas.disambiguate("crane", context).argmax(), train.senses) for context in test.contexts)
    said = [max(senses, key=senses.count) for senses in own]
    accuracy, macro = evaluate(atlas, "coarsewsd", folder).scores
    assert accuracy.value == pytest.approx(np.mean(np.array(said) == test.senses))
    assert macro.value == pytest.approx(f1_score(test.senses, said, average="macro"))
    assert accuracy.against_baseline == "above"


def test_wic_counts_every_item(atlas, shared, tmp_path):
    for split, kind in itertools.product(("train", "dev"), ("data", "gold")):
        copy_head(shared / "eval/wic/dev" / f"dev.{kind}.txt", tmp_path / f"{split}.{kind}.txt", 60)
    items = load_wic(tmp_path, "dev")
    hits = [item.same == (item.word not in atlas or atlas.compare_uses(*item[:3]).same) for item in items]
    score = evaluate(atlas, "wic", tmp_path).scores[0]
    assert (score.n, score.value) == (60, pytest.approx(np.mean(hits)))


def test_text_vectors_follow_the_equations(atlas):
    text = "the band played rock music on a bass guitar in the bank of a river"

    def topic_vector(word, topic):
        counts = dict(zip(*atlas.places(word)[::2], strict=True))
        own = counts[topic] * atlas.vector(word, topic) if topic in counts else 0
        return unit(own + SMOOTHING * atlas.vector(word))

    sums = np.array([sum(topic_vector(word, k) for word in text.split()) for k in range(len(atlas.labels))])
    posterior = atlas.topic_posterior(text)
    found = text_vectors(atlas, Bags.of(atlas, ["", text]))
    np.testing.assert_allclose(found["AvgC"][1], unit(posterior * (posterior >= 0.01) @ sums), atol=1e-4)
    np.testing.assert_allclose(found["Avg"][1], unit(sums.mean(axis=0)), atol=1e-4)
    np.testing.assert_allclose(found["MaxC"][1], unit(sums[posterior.argmax()]), atol=1e-4)
    assert not found["AvgC"][0].any()


def test_the_classifier_is_given_no_row_of_the_test_split():
    labels = np.array(list("ab") * 30)
    points = np.random.default_rng(0).normal(size=(60, 3)) + 8 * (labels == "a")[:, None]
    seen = []
    answers = classify(lambda rows, _: seen.append(rows) or {"m": points}, labels[:40])
    assert list(answers["m"]) == list(labels[40:])
    assert [rows.max() for rows in seen] == [29, 39]


def test_newsgroups_are_told_apart(atlas, shared, tmp_path):
    for split in ("train", "test"):
        copy_head(shared / f"eval/20newsgroups/{split}.jsonl.xz", tmp_path / f"{split}.jsonl", 200, 3)
    score = evaluate(atlas, "newsgroups", tmp_path).scores[0]
    assert (score.method, score.n) == ("AvgC", 200)
    assert score.value > 0.7
