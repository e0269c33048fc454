"""The stages that train the global space and each topic's."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from neurosem_core.build.workspace import save_once
from neurosem_core.corpus.encoded import Corpus
from neurosem_core.progress import Progress
from neurosem_core.spaces.nibbles import coarsen
from neurosem_core.spaces.space import Space, quantise, unit
from neurosem_core.spaces.word2vec import Word2Vec, Word2VecSettings, train_word2vec
from neurosem_core.workers import Workers

FEWEST_USES = 10
"""A word gets a topic vector from this many uses in the topic."""

_CONTEXT_WEIGHT = 0.35
_INDEX_BYTES = 8  # A topic vector's word id and count.


def finish(model: Word2Vec, fewest_uses: int = 1) -> Space:
    """The space that is stored: each word vector, with some of its context vector added.

    Word2vec's vectors share a large mean that says nothing about any word, so half of it goes. The rest stays because
    a topic's words do lean one way in the global space, and a rotation cannot add that back.
    """
    rows = model.counts >= fewest_uses
    words, contexts = unit(model.inputs[rows]), unit(model.outputs[rows])
    vectors = words - words.mean(axis=0) / 2 + _CONTEXT_WEIGHT * unit(contexts - contexts.mean(axis=0))
    return Space(model.ids[rows], quantise(vectors), model.counts[rows])


def train_global_space(corpus: Corpus, settings: Word2VecSettings, seed: int, progress: Progress, folder: Path) -> None:
    model = train_word2vec(corpus, settings, seed, progress=progress)
    finish(model).save(folder)
    np.save(folder / "inputs.npy", model.inputs)
    np.save(folder / "outputs.npy", model.outputs)


def train_topic_spaces(
    corpus: Corpus,
    subcorpora: Sequence[np.ndarray],
    settings: Word2VecSettings,
    seed: int,
    folder: Path,
    workers: Workers,
    progress: Progress,
) -> list[Space]:
    """One space a topic, from scratch and on one thread, which makes it repeatable. Each is saved as it ends."""
    order = sorted(range(len(subcorpora)), key=lambda topic: -len(subcorpora[topic]))
    tasks = ((subcorpora[topic], seed + 1 + topic, folder / str(topic)) for topic in order)
    n_done, n_sentences = 0, sum(map(len, subcorpora))
    progress("Topic spaces", 0)
    for topic, _ in zip(order, workers.map(partial(_train_topic, corpus, settings), tasks), strict=True):
        n_done += len(subcorpora[topic])
        progress("Topic spaces", n_done / n_sentences)
    return [Space.load(folder / str(topic)) for topic in range(len(subcorpora))]


def shrink_to_fit(spaces: Sequence[Space], word_counts: np.ndarray, megabytes: float) -> list[Space]:
    """The topic vectors in four bits a dimension, and only as many as fit.

    They rank by uses times the root of the topic's share of the word's uses: thirty uses of a rare word in a topic
    say more than thirty of "however".
    """
    limit = int(megabytes * 1e6 / (spaces[0].n_dims / 2 + _INDEX_BYTES))
    worth = [space.counts * np.sqrt(space.counts / word_counts[space.ids]) for space in spaces]
    ranked = np.sort(np.concatenate(worth))[::-1]
    floor = ranked[limit] if len(ranked) > limit else 0
    kept = (space.subset(own > floor) for space, own in zip(spaces, worth, strict=True))
    return [Space(space.ids, coarsen(space.codes), space.counts) for space in kept]


def _train_topic(corpus: Corpus, settings: Word2VecSettings, task: tuple[np.ndarray, int, Path]) -> None:
    sentences, seed, folder = task

    def fill(scratch: Path) -> None:
        finish(train_word2vec(corpus, settings, seed, sentences, n_threads=1), FEWEST_USES).save(scratch)

    save_once(folder, fill)
