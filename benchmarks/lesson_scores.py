"""`python -m benchmarks.lesson_scores` prints the quality figures of docs/lessons.md."""

import re
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import spearmanr

from benchmarks.shard import encoded_shard
from benchmarks.timing import DATA_DIR
from neurosem_core import Atlas
from neurosem_core.evaluation.neural.sets import load_battig
from neurosem_core.evaluation.results import evaluate
from neurosem_core.evaluation.sets.words import load_men
from neurosem_core.lessons.methods import METHODS, learn_vectors
from neurosem_core.lessons.sample import Sample
from neurosem_core.lessons.word_gaussians import WordGaussians

_SETS = DATA_DIR / "eval"
_TASKS = ("wordsim", "simlex", "analogies")


def compare_methods() -> None:
    print("| method | MEN test (pairs) |", " | ".join(_TASKS), "|")
    with encoded_shard() as corpus, TemporaryDirectory() as folder:
        for method in METHODS:
            learn_vectors(corpus, method).save_atlas(Path(folder, method))
            atlas = Atlas.open(Path(folder, method))
            # The settings were chosen on MEN's other pairs.
            pairs = [pair for pair in load_men(_SETS, "test") if pair.word1 in atlas and pair.word2 in atlas]
            men = spearmanr([atlas.similarity(a, b) for a, b, _ in pairs], [pair.rating for pair in pairs]).statistic
            scores = (evaluate(atlas, task, _SETS).scores[0] for task in _TASKS)
            cells = " | ".join(f"{score.value:.2f} ({score.n:,})" for score in scores)
            print(f"| {method} | {men:.2f} ({len(pairs)}) | {cells} |", flush=True)


def score_entailment(sample: Sample) -> None:
    """Which of a thing and its category is the general word? A category's name is its last word, before any "of"."""
    gaussians, index = WordGaussians(sample.vocabulary, sample.counts, Atlas.open()), sample.vocabulary.index
    named = {
        (word, re.sub(r"^(type|kind|article) of | (of|or|for|to) .*", "", kind).split()[-1])
        for kind, word in load_battig(_SETS)
    }
    pairs = [pair for pair in named if pair[0] != pair[1] and all(word in index for word in pair)]
    print(f"Direction of {len(pairs)} pairs; the commoner word: {np.mean([index[a] > index[b] for a, b in pairs]):.2f}")
    for on_word in (False, True):
        fitted = [(gaussians.gaussian(a, on_word), gaussians.gaussian(b, on_word)) for a, b in pairs]
        wider = np.mean([a.entropy < b.entropy for a, b in fitted])
        inside = np.mean([a.divergence(b) < b.divergence(a) for a, b in fitted])
        print(f"  on_word={on_word}: the wider: {wider:.2f}; by divergence: {inside:.2f}")


def score_morfessor(sample: Sample) -> None:
    """Boundaries within the Morpho Challenge 2010 words that are not in its training set, by their first analysis."""
    gold, train = (_analyses(name) for name in ("combined", "trainset"))
    words = [word for word in gold if word not in train and word.isalpha()]
    for size, segmenter in sample.segmenters.items():
        cuts = [(_cuts(segmenter.segment(word)), _cuts(gold[word])) for word in words]
        right, made, true = np.sum([(len(ours & theirs), len(ours), len(theirs)) for ours, theirs in cuts], axis=0)
        scores = f"precision {right / made:.2f}, recall {right / true:.2f}, F1 {2 * right / (made + true):.2f}"
        print(f"Morfessor from {size:,} words, on {len(words)}: {scores}")


def _analyses(name: str) -> dict[str, list[str]]:
    lines = (_SETS / "morphochallenge" / f"goldstd_{name}.segmentation.eng").read_text("latin-1").splitlines()
    entries = (line.split("\t") for line in lines)
    return {word: re.findall(r"(?:^| )([^ ~:]+):", analyses.split(", ")[0]) for word, analyses in entries}


def _cuts(pieces: list[str]) -> set[int]:
    return set(accumulate(map(len, pieces[:-1])))


if __name__ == "__main__":
    score_entailment(Sample.open())
    score_morfessor(Sample.open())
    compare_methods()
