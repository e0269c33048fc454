"""Encoders fitted on Pereira's concepts, which are not all concrete: on similarity, and on the scans of sentences."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.brain.encoding.fit import z_scores
from neurosem_core.brain.encoding.folds import PENALTIES, Folds, leave_two_out
from neurosem_core.brain.encoding.readers import load_study
from neurosem_core.brain.encoding.ridge import Ridge
from neurosem_core.brain.encoding.study import Study
from neurosem_core.brain.vectors import unit_vectors
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.errors import NeurosemError
from neurosem_core.evaluation.estimates import Estimate, average, mean, spearman
from neurosem_core.evaluation.neural.representations import (
    METHODS,
    NEURAL,
    VECTORS,
    Represented,
    compared,
    features_for,
)
from neurosem_core.evaluation.neural.sets import PEREIRA, SENTENCE_SCANS, find_concept_scans, find_sentence_scans
from neurosem_core.evaluation.neural.similarity import Similarity, known_pairs, words_of
from neurosem_core.evaluation.sets.words import load_men
from neurosem_core.evaluation.task import Score, require_items
from neurosem_core.progress import Progress
from neurosem_core.spaces.space import best, unit

_VOXELS = 250
# The means over people of Tables 4.9 and 4.10 together.
_PUBLISHED = {"additive": 0.08, "multiplicative": 0.06}


def run_abstract(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    paths, everything = find_concept_scans(data), load_men(data, "test")
    train, test = known_pairs(atlas, load_men(data, "dev")), known_pairs(atlas, everything)
    words, gold = words_of([*train, *test]), np.array([pair.rating for pair in test])
    concepts = load_study(paths[0]).words
    known = [word for word in concepts if word in atlas]
    require_items(len(known), PEREIRA)
    features = features_for(atlas, known, words)
    of_concepts, of_words = features.matrix(known), features.matrix(words)
    estimates: dict[str, list[Estimate]] = {method: [] for method in METHODS}
    accuracies = []
    for done, path in enumerate(paths):
        study = load_study(path).standardised()
        if not set(known) <= set(study.words):
            raise NeurosemError(f"{path} lacks concepts that {paths[0].name} has. Keep one study's files in a folder.")
        study = study.of_words(known)
        accuracies.append(leave_two_out(Folds.of(study), of_concepts).accuracy)
        _, weights, intercept = _encoder(study.images, of_concepts)
        represented = Represented.of(words, unit_vectors(atlas, words), of_words, of_words @ weights + intercept)
        for method, predicted in Similarity.fit(represented, train).of_pairs(test).items():
            estimates[method].append(spearman(predicted, gold))
        progress("Encoding concepts", (done + 1) / len(paths))
    means = {method: replace(average(each), n=len(test)) for method, each in estimates.items()}
    scores = compared(
        means, "Spearman", "MEN", len(test) / len(everything), 0, {NEURAL: 0.37, VECTORS: 0.74}, "4.7", True
    )
    decoding = (mean(np.array(accuracies)), len(known) / len(concepts), ("chance", 0.5))
    return [*scores, Score.of(NEURAL, "accuracy", "leave-two-out", *decoding, note="The interval resamples people.")]


def run_composition(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    found = list(find_sentence_scans(data))
    own: dict[str, list[np.ndarray]] = {how: [] for how in _PUBLISHED}
    others: dict[str, list[np.ndarray]] = {how: [] for how in _PUBLISHED}
    n_sentences = 0
    for done, (word_paths, sentence_path) in enumerate(found):
        sentences = load_study(sentence_path).standardised()
        n_sentences += len(sentences.words)
        for how, correlations in composition_correlations(atlas, list(map(load_study, word_paths)), sentences).items():
            own[how].append(np.diagonal(correlations))
            others[how].append((correlations.sum(axis=1) - own[how][-1]) / (len(correlations) - 1))
        progress("Composing sentences", (done + 1) / len(found))
    scores = []
    for how, figure in _PUBLISHED.items():
        estimate, baseline = mean(np.concatenate(own[how])), mean(np.concatenate(others[how]))
        against = ("the other sentences' scans", baseline), (figure, "Athanasiou 2019, Tables 4.9 and 4.10")
        scores.append(
            Score.of(how, "Spearman", "sentences", estimate, estimate.n / n_sentences, *against, how == "additive")
        )
    return scores


def composition_correlations(atlas: Atlas, of_words: Sequence[Study], sentences: Study) -> dict[str, np.ndarray]:
    """(n, n) Spearman correlations over voxels, between each sentence's composed prediction and each one's scan.

    `of_words` are one person's scans of the same words, which are averaged. Sentences with no known content word are
    left out. The product is taken as a signed geometric mean, which has the same ranks and cannot underflow.
    """
    from scipy.stats import rankdata

    if len({len(study.usable) for study in (*of_words, sentences)}) > 1:
        raise NeurosemError(f"{sentences.name} and {of_words[0].name} differ in their number of voxels. Use one mask.")
    shared = np.logical_and.reduce([study.usable for study in (*of_words, sentences)])
    known = [word for word in of_words[0].words if word in atlas and all(word in study.words for study in of_words)]
    vocabulary = atlas.vocabulary
    texts = [
        [w for w in tokenise(text) if w in atlas and vocabulary.content[vocabulary.id(w)]] for text in sentences.words
    ]
    rows = [row for row, text in enumerate(texts) if text]
    require_items(min(len(known), len(rows)), SENTENCE_SCANS)
    features = features_for(atlas, known, [word for text in texts for word in text])
    images = np.mean(
        [study.standardised().of_words(known).images[:, shared[study.usable]] for study in of_words], axis=0
    )
    voxels, weights, intercept = _encoder(images, features.matrix(known))
    measured = sentences.images[rows][:, shared[sentences.usable]][:, voxels]
    maps = [features.matrix(texts[row]) @ weights + intercept for row in rows]
    composed = {
        "additive": [each.sum(axis=0) for each in maps],
        "multiplicative": [(np.sign(each) * np.abs(each) ** (1 / len(each))).prod(axis=0) for each in maps],
    }

    def ranks(images: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
        return unit(rankdata(images, axis=1) - (len(voxels) + 1) / 2)

    return {how: ranks(images) @ ranks(z_scores(measured, measured)).T for how, images in composed.items()}


def _encoder(images: np.ndarray, features: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The 250 voxels that the features predict best on left-out words, with their weights and intercepts."""
    images, ridge = z_scores(images, images), Ridge.of(features)
    penalty = ridge.best_penalty(images, PENALTIES)
    maker = ridge.residual_makers([penalty])[0]
    voxels = best(-np.square(maker / np.diagonal(maker)[:, None] @ images).sum(axis=0), _VOXELS)
    return voxels, *ridge.weights(images[:, voxels], ridge.best_penalty(images[:, voxels], PENALTIES))
