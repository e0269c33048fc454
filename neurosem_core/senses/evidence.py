"""What shows a sense to a reader: its collocates, its documents and its topics."""

import numpy as np

from neurosem_core.corpus.encoded import Corpus
from neurosem_core.senses.clusters import sum_by
from neurosem_core.senses.inventory import N_COLLOCATES, N_TITLES, N_TOPICS, NO_TITLE, NO_WORD
from neurosem_core.senses.uses import Uses

_WINDOW = np.array([-4, -3, -2, -1, 1, 2, 3, 4])
_FEWEST_PASSAGES = 2


def find_collocates(corpus: Corpus, uses: Uses, leaf_of: np.ndarray, members: np.ndarray) -> np.ndarray:
    """(n_nodes, N_COLLOCATES) ids of content words within four places, padded with `NO_WORD`.

    They rank by sqrt(O) log(O / E) times the node's part of O, where O counts passages, so that a phrase repeated in
    one article counts once, and E is what chance would give.
    """
    n_leaves, vocabulary = members.shape[1], corpus.vocabulary
    places = uses.places[:, None] + _WINDOW
    inside = (places >= corpus.sentences[uses.sentences, None]) & (places < corpus.sentences[uses.sentences + 1, None])
    tokens = corpus.tokens.take(places, mode="clip").astype(np.int64)
    inside &= vocabulary.content[tokens] & (tokens < NO_WORD) & (tokens != uses.word)
    keys = np.sort(((tokens * n_leaves + leaf_of[:, None]) << 32 | uses.passages[:, None])[inside])
    tokens, leaves = np.divmod(keys[np.diff(keys, prepend=-1) != 0] >> 32, n_leaves)
    first = np.diff(tokens, prepend=-1) != 0
    counts = np.bincount((first.cumsum() - 1) * n_leaves + leaves, minlength=first.sum() * n_leaves)
    counts = counts.reshape(-1, n_leaves)
    repeated = counts.sum(axis=1) >= _FEWEST_PASSAGES
    ids, observed = tokens[first][repeated], members @ counts[repeated].T.astype(np.float32)
    slots = len(_WINDOW) * (members @ np.bincount(leaf_of, minlength=n_leaves))
    expected = np.outer(slots / len(corpus.tokens), vocabulary.counts[ids])
    scores = np.sqrt(observed) * np.log(np.maximum(observed, 1) / expected) * observed / observed[-1]
    return _top(np.where(observed >= _FEWEST_PASSAGES, scores, 0), ids, N_COLLOCATES, NO_WORD)


def find_titles(corpus: Corpus, uses: Uses, leaf_of: np.ndarray, members: np.ndarray, fits: np.ndarray) -> np.ndarray:
    """(n_nodes, N_TITLES) documents with many typical uses of the node and few others, padded with `NO_TITLE`.

    A title that holds the word counts for more.
    """
    documents, rows = np.unique(corpus.document_of(uses.sentences), return_inverse=True)
    n_leaves, word = members.shape[1], corpus.vocabulary.words[uses.word].replace("_", " ")
    typical = np.bincount(rows * n_leaves + leaf_of, np.maximum(fits, 0.01), len(documents) * n_leaves)
    scores = members @ typical.reshape(-1, n_leaves).T
    scores *= scores / scores[-1]
    candidates = np.unique(np.argsort(-scores, axis=1)[:, : 4 * N_TITLES])
    titles = [corpus.titles[document] for document in documents[candidates].tolist()]
    worth = [bool(title) + (word in title.lower()) for title in titles]
    return _top(scores[:, candidates] * worth, documents[candidates], N_TITLES, NO_TITLE)


def find_topics(membership: np.ndarray, leaf_of: np.ndarray, n_leaves: int) -> tuple[np.ndarray, np.ndarray]:
    """Each leaf's (N_TOPICS,) main topics and their parts in 255ths, from (n_uses, n_topics) flags.

    A use whose sentence is in several topics is divided among them.
    """
    parts = membership / np.maximum(membership.sum(axis=1, keepdims=True, dtype=np.float32), 1)
    parts = sum_by(leaf_of, parts, n_leaves) / np.maximum(np.bincount(leaf_of, minlength=n_leaves), 1)[:, None]
    topics = np.argsort(-parts, axis=1, kind="stable")[:, :N_TOPICS]
    return topics, np.floor(255 * np.take_along_axis(parts, topics, axis=1) + 0.001)


def _top(scores: np.ndarray, ids: np.ndarray, k: int, padding: int) -> np.ndarray:
    """For each row, the `k` ids with the highest scores above 0."""
    order = np.argsort(-scores, axis=1)[:, :k]
    top = np.full((len(scores), k), padding)
    top[:, : order.shape[1]] = np.where(np.take_along_axis(scores, order, axis=1) > 0, ids[order], padding)
    return top
