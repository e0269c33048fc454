import gzip

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from neurosem_core import NeurosemError
from neurosem_core.exchange.vectors import binary, text
from neurosem_core.exchange.vectors.options import VectorOptions
from neurosem_core.exchange.vectors.read import read_vectors
from neurosem_core.exchange.vectors.write import write_word2vec

WORDS = ["007", "null", "nan", "NA", "None", "true", '"', "=1+1", "café", "a\u00a0b", "\u00a0", "x\u0085y", "#"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 4)).astype(np.float32)
UNIT = VECTORS / np.linalg.norm(VECTORS, axis=1, keepdims=True)
HEADER = f"{len(WORDS)} 4\n"


def lines(words=WORDS, gap=" "):
    return "".join(gap.join([word, *map(str, row)]) + "\n" for word, row in zip(words, VECTORS, strict=False))


def packed(end=b"\n"):
    return HEADER.encode() + b"".join(
        w.encode() + b" " + v.tobytes() + end for w, v in zip(WORDS, VECTORS, strict=True)
    )


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "_BATCH_NUMBERS", 20)
    monkeypatch.setattr(binary, "_BLOCK", 64)

    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_vectors(tmp_path / name, VectorOptions(**options))

    return read


SAVED = {
    "word2vec.txt": HEADER + lines(),
    "glove.txt": lines(),
    "fasttext.vec": HEADER + lines().replace("\n", " \n"),
    "windows.txt": "\ufeff" + (HEADER + lines()).replace("\n", "\r\n"),
    "mac.txt": lines().replace("\n", "\r"),
    "blank-lines.txt": "\n" + (HEADER + lines()).replace("\n", "\n\n").rstrip("\n"),
    "tabs.txt": lines(gap="\t"),
    "wide-gaps.txt": lines(gap="  "),
    "decomposed.txt": lines().replace("é", "e\u0301"),
    "packed.vec.gz": gzip.compress(lines().encode()),
    "c-tool.bin": packed(),
    "no-line-ends.bin.gz": gzip.compress(packed(b"")),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_they_are_saved(read, name):
    found = read(name, SAVED[name])
    assert (found.words, found.notes) == (WORDS, [])
    np.testing.assert_allclose(found.vectors, UNIT, atol=1e-6)


@pytest.mark.parametrize("header", ["", "5 4\n"])
def test_spaces_inside_tokens(read, header):
    words = ["route 66", ". . .", "new york", "web 2.0", "plain"]
    found = read("a.txt", header + lines(words))
    assert found.words == words
    np.testing.assert_allclose(found.vectors, UNIT[:5], atol=1e-6)


def test_duplicates_and_zeros_are_reported(read):
    found = read("a.txt", "6 2\na 3 4\nb 0 -0\na 1 0\n  1 1\nhuge 3e38 0\ntiny 0 1e-40\n")
    assert found.words == ["a", "huge", "tiny"]
    np.testing.assert_allclose(found.vectors, [[0.6, 0.8], [1, 0], [0, 1]], atol=1e-6)
    assert '1 duplicate word(s), such as "a"' in found.notes[0]
    assert '1 zero vector(s), such as "b"' in found.notes[1]


@pytest.mark.parametrize("name", ["word2vec.txt", "glove.txt", "c-tool.bin"])
def test_limit_takes_the_first_words(read, name):
    assert read(name, SAVED[name], limit=7).words == WORDS[:7]


REFUSED = {
    "line 3: 2 numbers where 3": ("a.txt", "2 3\na 1 2 3\nb 1 2\n"),
    "line 1: 2 numbers where 3": ("a.txt", "a 1 2\nb 1 2 3\nc 1 2 3\n"),
    "line 2: 4 numbers where 3": ("a.txt", "a .1 .2 .3\nb 0.1 0.2 0.3 0.4\nc .1 .2 .3\n"),
    "line 2: 3 numbers where 2": ("a.txt", "2 2\na 0.1 0.2 0.3\nb 0.1 0.2 0.3\n"),
    "line 3: 1 numbers where 2": ("a.txt", "2 2\na 1 2\nb  2\n"),
    'line 3: "york" where': ("a.txt", "2 3\na 1 2 3\nnew york 1 2\n"),
    'line 3: "-" where': ("a.txt", "2 2\na 1 2\nb 1 -"),
    'line 2: "1,5" where': ("a.txt", "2 2\na 1,5 2\nb 1 2\n"),
    "line 3: the file ends after 2 of the header's 3": ("a.txt", "3 2\na 1 2\nb 1 2\n"),
    "line 4: more words than the 2": ("a.txt", "2 2\na 1 2\nb 1 2\nc 1 2\n"),
    'line 2: the vector of "b" holds NaN': ("a.txt", "a 1 2\nb nan 2\n"),
    'line 1: the vector of "a" holds NaN or infinity': ("a.txt", "a 1e99 2\nb 1 2\n"),
    "line 1: more than the limit": ("a.txt", "99999999999 2\na 1 2\n"),
    "line 1: 99,999,999 dimensions": ("a.bin", "2 99999999\na 1 2\n"),
    "line 1: 0 dimensions": ("a.txt", "Call me Ishmael.\nSome years ago\n"),
    "line 2: the last number": ("a.txt", "a" + " 0.12345" * 50 + "\nb" + " 0.12345" * 49 + " 0.12"),
    "is empty": ("a.txt", "\n"),
    "line 14: the file ends after 12": ("a.bin", packed()[:-5]),
    "line 14: more words than the 12": ("a.bin", packed().replace(b"13 4", b"12 4")),
    "line 2: this is not binary": ("a.bin", HEADER + lines()),
    "no word2vec header": ("a.bin", b"\xba\x16\x4f\x2f" * 40),
    "--format binary": ("a.w2v", packed()),
}


@pytest.mark.parametrize("message", REFUSED)
def test_damage_is_refused_with_its_line(read, message):
    with pytest.raises(NeurosemError, match=message):
        read(*REFUSED[message])


def test_gensims_own_files_need_the_flag(tmp_path):
    keyed = KeyedVectors(4)
    keyed.add_vectors(WORDS, VECTORS)
    keyed.save(str(tmp_path / "disguised.vec"))
    with pytest.raises(NeurosemError, match="--allow-pickle"):
        read_vectors(tmp_path / "disguised.vec")
    found = read_vectors(tmp_path / "disguised.vec", VectorOptions(allow_pickle=True))
    assert found.words == WORDS
    np.testing.assert_allclose(found.vectors, UNIT, atol=1e-6)


@pytest.mark.parametrize("name", ["a.txt", "a.bin"])
def test_gensim_reads_what_we_write(tmp_path, name):
    write_word2vec(tmp_path / name, [*WORDS[:-3], "a b", "c d", "c_d"], UNIT)
    keyed = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name == "a.bin")
    assert keyed.index_to_key == [*WORDS[:-3], "a_b", "c_d_", "c_d"]
    np.testing.assert_allclose(keyed.vectors, UNIT, atol=6e-6)


@given(st.data(), st.sampled_from(["word2vec.txt", "c-tool.bin"]))
def test_a_file_cut_anywhere_is_refused_or_whole(tmp_path_factory, data, name):
    content = SAVED[name].encode() if isinstance(SAVED[name], str) else SAVED[name]
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(content[: data.draw(st.integers(0, len(content)))])
    try:
        assert read_vectors(path).words == WORDS
    except NeurosemError as error:
        assert name in str(error)
