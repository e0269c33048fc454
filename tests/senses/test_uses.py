import numpy as np
import pytest

from neurosem_core.senses.contexts import REACH, Words
from neurosem_core.senses.evidence import find_collocates
from neurosem_core.senses.inventory import NO_WORD
from neurosem_core.senses.reading import encode_use
from neurosem_core.senses.regression import fit_encoder
from neurosem_core.senses.text import parse
from neurosem_core.senses.uses import MOST_A_PASSAGE, draw_sample
from neurosem_core.spaces.space import Space, quantise


@pytest.fixture(scope="module")
def words(small_corpus):
    """Random vectors, of a width that is odd and no whole number of lanes."""
    vocabulary = small_corpus.vocabulary
    codes = quantise(np.random.default_rng(0).normal(size=(len(vocabulary), 51)))
    return Words(vocabulary, Space(np.arange(len(vocabulary)), codes, vocabulary.counts))


@pytest.fixture(scope="module")
def sample(small_corpus, words, tmp_path_factory):
    subcorpora = [np.arange(0, len(small_corpus.sentences) - 1, step) for step in range(1, 11)]
    return draw_sample(small_corpus, words, np.arange(1000), subcorpora, 0, tmp_path_factory.mktemp("sample"))


def test_sampled_uses_are_the_words_own_and_no_passage_dominates(small_corpus, sample):
    word = small_corpus.vocabulary.id("album")
    uses = sample.uses(word, 0)
    everywhere = np.flatnonzero(small_corpus.tokens == word)
    passages = small_corpus.sentences[small_corpus.passages].searchsorted(everywhere, side="right")
    assert set(uses.places) < set(everywhere)
    assert len(uses) == min(np.minimum(np.bincount(passages), MOST_A_PASSAGE).sum(), 500)
    assert (uses.sentences == small_corpus.sentences.searchsorted(uses.places, side="right") - 1).all()
    assert (sample.topics(uses)[:, :10] == (uses.sentences[:, None] % np.arange(1, 11) == 0)).all()


def test_a_typed_sentence_gets_the_vector_that_it_had_in_the_corpus(small_corpus, words, sample):
    encoder = fit_encoder(sample, words.space, np.arange(100, 400), 0)
    word = small_corpus.vocabulary.id("river")
    uses = sample.uses(word, 0, 60)
    for sentence, place, vector in zip(uses.sentences, uses.places, encoder.encode(sample.features(uses)), strict=True):
        text = parse(small_corpus.sentence_text(sentence), words.vocabulary)
        typed_place = int(np.flatnonzero(text.ids >= 0)[place - small_corpus.sentences[sentence]])
        context = encode_use(encoder, words, text, word, typed_place)
        assert context.vector == pytest.approx(vector, abs=1e-4)
        assert len(context.places) <= 2 * REACH


def test_each_leaf_gets_its_own_collocates(small_corpus, sample):
    vocabulary = small_corpus.vocabulary
    uses = sample.uses(vocabulary.id("war"), 0)
    civil = small_corpus.tokens[uses.places - 1] == vocabulary.id("civil")
    found = find_collocates(small_corpus, uses, civil.astype(np.int64), np.array([[1, 0], [0, 1], [1, 1]], np.float32))
    other, own, both = (vocabulary.spell(row[row != NO_WORD]) for row in found)
    assert own[0] == "civil"
    assert "world" in other
    assert "civil" not in other
    assert {"civil", "world"} <= set(both)
