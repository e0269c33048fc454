"""Queries from Python and the command line, beside gensim and beside Python's own start."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.timing import Row, timed
from neurosem_core import Atlas
from neurosem_core.spaces.space import Space

_LOAD = """
import glob, gensim
spaces = [gensim.models.KeyedVectors.load_word2vec_format(p, binary=True) for p in sorted(glob.glob({pattern!r}))]
spaces[0].most_similar({word!r})
"""
_OPEN = "from neurosem_core import Atlas; Atlas.open().{query}({word!r})"


def _keyed(atlas: Atlas, space: Space) -> Any:
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(space.n_dims)
    vectors.add_vectors(atlas.vocabulary.spell(space.ids), space.vectors())
    vectors.fill_norms()
    return vectors


def _process(*arguments: str, repeats: int = 7) -> float:
    return timed(partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True), repeats)


def run() -> list[Row]:
    atlas = Atlas.open()
    words = atlas.vocabulary.spell(np.random.default_rng(0).choice(5000, 100, replace=False))
    whole, *topics = (_keyed(atlas, space) for space in (atlas.space, *atlas.topic_spaces))

    def ours() -> list[Any]:
        return [atlas.topic_neighbours(word) for word in words]

    def theirs() -> list[Any]:
        return [{k: topic.most_similar(word) for k, topic in enumerate(topics) if word in topic} for word in words]

    same = [
        word in dict(expected[topic])
        for table, expected in zip(ours(), theirs(), strict=True)
        for topic, word in zip(table["topic"], table["word"], strict=True)
    ]
    note = f"{np.mean(same):.2%} the same words"
    rows = [
        Row("topic_neighbours", timed(ours) / len(words), "gensim's most_similar", timed(theirs) / len(words), note)
    ]

    with TemporaryDirectory() as folder:
        for number, vectors in enumerate([whole, *topics]):
            vectors.save_word2vec_format(f"{folder}/{number:03}.bin", binary=True)
        for query, files, what in (
            ("neighbours", "000", "the global vectors"),
            ("topic_neighbours", "*", "all vectors"),
            ("topic_vectors", "*", "all vectors"),
        ):
            load = _LOAD.format(pattern=str(Path(folder) / f"{files}.bin"), word=words[0])
            seconds = _process("-c", _OPEN.format(query=query, word=words[0]))
            rows.append(Row(f"open, then {query}", seconds, f"gensim loading {what}", _process("-c", load, repeats=3)))

    start = _process("-c", "import numpy, pandas")
    for arguments in (["--help"], ["neighbours", words[0]], ["senses", words[0]], ["anchors"]):
        seconds = _process("-m", "neurosem_core", *arguments)
        rows.append(Row(f"neurosem {arguments[0]}", seconds, "import numpy, pandas", start))
    return rows
