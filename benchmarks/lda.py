"""LDA beside gensim and tomotopy, on one shard with the same words and priors.

One judge scores all three, on documents that none saw: it infers a document's topics from its even words, and takes
the perplexity of the odd ones. Lower is better.
"""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.shard import SHARD, encoded_shard, word_lists
from benchmarks.timing import Row, timed_once
from neurosem_core.corpus.readers import read_documents
from neurosem_core.topics.lda import PASSES, train_lda
from neurosem_core.topics.model import ALPHA, ETA
from neurosem_core.workers import count_cores

N_TOPICS = 50
GIBBS_SWEEPS = 200


def perplexity(phi: np.ndarray, documents: list[list[int]]) -> float:
    """`phi` is (n_words, n_topics), and documents are its rows."""
    logs = []
    for document in documents:
        seen, theta = phi[document[::2]], np.ones(N_TOPICS)
        for _ in range(30):
            theta = ALPHA + theta * (seen.T @ (1 / (seen @ theta)))
        logs.append(np.log(phi[document[1::2]] @ theta / theta.sum()))
    return float(np.exp(-np.concatenate(logs).mean()))


def gensim_lda(bags: list[Any], dictionary: Any, n_topics: int) -> Any:
    from gensim.models import LdaMulticore

    return LdaMulticore(bags, n_topics, dictionary, count_cores(), passes=PASSES, alpha=ALPHA, eta=ETA, eval_every=None)


def _gensim(texts: list[list[str]], words: list[str]) -> tuple[np.ndarray, float]:
    from gensim.corpora import Dictionary

    dictionary = Dictionary(texts)
    model, seconds = timed_once(partial(gensim_lda, list(map(dictionary.doc2bow, texts)), dictionary, N_TOPICS))
    return model.get_topics().T[dictionary.doc2idx(words)], seconds


def _tomotopy(texts: list[list[str]], words: list[str]) -> tuple[np.ndarray, float]:
    import tomotopy

    model = tomotopy.LDAModel(k=N_TOPICS, alpha=ALPHA, eta=ETA, seed=0)
    for text in filter(None, texts):
        model.add_doc(text)
    _, seconds = timed_once(partial(model.train, GIBBS_SWEEPS, workers=count_cores()))
    rows = {word: row for row, word in enumerate(model.used_vocabs)}
    return np.array([model.get_topic_word_dist(k) for k in range(N_TOPICS)]).T[[rows[word] for word in words]], seconds


def run() -> list[Row]:
    with encoded_shard() as corpus:
        train_lda(corpus, N_TOPICS, passes=1)  # Loads the kernel.
        ours, seconds = timed_once(partial(train_lda, corpus, N_TOPICS))
        words = corpus.vocabulary.spell(ours.ids)
        rows = {word: row for row, word in enumerate(words)}
        texts = [
            [word for word in text if word in rows] for text in word_lists(corpus, corpus.sentences[corpus.passages])
        ]
        unseen = [
            [rows[word] for word in corpus.vocabulary.spell(corpus.vocabulary.encode(document.text)) if word in rows]
            for document in islice(read_documents([Path(str(SHARD).replace("-00", "-01"))]), 1000)
        ]
    results = []
    for peer, train in (("gensim, LdaMulticore", _gensim), (f"tomotopy, {GIBBS_SWEEPS} sweeps", _tomotopy)):
        phi, peer_seconds = train(texts, words)
        note = f"perplexity {perplexity(ours.probabilities, unseen):.0f} against {perplexity(phi, unseen):.0f}"
        results.append(Row(f"LDA, {N_TOPICS} topics", seconds, peer, peer_seconds, note))
    return results
