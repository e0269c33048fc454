"""Induced senses against people's: CoarseWSD-20 and WiC."""

from collections import Counter
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.evaluation.estimates import Estimate, average, f1, mean
from neurosem_core.evaluation.sets.contexts import COARSEWSD, WIC, TaggedUses, load_coarsewsd, load_wic
from neurosem_core.evaluation.task import Score, Task, Unsuited, require_items
from neurosem_core.progress import Progress

_FAMILY = "Text"
_FASTTEXT = (0.938, "supervised fastText, mean of all 20 words (Loureiro et al. 2021, their repository's results)")
_BERT = (0.655, "BERT-large, on the test split; DeConf's sense vectors have 0.587 (Pilehvar and Camacho-Collados 2019)")


def map_senses(induced: np.ndarray, gold: np.ndarray, n_senses: int) -> np.ndarray:
    """For each induced sense, its commonest gold sense. One that tags no sentence gets the commonest of all."""
    own = (gold[induced == sense] for sense in range(n_senses))
    return np.array([Counter(labels if len(labels) else gold).most_common(1)[0][0] for labels in own])


def _require_senses(atlas: Atlas, name: str) -> None:
    if not atlas.has_senses:
        raise Unsuited(f"{name} tests senses, and this atlas has none. Build an atlas from a corpus to get them.")


def _score_word(atlas: Atlas, word: str, train: TaggedUses, test: TaggedUses, seed: int) -> dict[str, list[Estimate]]:
    """For each measure, that of the induced senses and that of the most frequent sense."""
    tags = [np.array([atlas.disambiguate(word, text).argmax() for text in split.contexts]) for split in (train, test)]
    mapped = map_senses(tags[0], np.array(train.senses), len(atlas.senses(word)))[tags[1]]
    gold = np.array(test.senses)
    answers = (mapped, np.repeat(Counter(train.senses).most_common(1)[0][0], len(gold)))
    return {
        "accuracy": [mean(answer == gold, seed) for answer in answers],
        "macro-F1": [f1(answer, gold, seed=seed) for answer in answers],
    }


def _run_coarsewsd(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    train, test = load_coarsewsd(data, "train"), load_coarsewsd(data, "test")
    _require_senses(atlas, COARSEWSD.name)
    if not (words := [word for word in test if word in atlas]):
        raise Unsuited(f"This atlas has none of the words of {COARSEWSD.name}. It needs an atlas of English.")
    found = {}
    for seed, word in enumerate(words):
        progress(COARSEWSD.name, seed / len(words))
        found[word] = _score_word(atlas, word, train[word], test[word], seed)
    scores: list[Score] = []
    for chosen in [words, *([word] for word in words if len(words) > 1)]:
        whole = chosen is words
        n_senses = np.mean([len(atlas.senses(word)) for word in chosen])
        for measure in ("accuracy", "macro-F1"):
            ours, commonest = (average([found[word][measure][i] for word in chosen]) for i in (0, 1))
            scores.append(
                Score.of(
                    *(
                        "Induced senses" if whole else f"{chosen[0]} (senses: {n_senses:.0f})",
                        measure,
                        "mean of words" if whole else "each word",
                    ),
                    estimate=ours,
                    coverage=len(words) / len(test) if whole else 1,
                    baseline=("most frequent sense", commonest),
                    published=_FASTTEXT if whole and measure == "accuracy" else None,
                    headline=whole,
                    note=f"{n_senses:.1f} senses a word, over {len(words)} words." if whole else "",
                )
            )
    return scores


def _run_wic(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    splits = {"development split": load_wic(data, "dev"), "training split (tuning)": load_wic(data, "train")}
    _require_senses(atlas, WIC.name)
    scores: list[Score] = []
    for part, items in splits.items():
        known = [item.word in atlas for item in items]
        require_items(sum(known), WIC)
        said = [i.word not in atlas or atlas.compare_uses(i.word, i.context1, i.context2).same for i in items]
        gold = np.array([item.same for item in items])
        beside = (("always the same", mean(gold)), _BERT)
        scores.append(
            Score.of("Two uses", "accuracy", part, mean(gold == said), sum(known) / len(known), *beside, not scores)
        )
        progress(WIC.name, len(scores) / len(splits))
    return scores


TASKS = (
    Task(
        "coarsewsd",
        "CoarseWSD-20",
        _FAMILY,
        "Which meaning of a homonym does a sentence use?",
        "Senses are induced with no labels. Each is mapped to its commonest gold sense on the training split, the "
        "test split is scored, and words count equally. More senses always score higher, so their number is given. "
        "Intervals resample the sentences of these words; other words may differ by more.",
        COARSEWSD,
        _run_coarsewsd,
    ),
    Task(
        "wic",
        "WiC",
        _FAMILY,
        "Does a word mean the same in two sentences?",
        "The verdict of atlas.compare_uses, whose settings were chosen on the training split. Every item counts: for "
        "a word that the atlas lacks, the answer is that the meaning is the same.",
        WIC,
        _run_wic,
    ),
)
