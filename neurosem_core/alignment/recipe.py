"""How an alignment is made: which words are anchors, how many, and the kind of map."""

import codecs
import csv
import re
from dataclasses import dataclass

from neurosem_core.errors import NeurosemError, check_choice, quoted

STRATEGIES = {
    "all": "Every word",
    "scaled": "Scaled per-topic score",
    "paper": "The paper's score",
    "per-topic": "Per-topic score",
    "refined": "Refined by range",
    "frequent": "Most frequent",
    "worst": "Worst-scoring",
    "random": "Random",
    "own": "Your list",
}
"""The ways to choose anchors, with their names for people."""
SCORES = ("scaled", "paper", "per-topic")
"""The strategies that rank words by an anchor score."""
MAPS = {"orthogonal": "Orthogonal", "ridge": "Ridge", "cca": "CCA", "nonlinear": "Non-linear"}

N_ANCHORS = 5000
MOST_LISTED = 200_000


@dataclass(frozen=True)
class Recipe:
    """Each topic takes the first `n_anchors` words that it has in the ranking `anchors`; `None` takes them all.

    The strategy "all" has no ranking and takes every word that is not held out. `words` is the ranking of the strategy
    "own", and `seed` draws that of "random".
    """

    anchors: str = "all"
    n_anchors: int | None = N_ANCHORS
    map: str = "orthogonal"
    words: tuple[str, ...] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(self.words))
        check_choice("way to choose anchors", self.anchors, STRATEGIES)
        check_choice("map", self.map, MAPS)
        if self.anchors == "all":
            if self.n_anchors not in (None, N_ANCHORS):
                raise NeurosemError(f'To take {self.n_anchors:,} anchors, say how to choose them, such as "scaled".')
            object.__setattr__(self, "n_anchors", None)
        if self.n_anchors is not None and not 1 <= self.n_anchors <= 10**9:
            raise NeurosemError(f"The number of anchors must be from 1 to a billion, not {self.n_anchors:,}.")
        if self.anchors == "own" and not self.words:
            raise NeurosemError("Your list of anchors is empty. Give some words, or choose anchors in another way.")
        if self.words and self.anchors != "own":
            raise NeurosemError(f'A list of words goes with the anchors "own", not {quoted(self.anchors)}.')
        if len(self.words) > MOST_LISTED:
            raise NeurosemError(f"The list has {len(self.words):,} words. Cut it to {MOST_LISTED:,} or fewer.")
        if not 0 <= self.seed < 2**32:
            raise NeurosemError(f"The seed must be from 0 to {2**32 - 1}, not {self.seed}.")

    def __str__(self) -> str:
        count = f", up to {self.n_anchors:,} a topic" if self.n_anchors else ""
        return f"{MAPS[self.map]} maps; anchors: {STRATEGIES[self.anchors].lower()}{count}"


PAPER = Recipe("paper", N_ANCHORS, "orthogonal")
"""The recipe of Briakou, Athanasiou and Potamianos (2019)."""


def split_words(text: str) -> tuple[str, ...]:
    """The words of a typed or saved list, each once.

    Spaces, line ends, commas and semicolons part them. Of a table whose header names a column "word", only that counts.
    """
    lines = re.split(r"\r\n?|\n", text.strip())
    separator = max(",;\t", key=lines[0].count)
    header = [name.strip('" ').lower() for name in lines[0].split(separator)]
    if "word" not in header or len(lines) == 1:
        words = [word.strip('"') for word in re.split(r"[\s,;]+", text)]
    else:
        column = header.index("word")
        try:
            words = [row[column].strip() for row in csv.reader(lines[1:], delimiter=separator) if len(row) > column]
        except csv.Error as error:
            raise NeurosemError(f"The table of anchors cannot be read: {error}. Give one word a line.") from None
    return tuple(dict.fromkeys(word for word in words if word))


def read_words(content: bytes) -> tuple[str, ...]:
    """`split_words` for the bytes of a file."""
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return split_words(content.decode(encoding))
    except UnicodeDecodeError:
        raise NeurosemError("The list of anchors is not UTF-8 text. Save it as UTF-8, with one word a line.") from None
