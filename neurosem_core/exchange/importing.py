"""An atlas from files of vectors."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from neurosem_core.alignment.alignment import POOR_COSINE, align
from neurosem_core.alignment.recipe import Recipe
from neurosem_core.atlas.store import ATLAS, Contents, Topic, write_atlas
from neurosem_core.corpus.readers.sources import unpacked_name
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.errors import NeurosemError
from neurosem_core.exchange.vectors.options import VectorOptions
from neurosem_core.exchange.vectors.read import VectorFile, read_vectors
from neurosem_core.progress import Progress, silent
from neurosem_core.spaces.space import Space, unit

_ROTATION = Recipe(map="orthogonal")  # The mean of several spaces should keep the cosines of each.
_MOST_CANDIDATES = 100_000
_THIN_WORDS_PER_DIMENSION = 8


def import_vectors(
    paths: Sequence[str | Path],
    out: str | Path,
    options: VectorOptions = VectorOptions(),  # noqa: B008
    replace: bool = False,
    progress: Progress = silent,
) -> list[str]:
    """Write the atlas `out`, and return its notes: what was left out, and what is too thin to trust.

    One file becomes the global space. Several become a space each, named after their files, and the global space is
    their mean once they are aligned, in the coordinates of the first.
    """
    files, target = [Path(path) for path in paths], Path(out)
    if not files:
        raise NeurosemError("Name at least one file of vectors.")
    ATLAS.check_target(target, replace)
    labels = _labels(files)
    read = [read_vectors(path, options, progress) for path in files]
    words = _merge_words(read)
    vocabulary = Vocabulary(words, np.zeros(len(words), np.int64), np.zeros(len(words), bool))
    notes = [note for file in read for note in file.notes]
    facts: dict[str, object] = {"source": "vectors", "notes": notes, "files_imported": [path.name for path in files]}
    if len(read) == 1:
        contents = Contents(vocabulary, _space(np.arange(len(words)), read[0].vectors), facts=facts)
    else:
        progress("Aligning", 0)
        n_dims = max(file.vectors.shape[1] for file in read)
        if any(file.vectors.shape[1] < n_dims for file in read):
            notes.append(f"The files differ in dimension. Zeros fill the shorter up to {n_dims}, which keeps cosines.")
        spaces = [_sorted_space(file, vocabulary, n_dims) for file in read]
        space = _mean_space(spaces, labels, len(words), notes)
        # A word of one file alone is its own mean, and would pass for a perfect anchor.
        shared = np.bincount(np.concatenate([each.ids for each in spaces])) > 1
        alignment = align(space, [each.subset(np.flatnonzero(shared[each.ids])[:_MOST_CANDIDATES]) for each in spaces])
        notes.append(
            f"The global space is the mean of the {len(spaces)} files, so cosines to it run high: unrelated files "
            f"would reach about {len(spaces) ** -0.5:.2f} or more, and a word of one file alone has 1."
        )
        facts |= {"ordered": _are_a_series(labels), "caveat": notes[-1]}
        contents = Contents(vocabulary, space, [Topic(label) for label in labels], spaces, alignment, facts=facts)
        progress("Aligning", 1)
    write_atlas(contents, target, replace)
    return notes


def _labels(paths: list[Path]) -> list[str]:
    """The files' names, with as much of their paths as it takes to tell them apart."""
    stems = [unpacked_name(path).stem for path in paths]
    in_folders = [f"{path.resolve().parent.name}/{stem}" for path, stem in zip(paths, stems, strict=True)]
    numbered = [f"{stem} ({number})" for number, stem in enumerate(stems, 1)]
    choices = (stems, [path.name for path in paths], in_folders, numbered)
    return next(labels for labels in choices if len(set(labels)) == len(paths))


def _are_a_series(labels: list[str]) -> bool:
    """Whether the names differ only in numbers that rise, as `news-1990` and `news-2000` do."""
    numbers = [[int(digits) for digits in re.findall(r"\d+", label)] for label in labels]
    return len({re.sub(r"\d+", "#", label) for label in labels}) == 1 and numbers == sorted(numbers)


def _merge_words(files: list[VectorFile]) -> list[str]:
    """All words, by their best rank in any file: such files list the commonest words first."""
    words = [word for file in files for word in file.words]
    ranks = np.concatenate([np.arange(len(file.words)) for file in files])
    return list(dict.fromkeys(words[at] for at in ranks.argsort(kind="stable").tolist()))


def _space(ids: np.ndarray, vectors: np.ndarray) -> Space:
    return Space(ids.astype(np.int32), vectors, np.zeros(len(ids), np.uint32))


def _sorted_space(file: VectorFile, vocabulary: Vocabulary, n_dims: int) -> Space:
    ids = np.array([vocabulary.index[word] for word in file.words])
    order = ids.argsort()
    return _space(ids[order], np.pad(file.vectors[order], ((0, 0), (0, n_dims - file.vectors.shape[1]))))


def _mean_space(spaces: list[Space], labels: list[str], n_words: int, notes: list[str]) -> Space:
    """Rotate each space onto the mean of those before it. Notes how well that predicts words that were no anchors."""
    n_dims = spaces[0].n_dims
    total, seen = np.zeros((n_words, n_dims), np.float32), np.zeros(n_words, bool)
    total[spaces[0].ids], seen[spaces[0].ids] = spaces[0].codes, True
    for number, (space, label) in enumerate(zip(spaces[1:], labels[1:], strict=True)):
        rows = np.flatnonzero(seen[space.ids])[:_MOST_CANDIDATES]
        before = "the files before it" if number else labels[0]
        if len(rows) <= n_dims:
            raise NeurosemError(
                f"{label} shares {len(rows):,} words with {before}, and aligning {n_dims} dimensions takes more than "
                f"{n_dims}. Import files of one language and one spelling, or import each alone."
            )
        places = np.arange(len(rows))
        fit = align(_space(places, unit(total[space.ids[rows]])), [_space(places, space.codes[rows])], _ROTATION)
        total[space.ids] += fit.apply(0, space.codes)
        seen[space.ids] = True
        raw, aligned = fit.quality[0]
        note = f"{label} shares {len(rows):,} words with {before}."
        if not np.isnan(aligned):
            note += f" On held-out words, their mean cosine is {raw:z.2f} raw and {aligned:z.2f} aligned."
        if len(rows) < _THIN_WORDS_PER_DIMENSION * n_dims or aligned < POOR_COSINE:
            note += " That is too little to trust the map."
        notes.append(note)
    return _space(np.arange(n_words), unit(total))
