from collections import Counter
from itertools import pairwise
from math import log

import numpy as np
import pytest

from neurosem_core.corpus import phrases
from neurosem_core.corpus.document import Document
from neurosem_core.corpus.encode import encode_corpus


def sentences_of(corpus):
    return [corpus.vocabulary.spell(corpus.tokens[start:end]) for start, end in pairwise(corpus.sentences)]


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.setattr(phrases, "_CHUNK_TOKENS", 700)
    rng = np.random.default_rng(0)
    fillers = [f"w{number}" for number in range(150)]
    planted = ["Los Angeles", "holy roman empire", "route 66", "last\nfirst"] * 30 + ["roman", "empire"] * 10
    texts = [" ".join([*rng.choice(fillers, 15), term, *rng.choice(fillers, 15)]) for term in planted]
    return encode_corpus(map(Document, texts), tmp_path / "plain")


def test_planted_terms_are_joined_and_nothing_else_changes(corpus, tmp_path):
    joined = phrases.join_phrases(corpus, tmp_path / "joined")
    words = joined.vocabulary.words
    assert {word for word in words if "_" in word} == {"los_angeles", "holy_roman_empire"}
    assert "angeles" not in words
    assert joined.vocabulary.counts[words.index("roman")] == 10
    assert [" ".join(s).replace("_", " ") for s in sentences_of(joined)] == list(map(" ".join, sentences_of(corpus)))
    assert joined.vocabulary.counts.tolist() == sorted(np.bincount(joined.tokens), reverse=True)
    assert set(joined.tokens[joined.capitalised]) == {words.index("los_angeles")}
    assert joined.sentence_text(3) == corpus.sentence_text(3)
    assert joined.fingerprint != corpus.fingerprint


def test_scores_match_a_plain_count(corpus):
    pairs = Counter(pair for sentence in sentences_of(corpus) for pair in pairwise(sentence))
    counts, total = Counter(word for sentence in sentences_of(corpus) for word in sentence), len(corpus.tokens)
    expected = {
        (a, b): log(n * total / counts[a] / counts[b]) / log(total / n) for (a, b), n in pairs.items() if n >= 2
    }
    keys, scores = phrases._score_pairs((chunk for chunk, _ in phrases._chunks(corpus)), len(corpus.vocabulary), 2)
    spelt = zip(corpus.vocabulary.spell(keys >> 32), corpus.vocabulary.spell(keys & 0xFFFFFFFF), strict=True)
    assert dict(zip(spelt, scores, strict=True)) == pytest.approx(expected)


def test_a_corpus_without_terms_stays_as_it_is(tmp_path):
    corpus = encode_corpus([Document("one\ntwo\n" * 20)], tmp_path / "plain")
    assert sentences_of(phrases.join_phrases(corpus, tmp_path / "joined")) == sentences_of(corpus)
