import csv
import io

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from gensim.models import KeyedVectors

from neurosem_core import Atlas, NeurosemError, UnknownWord
from neurosem_core.cli import main
from neurosem_core.exchange.exporting import export_atlas
from neurosem_core.exchange.importing import import_vectors
from neurosem_core.exchange.report import word_report
from neurosem_core.exchange.tables import safe_csv

PLAIN = ["null", "nan", "NA", "None", "true", "007", "C", "c++", "</script><b>x</b>", "$word"]
FORMULAS = ["=1+1", "-ish", "+1", "@home"]


def rows(content, **dialect):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), **dialect))


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("odd"), np.random.default_rng(0)
    for name in ("=a.txt", "<i>.txt"):
        (folder / name).write_text("".join(f"{w} {' '.join(map(str, rng.normal(size=3)))}\n" for w in PLAIN + FORMULAS))
    import_vectors([folder / "=a.txt", folder / "<i>.txt"], folder / "atlas")
    return Atlas.open(folder / "atlas")


def test_gensim_reads_every_space_back(small_atlas, tmp_path):
    result = CliRunner().invoke(main, ["export", "--atlas", small_atlas.folder.path, "--out", tmp_path, "--binary"])
    assert result.exit_code == 0, result.output

    def load(pattern):
        [path] = tmp_path.glob(pattern)
        return KeyedVectors.load_word2vec_format(path, binary=True)

    word = small_atlas.polysemy().sort_values("senses")["word"].iloc[-1]
    keyed, topic = load("global.bin"), small_atlas.topics_of(word)["topic"][0]
    assert keyed.index_to_key == list(small_atlas.vocabulary.words)
    assert [other for other, _ in keyed.most_similar(word, topn=3)] == list(small_atlas.neighbours(word, k=3)["word"])
    np.testing.assert_allclose(load(f"topic-{topic:02}-*.bin")[word], small_atlas.vector(word, topic), atol=1e-5)
    keyed, last = load("senses.bin"), small_atlas.senses(word)[-1]
    key = f"{word}#{len(small_atlas.senses(word))}"
    np.testing.assert_allclose(keyed[key], last.vector)
    table = pd.read_csv(tmp_path / "senses.csv", keep_default_na=False, index_col="sense")
    assert (list(table.index), table["label"][key]) == (keyed.index_to_key, last.label)


def test_odd_words_survive_every_file(odd, tmp_path):
    export_atlas(odd, tmp_path, aligned=False)
    safe = PLAIN + [f"'{word}" for word in FORMULAS]
    keyed = KeyedVectors.load_word2vec_format(tmp_path / "topic-01-i.txt")
    assert keyed.index_to_key == PLAIN + FORMULAS
    np.testing.assert_allclose(keyed["007"], odd.vector("007", 1, aligned=False), atol=1e-5)
    for name in ("words.csv", "anchors.csv", "topic_words.csv"):
        header, *body = rows((tmp_path / name).read_bytes())
        assert {row[header.index("word")] for row in body} == set(safe)
    assert rows((tmp_path / "topics.csv").read_bytes())[1][1] == "'=a"
    assert [row[0] for row in rows((tmp_path / "projector_metadata.tsv").read_bytes(), delimiter="\t")[1:]] == safe
    np.testing.assert_allclose(np.loadtxt(tmp_path / "projector_vectors.tsv"), odd.space.vectors(), atol=1e-5)


def test_only_text_is_marked_for_spreadsheets():
    table = pd.DataFrame({"=word": ["\t=1", "é"], "cosine": [-0.5, 1], "near": [["-a", "b"], []], "mixed": [-1, "-1"]})
    expected = [["'=word", "cosine", "near", "mixed"], ["'\t=1", "-0.5", "'-a, b", "-1"], ["é", "1.0", "", "'-1"]]
    assert rows(safe_csv(table)) == expected
    assert rows(safe_csv(table[:0])) == expected[:1]


def test_an_export_replaces_nothing_but_an_export(odd, tmp_path):
    with pytest.raises(UnknownWord):
        export_atlas(odd, tmp_path / "out", words=["absent"])
    assert not list(tmp_path.iterdir())
    with pytest.raises(NeurosemError, match="no neurosem export"):
        export_atlas(odd, odd.folder.path, replace=True)


def test_reports_keep_words_as_text_and_say_what_is_missing(odd, tmp_path):
    assert len(set(map(str.casefold, export_atlas(odd, tmp_path, [], words=["C", "c++"])))) == 2
    report = word_report(odd, "</script><b>x</b>")
    assert "<b>x</b>" not in report
    assert "<h1>&lt;/script&gt;&lt;b&gt;x&lt;/b&gt;</h1>" in report
    assert "cannot be carried over" in report


def test_a_report_follows_the_chosen_senses_and_their_names(small_atlas):
    word = small_atlas.polysemy().sort_values("senses")["word"].iloc[-1]
    report = word_report(small_atlas, word, 2, ["first <name>", "second"])
    assert report.count('<div class="sense"') == 2
    assert "<h3>first &lt;name&gt;</h3>" in report
