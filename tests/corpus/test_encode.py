import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurosem_core import NeurosemError
from neurosem_core.corpus import shards
from neurosem_core.corpus.document import Document
from neurosem_core.corpus.encode import encode_corpus
from neurosem_core.corpus.tokens import tokenise


def encode(folder, *texts, **options):
    return encode_corpus([Document(text) for text in texts], folder, **{"min_count": 1, **options})


def sentences_of(corpus):
    return [corpus.sentence_text(s) for s in range(len(corpus.sentences) - 1)]


@given(st.lists(st.text("abSsé1 ’'.,-\n\t\u00a0Σ😀", max_size=40), max_size=5))
def test_the_array_path_agrees_with_the_plain_tokeniser(texts):
    texts = [*texts, "end"]
    shard = shards.tokenise_shard(next(shards.batch_documents(map(Document, texts))))
    assert [shard.words[i] for i in shard.tokens] == [word for text in texts for word in tokenise(text)]
    assert shard.sentence_tokens.sum() == len(shard.tokens)
    assert shard.document_sentences.sum() == len(shard.sentence_tokens)


def test_sentences_end_at_full_stops_but_not_at_abbreviations_or_wrapped_lines(tmp_path):
    corpus = encode(
        tmp_path, 'Dr. J. Smith left\nthe U.S. Navy. "Why?" Nobody knows\nA heading', "all small. still two"
    )
    assert sentences_of(corpus) == [
        "Dr. J. Smith left the U.S. Navy.",
        '"Why?"',
        "Nobody knows",
        "A heading",
        "all small.",
        "still two",
    ]
    assert corpus.documents.tolist() == [0, 4, 6]
    assert corpus.capitalised[:4].tolist() == [True, True, True, False]


def test_rare_words_go_unless_kept(tmp_path):
    corpus = encode(tmp_path, "b a b rare pliers a b", min_count=2, keep=["pliers", "absent"])
    assert corpus.vocabulary.words == ("b", "a", "pliers")
    assert corpus.tokens.tolist() == [0, 1, 0, 2, 1, 0]


def test_shards_do_not_show_in_the_result(tmp_path, monkeypatch):
    texts = [f"Word{n % 7} and word{n % 3}. Then word{n % 5}." for n in range(200)]
    whole = encode(tmp_path / "whole", *texts)
    monkeypatch.setattr(shards, "_SHARD_CHARACTERS", 300)
    parted = encode(tmp_path / "parted", *texts)
    assert parted.fingerprint == whole.fingerprint
    assert sentences_of(parted) == sentences_of(whole)
    counts = dict(zip(parted.vocabulary.words, parted.vocabulary.counts, strict=True))
    assert counts == Counter(tokenise(" ".join(texts)))


def test_a_book_on_one_line_is_cut_into_passages_and_loses_nothing(tmp_path):
    corpus = encode(tmp_path, " ".join(f"w{n % 500}" for n in range(30_000)))
    lengths = corpus.sentences[corpus.passages[1:]] - corpus.sentences[corpus.passages[:-1]]
    assert lengths.sum() == len(corpus.tokens) == 30_000
    assert lengths.max() <= 2000


@pytest.mark.parametrize(
    "text", ["蟒蛇是一种没有毒的大蛇，生活在热带地区。" * 9, "งูเหลือมเป็นงูไม่มีพิษขนาดใหญ่ อาศัยอยู่ในเขตร้อนชื้น"]
)
def test_text_without_spaces_is_refused_with_the_remedy(tmp_path, text):
    with pytest.raises(NeurosemError, match=r"no spaces.*jieba"):
        encode(tmp_path, text)


def test_chinese_that_was_split_into_words_is_taken(tmp_path):
    assert "蟒蛇" in encode(tmp_path, "蟒蛇 是 一种 大 蛇 。").vocabulary.words


def test_stop_words_come_from_the_text(small_corpus):
    vocabulary = small_corpus.vocabulary
    assert vocabulary.stop[[vocabulary.id(word) for word in ("the", "which", "also")]].all()
    assert not vocabulary.stop[[vocabulary.id(word) for word in ("film", "music", "water")]].any()


def test_a_corpus_travels_as_its_path(small_corpus):
    assert len(small_corpus.tokens) > 1000 > len(pickle.dumps(small_corpus))
