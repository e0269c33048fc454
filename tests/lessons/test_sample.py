import pytest
from click.testing import CliRunner

from neurosem_core.cli import main
from neurosem_core.corpus.temporary import open_corpus
from neurosem_core.errors import NeurosemError
from neurosem_core.lessons import sample as samples
from neurosem_core.lessons.methods import METHODS
from neurosem_core.spaces.counts import cooccurrences


def test_the_command_stores_the_corpus_counts_exactly(short_file, tmp_path, monkeypatch):
    for name, value in {"_REFERENCE_WORDS": 900, "_BROWN_WORDS": 40, "LEXICON_SIZES": (50, 100)}.items():
        monkeypatch.setattr(samples, name, value)
    result = CliRunner().invoke(main, ["fit-lessons", str(short_file), "--out", str(tmp_path / "out")])
    assert result.exit_code == 0, result.output
    sample = samples.Sample.open(tmp_path / "out")
    with open_corpus(short_file) as corpus:
        assert (sample.counts != cooccurrences(corpus.tokens, corpus.sentences, 900, samples.WINDOW)).nnz == 0
        assert list(sample.vocabulary.words) == list(corpus.vocabulary.words[:900])
    assert sum(map(len, sample.brown.classes(5).values())) == 40
    assert list(sample.segmenters) == [50, 100]


def test_the_embedded_sample_is_small_and_sound(sample):
    assert sum(path.stat().st_size for path in sample.folder.path.iterdir()) < 4.5e6
    table = sample.neighbours("January")
    assert list(table) == list(METHODS)
    assert table.drop(columns="LSA").isin(["february", "october", "november"]).any().all()


def test_a_rare_word_gets_suggestions(sample):
    with pytest.raises(NeurosemError, match=r"not among the 10,000 words.*river"):
        sample.neighbours("rivver")
