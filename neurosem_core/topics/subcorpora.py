"""Which sentences belong to which topic: by LDA's posteriors, or by the documents' labels."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from neurosem_core.corpus.encoded import Corpus
from neurosem_core.errors import NeurosemError
from neurosem_core.spaces.space import best
from neurosem_core.spaces.word2vec import count_uses
from neurosem_core.topics.lda import topical_words
from neurosem_core.topics.model import ALPHA, TopicModel
from neurosem_core.workers import Workers

MOST_TOPICS = 200
THRESHOLD = 0.1

# A sentence has few words of its own, so its passage's topics count for this many more.
_PASSAGE_WEIGHT = 4
_BLOCK_PASSAGES = 1000
_TYPICAL = 8


@dataclass(frozen=True, eq=False)
class Split:
    """For each topic of `model`: its name, its sentences, and the titles of the documents most typical of it."""

    model: TopicModel
    names: list[str]
    sentences: list[np.ndarray]
    titles: list[list[str]]
    ordered: bool = False


def split_by_topic(corpus: Corpus, model: TopicModel) -> Split:
    """A sentence joins each topic whose posterior passes `THRESHOLD`."""

    def assign(first: int) -> tuple[list[np.ndarray], np.ndarray, np.ndarray]:
        passages = corpus.passages[first : first + _BLOCK_PASSAGES + 1]
        bounds = corpus.sentences[passages]
        around = model.infer(corpus.tokens, bounds[:-1], bounds[1:])
        priors = np.repeat(ALPHA / 10 + _PASSAGE_WEIGHT * around, np.diff(passages), axis=0)
        own = corpus.sentences[passages[0] : passages[-1] + 1]
        member = (model.infer(corpus.tokens, own[:-1], own[1:], priors) > THRESHOLD).T
        typicality = around.max(axis=1) * np.log1p(np.diff(bounds))
        return [(passages[0] + np.flatnonzero(row)).astype(np.uint32) for row in member], around.argmax(1), typicality

    members, topics, scores = zip(
        *Workers().map(assign, range(0, len(corpus.passages) - 1, _BLOCK_PASSAGES)), strict=True
    )
    sentences = [np.concatenate(parts) for parts in zip(*members, strict=True)]
    main, typicality = np.concatenate(topics), np.concatenate(scores)
    titles = []
    for topic in range(model.n_topics):
        passages = np.flatnonzero(main == topic)
        typical = passages[best(typicality[passages], _TYPICAL)]
        titles.append(_titles(corpus, corpus.document_of(corpus.passages[typical])))
    return Split(model, model.names(), sentences, titles)


def split_by_label(corpus: Corpus) -> Split:
    """A topic for each label. Labels that all hold a number, such as decades, are ordered by it."""
    names = sorted(Counter(corpus.labels).keys() - {""}, key=_natural_order)
    if not 2 <= len(names) <= MOST_TOPICS:
        raise NeurosemError(
            f"The field has {len(names):,} distinct values, where 2 to {MOST_TOPICS} are needed. "
            "Name another field, or group its values, such as years into decades."
        )
    places = {name: place for place, name in enumerate(names)}
    document_topics = np.array([places.get(label, -1) for label in corpus.labels], np.int16)
    sentence_topics = np.repeat(document_topics, np.diff(corpus.documents))
    sentences = [np.flatnonzero(sentence_topics == topic).astype(np.uint32) for topic in range(len(names))]
    ids = topical_words(corpus)
    uses = np.stack([count_uses(corpus, members)[ids] for members in sentences], axis=1)
    titles = [_titles(corpus, np.flatnonzero(document_topics == topic)[:_TYPICAL]) for topic in range(len(names))]
    ordered = all(_NUMBER.search(name) for name in names)
    return Split(TopicModel.from_uses(corpus.vocabulary, ids, uses), names, sentences, titles, ordered)


_NUMBER = re.compile(r"((?:^-)?\d+(?:\.\d+)?)")


def _natural_order(label: str) -> tuple[list[str | float], str]:
    """So that "9th century" comes before "10th century"."""
    return [float(part) if i % 2 else part.casefold() for i, part in enumerate(_NUMBER.split(label))], label


def _titles(corpus: Corpus, documents: np.ndarray) -> list[str]:
    return [title for title in dict.fromkeys(corpus.titles[d] for d in documents.tolist()) if title]
