import codecs
import lzma

import pytest

from neurosem_core import NeurosemError
from neurosem_core.evaluation.sets import contexts, texts, words
from neurosem_core.evaluation.sets.files import MissingData


@pytest.mark.parametrize(
    ("folder", "load", "size"),
    [
        ("scws", contexts.load_scws, 2003),
        ("wic", lambda data: contexts.load_wic(data, "train"), 5428),
        ("wic", lambda data: contexts.load_wic(data, "dev"), 638),
        ("coarsewsd20", lambda data: contexts.load_coarsewsd(data, "test")["crane"].senses, 157),
        ("men", words.load_men, 3000),
        ("simlex999", words.load_simlex, 999),
        ("wordsim353", words.load_wordsim, 353),
        ("analogy", words.load_analogies, 19544),
        ("msrp", lambda data: texts.load_paraphrases(data, "test"), 1725),
    ],
)
def test_a_set_is_found_whole_in_its_own_folder_and_in_a_folder_of_sets(shared, folder, load, size):
    found = load(shared / "eval" / folder)
    assert len(found) == size
    assert load(shared / "eval") == found


def test_every_target_of_coarsewsd_is_marked(shared):
    for word, uses in contexts.load_coarsewsd(shared / "eval", "train").items():
        assert all(f"<b> {word} </b>" in context for context in uses.contexts)
    assert list(contexts.load_coarsewsd(shared / "eval" / "coarsewsd20" / "mole", "test")) == ["mole"]


def test_newsgroups_in_their_original_folders(tmp_path):
    for group, text in {"sci.med": "caf\xe9", "rec.autos": "a\nb"}.items():
        (folder := tmp_path / "20news-bydate-train" / group).mkdir(parents=True)
        (folder / "101").write_bytes(text.encode("latin-1"))
    assert texts.load_newsgroups(tmp_path, "train") == [(("a\nb",), "rec.autos"), (("café",), "sci.med")]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_marks_line_ends_and_compression_change_nothing(tmp_path, end):
    text = end.join(["Word 1,Word 2,Human (mean)", "null,cat,7.35", ",,", ""])
    (tmp_path / "combined.csv.xz").write_bytes(lzma.compress(codecs.BOM_UTF8 + text.encode()))
    assert words.load_wordsim(tmp_path) == [("null", "cat", 7.35)]


@pytest.mark.parametrize("line", ["a b", "a b c", "a b nan"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "MEN_dataset_natural_form_full").write_text(f"sun moon 3\n{line}\n")
    with pytest.raises(NeurosemError, match="line 2: expected two words and a rating"):
        words.load_men(tmp_path)


def test_labels_must_match_their_items(tmp_path):
    (tmp_path / "dev.data.txt").write_text("bed\tN\t0-1\tbed time\ta bed\n")
    (tmp_path / "dev.gold.txt").write_text("T\nF\n")
    with pytest.raises(NeurosemError, match="2 labels"):
        contexts.load_wic(tmp_path, "dev")


def test_a_missing_set_says_where_it_comes_from(shared):
    with pytest.raises(MissingData, match=r"pilehvar\.github\.io/wic"):
        contexts.load_wic(shared / "eval" / "coarsewsd20", "train")
