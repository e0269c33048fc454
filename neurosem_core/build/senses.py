"""The stage that finds each common word's senses."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from neurosem_core.corpus.encoded import Corpus
from neurosem_core.geometry.layouts import umap_layout
from neurosem_core.geometry.projection import project
from neurosem_core.progress import Progress
from neurosem_core.senses import merging
from neurosem_core.senses.clusters import survey_word
from neurosem_core.senses.concordance import save_sentences
from neurosem_core.senses.contexts import Encoder, Words
from neurosem_core.senses.induce import Induced, induce_word
from neurosem_core.senses.inventory import FEWEST_COUNT, NO_TITLE, WORD, Inventory, pack_texts
from neurosem_core.senses.polysemy import noise_floor
from neurosem_core.senses.regression import fit_encoder
from neurosem_core.senses.surveys import Surveys, save_surveys
from neurosem_core.senses.uses import draw_sample
from neurosem_core.spaces.space import Space
from neurosem_core.topics.subcorpora import Split
from neurosem_core.workers import Workers

Result = TypeVar("Result")

# With fewer words than this there are none to stand in for one another.
_FEWEST_WORDS = 20
_MOST_WORDS = 24_000
_FEWEST_WORDS_A_TASK = 100
# A process maps the corpus anew for each task, so there are only as many as keep the progress bar moving.
_TASKS_A_WORKER = 12
# With fewer words, starting processes takes longer than they save.
_WORDS_FOR_PROCESSES = 2000
_MAP_EPOCHS = 200


def find_senses(
    corpus: Corpus,
    split: Split,
    global_folder: Path,
    keep_sentences: bool,
    seed: int,
    workers: Workers,
    progress: Progress,
    folder: Path,
) -> None:
    """Fill `folder` with the atlas's files of senses and, if they are to be kept, of sentences."""
    from threadpoolctl import threadpool_limits

    progress("Senses", 0)
    vocabulary, space = corpus.vocabulary, Space.load(global_folder)
    targets = np.flatnonzero(vocabulary.content & (vocabulary.counts >= FEWEST_COUNT))[: _most_words(corpus)]
    indexed = np.arange(len(vocabulary)) if keep_sentences else targets
    scratch = [folder / "sample", folder / "surveys"]
    for place in scratch:
        place.mkdir()
    sample = draw_sample(corpus, Words(vocabulary, space), indexed, split.sentences, seed, scratch[0])
    if keep_sentences:
        # Through a second handle, so that the whole text does not stay mapped for the rest of the stage.
        index = sample.arrays
        save_sentences(Corpus(corpus.folder), index["starts"], index["sentences"], index["topics"], folder)
    if len(targets) >= _FEWEST_WORDS:
        encoder = fit_encoder(sample, space, targets, seed)
        # Each task keeps a core busy by itself.
        with threadpool_limits(1):
            survey = partial(survey_word, sample, encoder, seed)
            found = _for_each(survey, targets, workers, lambda done: progress("Senses", 0.6 * done))
            surveys = save_surveys(space.subset(targets), found, scratch[1])
            induce, rows = partial(induce_word, sample, surveys, seed), np.arange(len(targets))
            induced = dict(_for_each(induce, rows, workers, lambda done: progress("Senses", 0.6 + 0.35 * done)))
        assemble(corpus, encoder, surveys, [induced[row] for row in sorted(induced)], seed).save(folder)
    for place in scratch:
        shutil.rmtree(place)
    progress("Senses", 1)


def assemble(corpus: Corpus, encoder: Encoder, surveys: Surveys, induced: Sequence[Induced], seed: int) -> Inventory:
    """All words' rows as one inventory, with the noise floor, the map, and only the titles that are cited."""
    words, vectors = np.zeros(len(induced), WORD), surveys.space.vectors()
    words["id"], words["threshold"] = surveys.space.ids, merging.THRESHOLD
    words["stop"] = np.cumsum([len(word.leaves) for word in induced])
    words["rarest"], words["raw"], words["topic"] = zip(*((w.rarest, w.gap, w.topic) for w in induced), strict=True)
    words["senses"] = [1 + (word.nodes["height"].astype(float) > words["threshold"][0]).sum() for word in induced]
    words["floor"] = noise_floor(words["raw"], surveys.space.counts)
    words["x"], words["y"] = umap_layout(vectors, project(vectors), seed, _MAP_EPOCHS).T

    leaves, nodes, codes = (
        np.concatenate([getattr(w, name) for w in induced]) for name in ("leaves", "nodes", "codes")
    )
    cited = nodes["titles"] != NO_TITLE
    documents, nodes["titles"][cited] = np.unique(nodes["titles"][cited], return_inverse=True)
    titles = pack_texts([corpus.titles[document] for document in documents.tolist()])
    return Inventory(encoder, surveys.lift, words, leaves, nodes, codes, *titles)


def _most_words(corpus: Corpus) -> int:
    """As many as keeps the stage to about half the time of the rest of the build."""
    return min(round(1250 * (len(corpus.tokens) / 1e6) ** 0.65), _MOST_WORDS)


def _for_each(
    function: Callable[[int], Result], items: np.ndarray, workers: Workers, report: Callable[[float], None]
) -> Iterator[tuple[int, Result]]:
    """Each item's position and result. Each task takes common and rare words alike, so that progress is even."""
    n_tasks = min(-(-len(items) // _FEWEST_WORDS_A_TASK), _TASKS_A_WORKER * workers.count)
    run = workers.map_in_processes if len(items) >= _WORDS_FOR_PROCESSES else workers.map
    tasks = (items[task::n_tasks].tolist() for task in range(n_tasks))
    for task, part in enumerate(run(partial(_apply, function), tasks)):
        yield from zip(range(task, len(items), n_tasks), part, strict=True)
        report((task + 1) / n_tasks)


def _apply(function: Callable[[int], Result], items: list[int]) -> list[Result]:
    return [function(item) for item in items]
