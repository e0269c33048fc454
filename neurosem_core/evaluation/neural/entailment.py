"""Do predicted scans help a Bi-LSTM to decide whether one sentence follows from another?"""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.errors import NeurosemError
from neurosem_core.evaluation.estimates import mean
from neurosem_core.evaluation.neural.representations import EARLY, LATE, NEURAL, VECTORS, compared, represent
from neurosem_core.evaluation.neural.sets import RELATIONS, SNLI, load_concrete_nouns, load_snli
from neurosem_core.evaluation.task import Score, require_items
from neurosem_core.progress import Progress

_EPOCHS = 8
_DEV_PAIRS = 2000
# The fewest concrete nouns in each sentence, and the published accuracies with word vectors and with early fusion.
_PARTS = {
    "all pairs": (0, {}),
    "two concrete nouns": (2, {VECTORS: 0.766, EARLY: 0.777}),
    "three concrete nouns": (3, {VECTORS: 0.682, EARLY: 0.687}),
}


def run(atlas: Atlas, data: Path, progress: Progress) -> list[Score]:
    splits = {split: load_snli(data, split) for split in ("train", "dev", "test")}
    nouns = load_concrete_nouns(data)
    if find_spec("torch") is None:
        raise NeurosemError("The entailment task needs PyTorch. Install it with: pip install torch")
    from neurosem_core.evaluation.neural.bilstm import probabilities, train_classifier

    splits["dev"] = splits["dev"][:_DEV_PAIRS]
    tokens = {split: [[tokenise(text) for text in pair.texts] for pair in pairs] for split, pairs in splits.items()}
    words = list(dict.fromkeys(word for pairs in tokens.values() for pair in pairs for text in pair for word in text))
    require_items(sum(word in atlas for word in words), SNLI)
    represented = represent(atlas, words)
    index = {word: row for row, word in enumerate(represented.words, 1)}

    def ids(text: list[str]) -> np.ndarray:
        return np.array([index.get(word, 0) for word in text] or [0])

    pairs = {split: [(ids(premise), ids(hypothesis)) for premise, hypothesis in each] for split, each in tokens.items()}
    labels = {split: np.array([RELATIONS.index(pair.label) for pair in each]) for split, each in splits.items()}
    predicted = {}
    for done, (method, matrix) in enumerate(represented.matrices.items()):
        progress("Training Bi-LSTMs", done / len(represented.matrices))
        embeddings = np.pad(matrix - matrix.mean(axis=0), ((1, 0), (0, 0)))
        model = train_classifier(embeddings, pairs["train"], labels["train"], pairs["dev"], labels["dev"], _EPOCHS)
        predicted[method] = probabilities(model, pairs["test"])
    progress("Training Bi-LSTMs", 1)
    predicted[LATE] = (predicted[NEURAL] + predicted[VECTORS]) / 2

    concrete = np.array([min(len(nouns.intersection(text)) for text in pair) for pair in tokens["test"]])
    coverage = np.array([premise.all() and hypothesis.all() for premise, hypothesis in pairs["test"]])
    note = (
        f"Trained on {len(pairs['train']):,} unfiltered pairs. The thesis trained on 171,528 and 30,498 filtered ones."
    )
    scores: list[Score] = []
    for part, (fewest, published) in _PARTS.items():
        if (chosen := concrete >= fewest).any():
            gold = labels["test"][chosen]
            estimates = {method: mean(found[chosen].argmax(axis=1) == gold) for method, found in predicted.items()}
            chance = np.bincount(gold).max() / len(gold)
            scores += compared(
                estimates, "accuracy", part, coverage[chosen].mean(), chance, published, "4.6", not fewest, note
            )
    return scores
