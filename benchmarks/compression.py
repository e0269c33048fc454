"""`python -m benchmarks.compression ATLAS`: what `--topic-megabytes` would cost an atlas that was built without it."""

import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import spearmanr

from benchmarks.timing import DATA_DIR
from neurosem_core import Atlas
from neurosem_core.alignment.alignment import align
from neurosem_core.atlas.store import Contents, write_atlas
from neurosem_core.build.spaces import shrink_to_fit
from neurosem_core.evaluation.sets.contexts import load_scws
from neurosem_core.spaces.space import Space

_EMBEDDED_MEGABYTES = 36


def _with_spaces(atlas: Atlas, spaces: Sequence[Space], folder: Path) -> Atlas:
    alignment = align(atlas.space, spaces)
    write_atlas(Contents(atlas.vocabulary, atlas.space, atlas.topic_info, spaces, alignment, atlas.topic_model), folder)
    return Atlas.open(folder)


def _neighbours(atlas: Atlas, words: list[str]) -> dict[tuple[str, int], set[str]]:
    tables = ((word, atlas.topic_neighbours(word)) for word in words)
    return {(word, topic): set(own) for word, table in tables for topic, own in table.groupby("topic")["word"]}


def main(folder: str) -> None:
    whole = Atlas.open(folder)
    words = whole.vocabulary.spell(np.random.default_rng(0).choice(min(len(whole), 20_000), 300, replace=False))
    expected = _neighbours(whole, words)
    pairs = [pair for pair in load_scws(DATA_DIR / "eval") if pair.word1 in whole and pair.word2 in whole]
    print("| topic vectors | number | ten nearest words kept | SCWS, AvgSimC |\n|" + " --- |" * 4)
    sizes = {"8 bits": 0, "4 bits": 10**6, f"4 bits, cut to {_EMBEDDED_MEGABYTES} MB": _EMBEDDED_MEGABYTES}
    for name, megabytes in sizes.items():
        with TemporaryDirectory() as scratch:
            atlas = whole
            if megabytes:
                spaces = shrink_to_fit(whole.topic_spaces, whole.vocabulary.counts, megabytes)
                atlas = _with_spaces(whole, spaces, Path(scratch))
            kept = np.mean([len(own & expected[key]) / len(own) for key, own in _neighbours(atlas, words).items()])
            scores = [round(atlas.similarity(p.word1, p.word2, p.context1, p.context2, "avgsimc"), 5) for p in pairs]
            correlation = spearmanr(scores, [pair.rating for pair in pairs]).statistic
            print(f"| {name} | {sum(map(len, atlas.topic_spaces)):,} | {kept:.0%} | {correlation:.3f} |")


if __name__ == "__main__":
    main(sys.argv[1])
