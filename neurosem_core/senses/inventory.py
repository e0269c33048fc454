"""The senses of an atlas on disk: a table of words, one of their trees' leaves, and one of all their nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from neurosem_core.senses.contexts import Encoder
from neurosem_core.senses.tree import SenseTree
from neurosem_core.spaces import nibbles
from neurosem_core.spaces.space import unit
from neurosem_core.storage import Folder

FEWEST_COUNT = 100
"""Senses are sought for no word that is used less often."""

N_TOPICS, N_COLLOCATES, N_TITLES = 6, 10, 3
NO_WORD, NO_TITLE = 2**16 - 1, 2**32 - 1

# `raw` and `floor` make the polysemy score. `stop` ends the word's rows in the table of leaves.
WORD = np.dtype(
    [
        ("id", "<i4"),
        ("stop", "<i4"),
        *((name, "<f4") for name in ("threshold", "rarest", "raw", "floor", "x", "y")),
        ("senses", "u1"),
        ("topic", "u1"),
    ]
)
# `length` is that of the mean context vector. `cased` counts the uses inside a sentence, `capitals` those of them
# with a capital, and `topic_parts` are in 255ths.
LEAF = np.dtype(
    [
        ("size", "<u2"),
        ("length", "<f2"),
        ("cased", "<u2"),
        ("capitals", "<u2"),
        ("topics", "u1", N_TOPICS),
        ("topic_parts", "u1", N_TOPICS),
    ]
)
# A word's leaves come first among its nodes. `stability` is in 255ths.
NODE = np.dtype(
    [
        ("children", "u1", 2),
        ("height", "<f2"),
        ("stability", "u1"),
        ("collocates", "<u2", N_COLLOCATES),
        ("titles", "<u4", N_TITLES),
    ]
)


@dataclass(frozen=True, eq=False)
class Entry:
    """One word's rows. `directions` is (n_leaves, n_dims): each leaf's mean context vector, at length 1."""

    tree: SenseTree
    leaves: np.ndarray
    nodes: np.ndarray
    directions: np.ndarray


@dataclass(frozen=True, eq=False)
class Inventory:
    """`words` rise by id. `codes` are the leaves' directions, in four bits a dimension.

    `lift` (n_dims, n_dims) takes a mean of many context vectors to the global vector of a word with such uses.
    """

    encoder: Encoder
    lift: np.ndarray
    words: np.ndarray
    leaves: np.ndarray
    nodes: np.ndarray
    codes: np.ndarray
    title_text: np.ndarray
    title_starts: np.ndarray

    def entry(self, word_id: int) -> Entry | None:
        row = int(self.words["id"].searchsorted(np.int32(word_id)))
        if row == len(self.words) or self.words["id"][row] != word_id:
            return None
        word = self.words[row]
        start, stop = int(self.words["stop"][row - 1]) if row else 0, int(word["stop"])
        leaves, nodes = self.leaves[start:stop], self.nodes[2 * start - row : 2 * stop - row - 1]
        joins = nodes[len(leaves) :]
        branches = (leaves["size"].astype(np.int64), joins["children"].astype(np.int64), joins["height"].astype(float))
        tree = SenseTree(*branches, float(word["threshold"]), float(word["rarest"]))
        return Entry(tree, leaves, nodes, unit(nibbles.unpack(self.codes[start:stop])[:, : len(self.lift)]))

    def title(self, number: int) -> str:
        return text_at(self.title_text, self.title_starts, number)

    def save(self, folder: Path) -> None:
        self.encoder.save(folder)
        for name in _ARRAYS:
            np.save(folder / f"sense_{name}.npy", getattr(self, name))

    @classmethod
    def load(cls, folder: Folder) -> "Inventory | None":
        if "sense_words.npy" not in folder:
            return None
        return cls(Encoder.load(folder), *(folder.array(f"sense_{name}.npy") for name in _ARRAYS))


_ARRAYS = ("lift", "words", "leaves", "nodes", "codes", "title_text", "title_starts")


def pack_directions(means: np.ndarray) -> np.ndarray:
    """As `Inventory.codes`. An odd number of dimensions gets one more."""
    return nibbles.pack(nibbles.coarsen(np.hstack([means, 0 * means[:, : means.shape[1] % 2]])))


def pack_texts(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The UTF-8 bytes of all texts, and (n + 1,) offsets into them."""
    encoded = [text.encode() for text in texts]
    return np.frombuffer(b"".join(encoded), np.uint8), np.cumsum([0, *map(len, encoded)]).astype(np.uint32)


def text_at(text: np.ndarray, starts: np.ndarray, number: int) -> str:
    """One of the texts of `pack_texts`."""
    return text[starts[number] : starts[number + 1]].tobytes().decode()
