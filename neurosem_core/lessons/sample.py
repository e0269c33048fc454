"""The statistics of a corpus that the lessons work on. They hold counts and words, and no sentence."""

from __future__ import annotations

import io
import lzma
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import orjson
import pandas as pd

from neurosem_core.corpus.encoded import Corpus
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.lessons.brown import BrownTree, brown_tree
from neurosem_core.lessons.key_terms import Reference
from neurosem_core.lessons.methods import METHODS, commonest, learn_vectors
from neurosem_core.lessons.morphs import Segmenter
from neurosem_core.paths import ASSETS_DIR
from neurosem_core.progress import Progress, silent
from neurosem_core.spaces import counts
from neurosem_core.storage import Folder, Format

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SAMPLE = Format("lesson sample", 1)
WINDOW = 4
LEXICON_SIZES = (300, 3_000, 20_000)

_REFERENCE_WORDS = 30_000
_COUNTED_WORDS = 9_000
_COMPARED_WORDS = 10_000
_NEIGHBOURS = 8
_BROWN_WORDS = 600


class Sample:
    """What `fit_sample` wrote. Each part is read when first asked for."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.n_tokens: int = folder.manifest["n_tokens"]
        self.n_documents: int = folder.manifest["n_documents"]

    @classmethod
    def open(cls, folder: str | PathLike[str] | None = None) -> Sample:
        """The sample in a folder, or the embedded one, from Wikipedia."""
        return cls(SAMPLE.open(ASSETS_DIR / "lessons" if folder is None else Path(folder)))

    @cached_property
    def reference(self) -> Reference:
        words = tuple(orjson.loads(self._bytes("words.json")))
        vocabulary = Vocabulary(words, self._array("uses").astype(np.int64), self._array("stop"))
        return Reference(vocabulary, self._array("entropies").astype(np.float32))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The words of `counts`."""
        return commonest(self.reference.vocabulary, _COUNTED_WORDS)

    @cached_property
    def counts(self) -> csr_array:
        """Symmetric: how often two words come within `WINDOW` places in a sentence."""
        from scipy.sparse import csr_array

        lengths = self._array("row_lengths").astype(np.int32)
        # Columns are stored as steps from the one before, modulo 2¹⁶: small numbers, which pack well.
        columns = self._array("column_steps").cumsum(dtype=np.uint16).astype(np.int32)
        starts = np.concatenate([[0], lengths.cumsum()], dtype=np.int32)
        half = csr_array((self._array("counts").astype(np.float32), columns, starts), (len(lengths), len(lengths)))
        return half + half.T

    @cached_property
    def brown(self) -> BrownTree:
        information = self._array("brown_information")
        return BrownTree(self.vocabulary.words[: len(information)], self._array("brown_merges"), information)

    @cached_property
    def segmenters(self) -> dict[int, Segmenter]:
        """Morfessor, by the number of words that it learnt from."""
        return {len(splits): Segmenter(splits) for splits in orjson.loads(self._bytes("splits.json"))}

    def neighbours(self, word: str) -> pd.DataFrame:
        """The word's nearest words, nearest first, in a column for each of the six methods."""
        vocabulary = self._compared
        nearest = self._neighbours[:, word_id(vocabulary, word)]
        return pd.DataFrame({method: vocabulary.spell(ids) for method, ids in zip(METHODS, nearest, strict=True)})

    @cached_property
    def _compared(self) -> Vocabulary:
        return commonest(self.reference.vocabulary, _COMPARED_WORDS)

    @cached_property
    def _neighbours(self) -> np.ndarray:
        return self._array("neighbours").swapaxes(0, 1)

    def _bytes(self, name: str) -> bytes:
        return lzma.decompress(self.folder.file(f"{name}.xz").read_bytes())

    def _array(self, name: str) -> np.ndarray:
        return np.load(io.BytesIO(self._bytes(f"{name}.npy")))


def word_id(vocabulary: Vocabulary, word: str) -> int:
    """As `Vocabulary.id`, with a message that fits a short list of common words."""
    if (found := vocabulary.find(word)) is None:
        near = vocabulary.suggest(word)
        remedy = f"Did you mean {', '.join(near)}?" if near else "Try one common word."
        raise NeurosemError(f"{quoted(word)} is not among the {len(vocabulary):,} words of this lesson. {remedy}")
    return found


def fit_sample(corpus: Corpus, target: Path, seed: int = 0, replace: bool = False, progress: Progress = silent) -> None:
    """Count the corpus, train what is too slow to train live, and write it all to `target`."""
    from scipy.sparse import tril

    sizes = {"n_tokens": len(corpus.tokens), "n_documents": len(corpus.documents) - 1}
    with SAMPLE.create(target, {**sizes, "seed": seed, "corpus": corpus.fingerprint}, replace) as folder:
        reference = Reference.of(corpus, _REFERENCE_WORDS)
        words, text = reference.vocabulary.words, (corpus.tokens, corpus.sentences)
        after = counts.followers(*text, min(len(words), _COUNTED_WORDS), WINDOW)
        half = (tril(after) + tril(after.T, -1)).tocsr()
        neighbours = [_neighbour_table(corpus, method, seed, progress) for method in METHODS]
        progress("Brown clusters", 0)
        classed = words[:_BROWN_WORDS]
        tree = brown_tree(classed, counts.pairs_at(*text, len(classed), 1).toarray())
        progress("Morfessor", 0)
        spelt = [word for word in words if word.isalpha()]
        splits = [Segmenter.train(spelt[:size], seed=seed).splits for size in LEXICON_SIZES]
        arrays = {
            "uses": reference.vocabulary.counts.astype(np.uint32),
            "stop": reference.vocabulary.stop,
            "entropies": reference.entropies.astype(np.float16),
            "row_lengths": np.diff(half.indptr).astype(np.uint16),
            "column_steps": np.diff(half.indices, prepend=0).astype(np.uint16),
            "counts": half.data.astype(np.uint32),
            "neighbours": np.stack(neighbours, axis=1).astype(np.uint16),
            "brown_merges": tree.merges,
            "brown_information": tree.information,
        }
        for name, array in arrays.items():
            with lzma.open(folder / f"{name}.npy.xz", "wb") as file:
                np.save(file, array)
        for name, value in (("words", words), ("splits", splits)):
            (folder / f"{name}.json.xz").write_bytes(lzma.compress(orjson.dumps(value)))


def _neighbour_table(corpus: Corpus, method: str, seed: int, progress: Progress) -> np.ndarray:
    space = learn_vectors(corpus, method, seed=seed, progress=progress).space
    space = space.subset(space.ids[:_COMPARED_WORDS])
    return np.array([space.neighbours(row, _NEIGHBOURS)[0] for row in range(len(space))])
