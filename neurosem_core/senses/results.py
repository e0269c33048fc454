"""What questions about senses return."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.senses.tree import Granularity, Leaves, SenseTree

__all__ = ["Comparison", "Cue", "Granularity", "Reading", "Sense", "SenseTree"]

Span = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Sense:
    """One meaning of a word.

    `share` is its part of the word's sampled uses, and `uses` that part of all of them. `vector` has length 1 in the
    global space. `topics` pairs a topic's number with its part of the sense's uses. `stability` is the Jaccard overlap
    with the likest sense found again from half the passages, and None for a lone sense. `capitalised` is the part of
    its uses inside a sentence that begin with a capital. `leaves` identifies it, and `colour` stays with it from coarse
    to fine.
    """

    word: str
    label: str
    share: float
    uses: int
    neighbours: tuple[str, ...]
    collocates: tuple[str, ...]
    vector: np.ndarray
    topics: tuple[tuple[int, float], ...] = ()
    titles: tuple[str, ...] = ()
    stability: float | None = None
    capitalised: float | None = None
    leaves: Leaves = (0,)
    colour: int = 0

    def __repr__(self) -> str:
        return f"<Sense of {self.word!r}: {self.label}, {self.share:.0%}>"


@dataclass(frozen=True)
class Cue:
    """A context word, and how many nats it adds to the odds of the chosen sense against the others."""

    word: str
    span: Span
    weight: float


@dataclass(frozen=True, eq=False)
class Reading:
    """A word's senses in a sentence. `span` is its place in the text as typed, or None where it is absent.

    Unless the context `informed` them, the `probabilities` are the senses' shares.
    """

    word: str
    span: Span | None
    senses: list[Sense]
    probabilities: np.ndarray
    informed: bool
    cues: tuple[Cue, ...]

    @property
    def sense(self) -> Sense:
        return self.senses[int(self.probabilities.argmax())]

    @property
    def probability(self) -> float:
        return float(self.probabilities.max())


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two uses of a word, and the log odds that it means the same in both."""

    first: Reading
    second: Reading
    score: float

    @property
    def probability(self) -> float:
        return float(1 / (1 + np.exp(-self.score)))

    @property
    def same(self) -> bool:
        return self.score > 0
