"""Word2vec beside gensim, on one shard, with gensim's default settings at 128 dimensions."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.stats import spearmanr

from benchmarks.shard import encoded_shard, gensim_word2vec, word_lists, write_sentences
from benchmarks.timing import DATA_DIR, Row, timed_once
from neurosem_core.evaluation.sets.words import load_men
from neurosem_core.spaces.space import unit
from neurosem_core.spaces.word2vec import Word2VecSettings, train_word2vec


def men(index: Mapping[str, int], vectors: np.ndarray) -> float:
    pairs = [(index[a], index[b], rating) for a, b, rating in load_men(DATA_DIR / "eval") if a in index and b in index]
    first, second, ratings = map(list, zip(*pairs, strict=True))
    return spearmanr((unit(vectors[first]) * unit(vectors[second])).sum(axis=1), ratings).statistic


def run() -> list[Row]:
    rows = []
    with encoded_shard() as corpus:
        text = write_sentences(word_lists(corpus, corpus.sentences), corpus.folder / "sentences.txt")
        for settings in (Word2VecSettings("cbow", 128), Word2VecSettings("skip-gram", 128)):
            train_word2vec(corpus, replace(settings, epochs=1), sentences=np.arange(10))  # Loads the kernel.
            ours, seconds = timed_once(partial(train_word2vec, corpus, settings))
            theirs, peer_seconds = timed_once(partial(gensim_word2vec, text, settings))
            scores = men(corpus.vocabulary.index, ours.inputs), men(theirs.key_to_index, theirs.vectors)
            note = "MEN {:.3f} against {:.3f}".format(*scores)
            rows.append(Row(f"word2vec, {settings.method}", seconds, "gensim, corpus_file", peer_seconds, note))
    return rows
