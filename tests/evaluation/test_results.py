import json
import shutil

import pytest
from click.testing import CliRunner

from neurosem_core import NeurosemError
from neurosem_core.cli import main
from neurosem_core.evaluation.catalogue import TASKS
from neurosem_core.evaluation.report import markdown_summary
from neurosem_core.evaluation.results import SHIPPED, load_results, results_home
from neurosem_core.paths import APP_DIR


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: tmp_path / name)


def run(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)])


def contents(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_the_shipped_results_and_the_docs_are_those_of_the_embedded_atlas(atlas):
    results = load_results(atlas)
    assert {"scws", "coarsewsd", "wic", "newsgroups"} <= {result.task for result in results}
    assert markdown_summary(results) in (APP_DIR / "docs" / "benchmarks.md").read_text("utf-8")


def test_a_run_repeats_the_shipped_score_and_leaves_the_package_alone(atlas, shared):
    shipped, before = next(r for r in load_results(atlas) if r.task == "simlex"), contents(SHIPPED.parent)
    row, *_ = json.loads(run("simlex", "--data", shared / "eval", "--json").stdout)
    assert row["value"] == pytest.approx(shipped.scores[0].value, abs=1e-4)
    assert contents(SHIPPED.parent) == before
    assert shipped.shipped
    assert not next(r for r in load_results(atlas) if r.task == "simlex").shipped


def test_all_skips_missing_sets_and_results_stay_with_their_atlas(small_atlas, shared, tmp_path):
    shutil.copytree(shared / "eval" / "wordsim353", tmp_path / "sets" / "any name")
    before = contents(small_atlas.folder.path)
    assert load_results(small_atlas) == []
    outcome = run("all", "--data", tmp_path / "sets", "--atlas", small_atlas.folder.path)
    assert outcome.exit_code == 0
    assert "WordSim-353" in outcome.stdout
    assert "Skipped scws" in outcome.stderr
    assert [result.task for result in load_results(small_atlas)] == ["wordsim"]
    assert contents(small_atlas.folder.path) == before


def test_mistakes_get_one_message(small_atlas, shared, tmp_path):
    inside = ("men", "--data", shared / "eval", "--out", small_atlas.folder.path / "results")
    for arguments, message in [
        (("scws", "--data", tmp_path), "SCWS.zip"),
        (("all", "--data", tmp_path / "nothing"), "No task could be run"),
        (("mne", "--data", tmp_path), "Choose from scws"),
        (inside, "kept apart"),
    ]:
        outcome = run(*arguments)
        assert (outcome.exit_code, outcome.stdout) == (1, "")
        assert message in outcome.stderr


def test_a_damaged_result_is_named(small_atlas):
    (folder := results_home() / small_atlas.fingerprint).mkdir(parents=True)
    (folder / "men.json").write_text('{"format_version": 1, "scores": [{"val')
    with pytest.raises(NeurosemError, match=r"men\.json are damaged"):
        load_results(small_atlas)


def test_the_help_names_every_task():
    assert set(TASKS) <= set(run("--help").stdout.replace(",", " ").split())
