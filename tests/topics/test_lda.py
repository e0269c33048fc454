import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from neurosem_core import NeurosemError, workers
from neurosem_core.corpus.document import Document
from neurosem_core.corpus.encode import encode_corpus
from neurosem_core.spaces.space import unit
from neurosem_core.topics import lda
from neurosem_core.topics.model import ALPHA
from neurosem_core.topics.subcorpora import split_by_label, split_by_topic

N_TOPICS, N_WORDS = 8, 2400
DECADES = ["1000s", "980s", "990s", "1010s"]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A corpus drawn from known topics, each document mostly from one; the topics; and that one for each."""
    random = np.random.default_rng(0)
    topics = random.dirichlet(np.full(N_WORDS, 0.1), N_TOPICS)
    mains = np.sort(random.integers(N_TOPICS, size=800))
    documents = []
    for number, main in enumerate(mains):
        words = random.choice(N_WORDS, 200, p=0.95 * topics[main] + 0.05 * random.choice(topics))
        text = "\n".join(" ".join(f"w{word}" for word in line) for line in words.reshape(10, 20))
        documents.append(Document(text, f"{main}:{number}", DECADES[main % 4]))
    return encode_corpus(documents, tmp_path_factory.mktemp("planted"), min_count=1), topics, mains


@pytest.fixture(scope="module")
def model(planted):
    return lda.train_lda(planted[0], N_TOPICS + 2)


def test_planted_topics_are_found(planted, model):
    corpus, topics, _ = planted
    columns = [int(word[1:]) for word in corpus.vocabulary.spell(model.ids)]
    cosines = unit(topics[:, columns]) @ unit(model.probabilities.T).T
    assert cosines[linear_sum_assignment(-cosines)].min() > 0.9


def test_the_seed_fixes_the_topics_on_any_number_of_cores(planted, model, monkeypatch):
    monkeypatch.setattr(lda, "Workers", lambda: workers.Workers(1))
    assert np.array_equal(lda.train_lda(planted[0], N_TOPICS + 2).shares, model.shares)
    assert not np.array_equal(lda.train_lda(planted[0], N_TOPICS + 2, seed=1).shares, model.shares)


def test_the_posterior_is_ems_fixed_point(planted, model):
    tokens = planted[0].tokens[[*range(60), *range(-60, 0)]]
    phi = model.probabilities[np.searchsorted(model.ids, tokens[np.isin(tokens, model.ids)])].astype(float)
    theta = np.ones(model.n_topics)
    for _ in range(200):
        theta = ALPHA + (phi * theta / (phi @ theta)[:, None]).sum(axis=0)
    assert model.posterior(tokens) == pytest.approx(theta / theta.sum(), abs=0.02)
    assert model.posterior(tokens[:0]) == pytest.approx(1 / model.n_topics)


def test_sentences_join_the_topic_that_they_were_drawn_from(planted, model):
    corpus, _, mains = planted
    split = split_by_topic(corpus, model)
    for sentences, titles in zip(split.sentences[:4], split.titles, strict=False):
        sources = np.bincount(mains[corpus.document_of(sentences)])
        assert sources.max() > 0.75 * sources.sum()
        assert {title.split(":")[0] for title in titles} == {str(sources.argmax())}
    assert len(np.unique(np.concatenate(split.sentences))) == len(corpus.sentences) - 1
    assert len(set(split.names)) == model.n_topics


def test_labels_with_numbers_are_ordered_by_them(planted):
    corpus = planted[0]
    split = split_by_label(corpus)
    assert (split.names, split.ordered) == (["980s", "990s", "1000s", "1010s"], True)
    assert {corpus.labels[d] for d in corpus.document_of(split.sentences[2])} == {"1000s"}


def test_repeated_text_has_no_topics(tmp_path):
    corpus = encode_corpus([Document("the same line again and again")] * 5000, tmp_path)
    with pytest.raises(NeurosemError, match="too few to find topics"):
        lda.train_lda(corpus, 4)
