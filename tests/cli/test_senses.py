import json

from click.testing import CliRunner

from neurosem_core.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["senses", *map(str, arguments)], catch_exceptions=False)


def test_json_has_the_senses_of_the_python_interface(atlas):
    sentence = "The python swallowed a goat."
    records = json.loads(run("python", "--in", sentence, "-n", 2, "--json").stdout)
    assert [record["label"] for record in records] == [sense.label for sense in atlas.senses("python", 2)]
    assert [record["probability"] for record in records] == atlas.disambiguate("python", sentence, 2).round(6).tolist()


def test_one_sense_and_no_context_are_said_in_words():
    output = run("guitar", "--in", "a guitar").stdout
    assert "One sense was found in 2,000 uses. One with under 1.5% of them would be missed." in output
    assert "no useful context" in output


def test_a_concordance_needs_sentences(small_atlas):
    lines = json.loads(run("river", "--concordance", "--json", "--atlas", small_atlas.folder.path).stdout)
    assert {line["match"].lower() for line in lines} == {"river"}
    refused = run("river", "--concordance")
    assert refused.exit_code != 0
    assert "keeps no sentences" in refused.stderr
