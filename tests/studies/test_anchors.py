import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.stats import gaussian_kde
from sklearn.metrics import roc_auc_score

from benchmarks.anchor_quality import MERGED, homonym_auc, percentiles, plant_shifts
from neurosem_core import Atlas
from neurosem_core.alignment.recipe import PAPER, Recipe
from neurosem_core.build import build_atlas
from neurosem_core.cli import main
from neurosem_core.exchange.importing import import_vectors
from neurosem_core.figures.anchors import curves_figure, maps_figure, movement_figure, profile_figure, score_figure
from neurosem_core.studies import anchor_comparison as study
from neurosem_core.studies.anchor_profile import anchor_profile
from neurosem_core.studies.anchor_ranking import frequency_trend, matched_auc, rank_anchors
from neurosem_core.studies.anchor_recipes import realign

TINY = study.Sample(2, 40)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_the_embedded_atlas_has_the_default_alignment_within_its_budget(atlas):
    assert atlas.alignment.recipe == Recipe()
    assert sum(path.stat().st_size for path in atlas.folder.path.glob("alignment_*")) <= 4e6
    table = atlas.anchors()
    words = table["word"][~table["used"]].sample(1500, random_state=0)
    raw, aligned = (
        np.concatenate([atlas.topic_vectors(w, each) @ atlas.vector(w) for w in words]) for each in (False, True)
    )
    assert abs(raw.mean()) < 0.02
    assert aligned.mean() >= 0.6


def test_one_meaning_words_rank_above_homonyms_of_their_frequency(atlas):
    assert homonym_auc(atlas, "scaled", half=1) >= 0.75


def test_merged_words_end_the_anchor_ranking_and_lead_the_polysemy_ranking(small_atlas, small_corpus_file, tmp_path):
    with small_corpus_file.open(encoding="utf-8") as lines:
        plant_shifts(lines, tmp_path / "planted.jsonl")
    planted = percentiles(build_atlas(tmp_path / "planted.jsonl", tmp_path / "atlas"), map("".join, MERGED))
    unmerged = percentiles(small_atlas, [word for pair in MERGED for word in pair])
    assert len(planted) >= 8
    assert (planted.median() > 0.8).all(), planted
    assert (planted.median() > unmerged.median() + 0.25).all(), unmerged


def test_matched_auc_is_the_plain_one_within_a_band_and_ignores_frequency():
    rng = np.random.default_rng(0)
    ambiguous = rng.random(4000) < 0.3
    scores = (rng.normal(size=4000) + ambiguous).round(1)
    assert matched_auc(scores, np.full(4000, 50), ambiguous, ~ambiguous) == pytest.approx(
        roc_auc_score(ambiguous, scores)
    )
    counts = np.exp(6 + rng.normal(size=4000) + ambiguous)
    assert matched_auc(np.log(counts), counts, ambiguous, ~ambiguous) < 0.55 < 0.7 < roc_auc_score(ambiguous, counts)


def test_the_ranking_agrees_with_the_atlas(small_atlas):
    view = realign(small_atlas, Recipe("scaled", 200))
    table = rank_anchors(view)
    pd.testing.assert_frame_equal(table[["word", "score"]].assign(used=table["role"] == "anchor"), view.anchors())
    row = table.iloc[300]
    assert row["error"] == pytest.approx(
        1 - (view.topic_vectors(row["word"]) @ view.vector(row["word"])).mean(), abs=1e-5
    )
    own = rank_anchors(view, "paper", topic=1)
    assert (len(own), (own["role"] == "anchor").sum()) == (len(view.topic_spaces[1]), 200)
    assert own["count"].sum() == view.topic_spaces[1].counts.sum()


def test_the_trend_tells_how_much_is_frequency(small_atlas):
    table = rank_anchors(small_atlas)
    assert frequency_trend(table.assign(rank=table["count"].rank())).explained > 0.95
    assert frequency_trend(table.assign(rank=np.random.default_rng(0).permutation(len(table)))).explained < 0.02
    assert "water" in score_figure(table, frequency_trend(table), ["water"]).data[-1].text


def test_a_profile_holds_the_words_own_cosines(atlas):
    profile = anchor_profile(atlas, "Crater")
    for row in profile.moved(2).itertuples():
        assert row.global_cosine == pytest.approx(atlas.vector("crater") @ atlas.vector(row.word), abs=1e-5)
        own = atlas.vector("crater", row.topic) @ atlas.vector(row.word, row.topic)
        assert row.topic_cosine == pytest.approx(own, abs=1e-4)
    assert profile.moved(1)["change"][0] == (profile.cosines[1] - profile.cosines[0]).max()
    grid, densities = profile.densities()
    np.testing.assert_allclose(densities[0], gaussian_kde(profile.cosines[0])(grid), atol=0.15)
    assert len(profile_figure(profile).data) == 3
    assert profile.moved(1)["word"][0] in movement_figure(profile).data[-1].customdata


def test_curves_rise_to_one_point_and_take_a_list(small_atlas):
    curves = study.strategy_curves(small_atlas, TINY)
    assert curves[curves["strategy"] == "random"]["draw"].nunique() == 10
    assert int(curves["anchors"][0]) < small_atlas.space.n_dims
    by_count = curves.groupby("anchors", sort=False)["cosine"]
    assert by_count.mean().is_monotonic_increasing
    assert by_count.nunique()["all"] == 1
    own = study.own_curve(small_atlas, small_atlas.vocabulary.words, TINY)
    np.testing.assert_allclose(own["cosine"], curves[curves["strategy"] == "frequent"]["cosine"])
    assert "Your list" in [trace.name for trace in curves_figure(pd.concat([curves, own]), 64).data]


def test_the_shipped_curves_are_what_the_code_gives(atlas):
    stored = study.stored_curves(atlas).set_index(["strategy", "draw", "anchors"])
    (found,) = study.judge_recipes(atlas, [Recipe("random", 256, seed=3)], study.FULL)[list(study.MEASURES)].to_numpy()
    np.testing.assert_allclose(stored.loc["random", 3, "256"], found, atol=1e-3)


@pytest.mark.parametrize(
    ("paper", "words"),
    [(0.7, "beat every baseline"), (0.61, "Random words do as well"), (0.5, "Random words do better")],
)
def test_the_verdict_follows_the_figures(paper, words):
    rows = [("paper", paper), ("random", 0.59), ("random", 0.61), ("frequent", 0.4), ("worst", 0.3)]
    curves = pd.DataFrame(rows, columns=["strategy", "cosine"]).assign(anchors="512", p_at_1=0, p_at_10=0)
    assert words in study.verdict(curves, "512")


def test_only_the_rotation_keeps_neighbourhoods(small_atlas):
    maps = study.compare_maps(small_atlas, Recipe(), TINY)
    assert maps["distortion"][0] < 0.005 < 0.05 < maps["distortion"][1:].min()
    assert "but replace" in study.maps_verdict(maps)
    assert len(maps_figure(maps).data) == 4


def test_realign_saves_an_atlas_that_differs_in_its_alignment_alone(small_atlas, tmp_path):
    source, out = small_atlas.folder.path, tmp_path / "paper"
    assert run("realign", "--atlas", source, "--out", out, "--anchors", "paper").exit_code == 0
    saved = Atlas.open(out)
    assert saved.alignment.fingerprint == realign(small_atlas, PAPER).alignment.fingerprint
    changed = [name for name, entry in saved.manifest["files"].items() if entry != small_atlas.manifest["files"][name]]
    assert changed
    assert all(name.startswith("alignment_") for name in changed)
    assert "--force" in run("realign", "--atlas", out, "--out", out).output
    assert run("realign", "--atlas", out, "--out", out, "--force").exit_code == 0
    assert Atlas.open(out).fingerprint == small_atlas.fingerprint

    (tmp_path / "few.txt").write_text("water\nriver\n")
    refused = run("realign", "--atlas", source, "--out", tmp_path / "few", "--anchor-list", tmp_path / "few.txt")
    assert (refused.exit_code, "Too few anchors" in refused.output, (tmp_path / "few").exists()) == (1, True, False)


def test_imported_vectors_rank_only_shared_words_and_realign(small_atlas, tmp_path):
    for number, space in enumerate(small_atlas.topic_spaces[:2]):
        words = small_atlas.vocabulary.spell(space.ids)
        pd.DataFrame(space.codes, words).to_csv(tmp_path / f"{number}.txt", sep=" ", header=False)
    import_vectors([tmp_path / "0.txt", tmp_path / "1.txt"], tmp_path / "atlas")
    imported = Atlas.open(tmp_path / "atlas")
    table = rank_anchors(realign(imported, Recipe("paper", 300, "cca")), "paper")
    assert len(table) == len(np.intersect1d(*(space.ids for space in small_atlas.topic_spaces[:2])))
    assert (table["role"] == "anchor").sum() == 300
    assert "files" in score_figure(table, frequency_trend(table)).layout.xaxis.title.text


def test_the_anchors_command(small_atlas, shared, monkeypatch):
    monkeypatch.setattr("neurosem_core.evaluation.recipes.N_DRAWS", 1)

    def rows(*arguments):
        return pd.DataFrame(json.loads(run("anchors", "--json", "--atlas", small_atlas.folder.path, *arguments).stdout))

    expected = small_atlas.anchors()
    assert rows()[["word", "used"]].to_dict("list") == expected[["word", "used"]].to_dict("list")
    assert rows("--worst", "-k", 1)["word"].tolist() == [expected["word"].iloc[-1]]
    assert rows("water", "-k", 2)["word"].tolist() == anchor_profile(small_atlas, "water").moved(2)["word"].tolist()
    assert rows("--compare", "maps")["map"].tolist() == ["orthogonal", "ridge", "cca", "nonlinear"]
    table = rows("--compare", "recipes", "--data", shared / "eval").set_index(["strategy", "anchors", "map"])
    assert table["avgsimc"]["all", "all", "orthogonal"] > 0.2
    assert run("anchors", "--compare", "recipes").exit_code == 1


@pytest.mark.parametrize("count", [4000, 5000])
def test_a_number_of_anchors_needs_a_ranking(tmp_path, count):
    refused = run("realign", "--out", tmp_path / "out", "--n-anchors", count)
    assert (refused.exit_code, "scaled" in refused.output, (tmp_path / "out").exists()) == (1, True, False)


def test_the_command_prints_the_shipped_curves_with_a_row_for_each_strategy(atlas, monkeypatch):
    monkeypatch.delattr(study, "strategy_curves")
    result, curves = run("anchors", "--compare", "strategies"), study.stored_curves(atlas)
    head, *lines = (line.split() for line in result.stdout.splitlines())
    assert head == ["strategy", *curves["anchors"].unique()]
    assert [line[0] for line in lines] == curves["strategy"].unique().tolist()
    assert study.FULL.describe(atlas) in result.stderr
