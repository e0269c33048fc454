"""word2vec in slow motion: CBOW and skip-gram with negative sampling, with every update kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice

import numpy as np

from neurosem_core.errors import NeurosemError


@dataclass(frozen=True, eq=False)
class Trace:
    """A training run. Update u takes the vectors from `inputs[u]` and `outputs[u]` to those at u + 1.

    In it the words `given[u]` predict `asked[u, 0]`, the word that was there, against `asked[u, 1:]`, drawn at random.
    """

    inputs: np.ndarray
    outputs: np.ndarray
    given: Sequence[Sequence[int]]
    asked: np.ndarray

    def beliefs(self, update: int, after: bool) -> np.ndarray:
        """The model's probability that each asked word was there, before or after the update."""
        state = update + after
        return _beliefs(self.inputs[state], self.outputs[state], self.given[update], self.asked[update])


def _beliefs(inputs: np.ndarray, outputs: np.ndarray, given: Sequence[int], asked: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(outputs[asked] @ inputs[given].mean(0) / 2)


def update(inputs: np.ndarray, outputs: np.ndarray, given: Sequence[int], asked: np.ndarray, rate: float) -> None:
    """One gradient step, in place, up log σ(h·o₀) + Σₖ log σ(−h·oₖ).

    h is the mean input vector of the given words, and o₀, o₁, ... are the output vectors of the asked ones.
    """
    errors = -_beliefs(inputs, outputs, given, asked)
    errors[0] += 1
    pull = errors @ outputs[asked] / len(given)
    np.add.at(outputs, asked, rate * np.outer(errors, inputs[given].mean(0)))
    np.add.at(inputs, given, rate * pull)


def trace_word2vec(
    sentences: Sequence[Sequence[int]],
    skip_gram: bool,
    n_updates: int,
    n_dims: int = 2,
    window: int = 2,
    negatives: int = 2,
    rate: float = 0.08,
    seed: int = 0,
) -> Trace:
    """Train on sentences of word ids, reading them in order, over and over."""
    examples: list[tuple[list[int], int]] = []
    for sentence in sentences:
        for at, word in enumerate(sentence):
            context = [*sentence[max(at - window, 0) : at], *sentence[at + 1 : at + 1 + window]]
            examples += [([word], near) for near in context] if skip_gram else [(context, word)] * bool(context)
    noise = np.bincount(list(chain(*sentences))) ** 0.75
    if not examples or np.count_nonzero(noise) < 2:
        raise NeurosemError("There is nothing to predict: write a sentence of two different words or more.")
    rng = np.random.default_rng(seed)
    examples = list(islice(cycle(examples), n_updates))
    asked = np.empty((n_updates, 1 + negatives), int)
    asked[:, 0] = [word for _, word in examples]
    for word in np.unique(asked[:, 0]):
        others = np.where(np.arange(len(noise)) == word, 0, noise)
        rows = np.flatnonzero(asked[:, 0] == word)
        asked[rows, 1:] = rng.choice(len(noise), (len(rows), negatives), p=others / others.sum())
    inputs, outputs = np.empty((2, n_updates + 1, len(noise), n_dims))
    inputs[0], outputs[0] = rng.normal(0, 0.5, (2, len(noise), n_dims))
    for step, (given, _) in enumerate(examples):
        inputs[step + 1], outputs[step + 1] = inputs[step], outputs[step]
        update(inputs[step + 1], outputs[step + 1], given, asked[step], rate)
    return Trace(inputs, outputs, [given for given, _ in examples], asked)
