import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from neurosem_core.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_help_lists_the_commands_without_loading_numpy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "neurosem_core", "--help"],
        check=True,
        capture_output=True,
        text=True,
    )
    assert {"serve", "build", "neighbours", "anchors", "brain", "import", "export"} <= set(result.stdout.split())
    assert " numpy" not in result.stderr


def test_neighbours_as_json(atlas):
    rows = json.loads(run("neighbours", "Python", "--json", "-k", 3).stdout)
    assert [row["word"] for row in rows] == atlas.neighbours("python", k=3)["word"].tolist()
    rows = json.loads(run("neighbours", "python", "--topic", "all", "--json").stdout)
    assert [row["word"] for row in rows] == atlas.topic_neighbours("python")["word"].tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["neighbours", "pyhton"], "Did you mean python"),
        (["neighbours", "python", "--topic", "99"], "0 to 49"),
        (["neighbours", "python", "--atlas", "nowhere"], "no neurosem atlas"),
        (["build", "nowhere.txt", "--out", "atlas"], "nowhere.txt"),
        (["build", "nowhere.txt", "--out", "atlas", "--topics", "1"], "from 2 to 200"),
    ],
)
def test_a_mistake_is_one_line_on_standard_error(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_build_reports_progress_and_its_atlas_answers(small_corpus_file, tmp_path):
    records = small_corpus_file.read_bytes().splitlines()[:150]
    (tmp_path / "text.txt").write_text("\n".join(json.loads(record)["text"].replace("\n", " ") for record in records))
    result = run("build", tmp_path / "text.txt", "--out", tmp_path / "atlas", "--topics", 2, "--dim", 32)
    assert "2 topics, 32 dimensions" in result.stdout
    assert " left" in result.stderr
    assert "trust only the vectors of common words" in result.stderr
    assert len(json.loads(run("neighbours", "city", "--atlas", tmp_path / "atlas", "--json").stdout)) == 10
    assert "--force" in run("build", tmp_path / "text.txt", "--out", tmp_path / "atlas").stderr
