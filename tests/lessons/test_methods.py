import numpy as np
import pytest
from click.testing import CliRunner

from neurosem_core import Atlas
from neurosem_core.cli import main
from neurosem_core.corpus.document import Document
from neurosem_core.corpus.encode import encode_corpus
from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.methods import METHODS, learn_vectors


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Four families of words, each of which makes nine tenths of its documents."""
    rng = np.random.default_rng(0)
    families = np.where(rng.random((400, 60)) < 0.9, np.arange(400)[:, None] % 4, rng.integers(0, 4, (400, 60)))
    texts = [" ".join(f"{'abcd'[family]}{rng.integers(25)}" for family in row) for row in families]
    return encode_corpus(map(Document, texts), tmp_path_factory.mktemp("planted"))


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_planted_families_and_opens_as_an_atlas(planted, method, tmp_path):
    learnt = learn_vectors(planted, method, n_dims=4, n_words=90)
    assert (learnt.vectors == learn_vectors(planted, method, n_dims=4, n_words=90).vectors).all()
    learnt.save_atlas(tmp_path / "atlas")
    atlas = Atlas.open(tmp_path / "atlas")
    assert len(atlas) == 90
    for word in atlas.vocabulary.words[::9]:
        assert {near[0] for near in atlas.neighbours(word, k=5)["word"]} == {word[0]}


@pytest.mark.parametrize("method", METHODS)
def test_a_corpus_of_one_word_gets_a_hint(method, tmp_path):
    with pytest.raises(NeurosemError, match="two different words"):
        learn_vectors(encode_corpus([Document("cat " * 9)], tmp_path), method)


def test_the_command_learns_from_files_and_keeps_an_existing_atlas(short_file, tmp_path):
    arguments = [str(short_file), "--out", str(tmp_path / "out"), "--dim", "20"]
    assert "Choose from LSA" in CliRunner().invoke(main, ["learn", "bert", *arguments]).stderr
    assert CliRunner().invoke(main, ["learn", "ppmi-svd", *arguments]).exit_code == 0
    assert {"june", "july", "april"} & set(Atlas.open(tmp_path / "out").neighbours("january")["word"])
    assert "--force" in CliRunner().invoke(main, ["learn", "lsa", *arguments]).stderr
