import pytest

from neurosem_core.build import BuildSettings
from neurosem_core.corpus.readers import ReadOptions, read_documents
from neurosem_core.exchange.estimate import estimate_build
from neurosem_core.exchange.preview import default_split, field_names, preview_corpus


def test_a_small_corpus_is_counted_exactly(tmp_path):
    (tmp_path / "a.csv").write_text("Party;Speech\nred;one two\nblue;three\nred;four five six\n")
    assert field_names(tmp_path, ReadOptions()) == ["Party", "Speech"]
    preview = preview_corpus(tmp_path, ReadOptions(by="party", text_field="speech"))
    assert (preview.exact, preview.n_documents, preview.n_words) == (True, 3, 6)
    assert preview.labels == {"red": 2, "blue": 1}


def test_a_large_packed_corpus_is_estimated_from_a_sample(shared):
    path = shared / "corpus" / "wiki-01.jsonl.xz"
    preview = preview_corpus(path, ReadOptions())
    assert not preview.exact
    assert preview.n_words == pytest.approx(sum(d.text.count(" ") + 1 for d in read_documents(path)), rel=0.2)


def test_the_estimate_has_the_settings_that_the_build_chose(small_atlas):
    estimate = estimate_build(small_atlas.manifest["corpus"]["tokens"], BuildSettings())
    assert (estimate.n_topics, estimate.n_dims) == (len(small_atlas.labels), small_atlas.space.n_dims)


def test_a_folder_too_large_to_read_whole_has_as_many_documents_as_files(tmp_path):
    for number in range(700):
        (tmp_path / f"{number}.txt").write_text("word " * (1 + number**2 % 997))
    preview = preview_corpus(tmp_path, ReadOptions())
    assert (preview.exact, preview.n_documents) == (False, 700)
    assert default_split(tmp_path, ReadOptions()) == "file"
    assert default_split(tmp_path / "0.txt", ReadOptions()) == "line"
