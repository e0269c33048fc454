"""An atlas as files for other programs."""

import io
import re
import tempfile
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.errors import check_choice
from neurosem_core.exchange.parts import PARTS, file_name
from neurosem_core.exchange.tables import as_text, safe_csv
from neurosem_core.exchange.vectors.write import text_rows, write_word2vec
from neurosem_core.progress import Progress, silent
from neurosem_core.senses.results import Sense
from neurosem_core.storage import Format
from neurosem_core.studies.sense_evidence import evidence_table

EXPORT = Format("export", 1)

_Files = Iterator[tuple[str, Callable[[Path], object]]]
"""Each file's name, and the function that writes it."""


def export_atlas(
    atlas: Atlas,
    out: str | Path,
    parts: Collection[str] = tuple(PARTS),
    *,
    words: Sequence[str] = (),
    binary: bool = False,
    aligned: bool = True,
    replace: bool = False,
    progress: Progress = silent,
) -> list[str]:
    """Write the chosen `PARTS`, and a report on each of `words`, into the new folder `out`. Returns the files' names.

    Vectors have length one. A part that the atlas lacks, as imported vectors lack senses, writes nothing.
    """
    for part in parts:
        check_choice("part", part, PARTS)
    suffix = ".bin" if binary else ".txt"
    makers = {
        "global": _global_files(atlas, suffix),
        "topics": _topic_files(atlas, suffix, aligned),
        "senses": _sense_files(atlas, suffix, progress),
        "projector": _projector_files(atlas),
        "tables": _table_files(atlas),
    }
    with EXPORT.create(Path(out), {"atlas": atlas.fingerprint, "aligned": aligned}, replace) as folder:
        files = [file for part, made in makers.items() if part in parts for file in made]
        files += _report_files(atlas, words) if words else []
        for number, (name, write) in enumerate(files, 1):
            write(folder / name)
            progress("Exporting", number / len(files))
    return [name for name, _ in files]


def export_zip(atlas: Atlas, parts: Collection[str], binary: bool) -> bytes:
    """`export_atlas`, as one file to download. Vectors hardly pack, so it is only stored."""
    content = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(content, "w") as archive:
        for name in export_atlas(atlas, Path(folder, "export"), parts, binary=binary):
            archive.write(Path(folder, "export", name), name)
    return content.getvalue()


def _global_files(atlas: Atlas, suffix: str) -> _Files:
    yield f"global{suffix}", lambda path: write_word2vec(path, atlas.vocabulary.words, atlas.space.vectors())


def _topic_files(atlas: Atlas, suffix: str, aligned: bool) -> _Files:
    def write(topic: int, path: Path) -> None:
        space = atlas.topic_spaces[topic]
        vectors = atlas.alignment.apply(topic, space.vectors()) if aligned else space.vectors()
        write_word2vec(path, atlas.vocabulary.spell(space.ids), vectors)

    for topic, label in enumerate(atlas.labels):
        yield file_name(f"topic-{topic:02}", label, suffix), partial(write, topic)


def _sense_files(atlas: Atlas, suffix: str, progress: Progress) -> _Files:
    if not atlas.has_senses:
        return
    words = sorted(atlas.polysemy()["word"], key=atlas.vocabulary.id)
    senses: dict[str, Sense] = {}
    for done, word in enumerate(words, 1):
        senses |= {f"{word}#{number}": sense for number, sense in enumerate(atlas.senses(word), 1)}
        progress("Describing senses", done / len(words))
    table = evidence_table(atlas, list(senses.values()))
    table.insert(0, "sense", list(senses))
    vectors = np.array([sense.vector for sense in senses.values()])
    yield f"senses{suffix}", partial(write_word2vec, words=list(senses), vectors=vectors)
    yield "senses.csv", partial(_write_table, lambda: table)


def _report_files(atlas: Atlas, words: Sequence[str]) -> _Files:
    from neurosem_core.exchange.report import word_report

    def write(word: str, path: Path) -> None:
        path.write_text(word_report(atlas, word), "utf-8")

    taken = set()
    for word_id in dict.fromkeys(map(atlas.vocabulary.id, words)):
        word = atlas.vocabulary.words[word_id]
        name = file_name("report", word, ".html")
        if name.casefold() in taken:  # As for "C" and "c++".
            name = f"{word_id}-{name}"
        taken.add(name.casefold())
        yield name, partial(write, word)


def _projector_files(atlas: Atlas) -> _Files:
    def write_vectors(path: Path) -> None:
        with path.open("wb") as file:
            file.writelines(text_rows(atlas.space.vectors(), "\t"))

    def write_metadata(path: Path) -> None:
        # The Projector takes the first line for a header only if there are several columns.
        table = _word_table(atlas)
        path.write_text("".join(map(_tsv_line, [list(table), *table.itertuples(index=False)])), "utf-8", newline="\n")

    yield "projector_vectors.tsv", write_vectors
    yield "projector_metadata.tsv", write_metadata


def _tsv_line(cells: Iterable[object]) -> str:
    return "\t".join(re.sub(r"[\t\r\n]", " ", str(as_text(cell))) for cell in cells) + "\n"


def _table_files(atlas: Atlas) -> _Files:
    yield "words.csv", partial(_write_table, partial(_word_table, atlas))
    if atlas.labels:
        yield "topics.csv", partial(_write_table, atlas.topics)
        yield "topic_words.csv", partial(_write_table, partial(_topic_word_table, atlas))
        yield "anchors.csv", partial(_write_table, atlas.anchors)
    if atlas.has_senses:
        yield "polysemy.csv", partial(_write_table, atlas.polysemy)


def _write_table(table: Callable[[], pd.DataFrame], path: Path) -> None:
    path.write_bytes(safe_csv(table()))


def _word_table(atlas: Atlas) -> pd.DataFrame:
    """word, rank, and what the atlas knows of: its count, and in how many topics it has a vector."""
    table = pd.DataFrame({"word": atlas.vocabulary.words, "rank": np.arange(1, len(atlas) + 1)})
    if atlas.vocabulary.counts.any():
        table["count"] = atlas.vocabulary.counts
    if atlas.labels:
        table["topics"] = np.bincount(np.concatenate([space.ids for space in atlas.topic_spaces]), minlength=len(atlas))
    return table


def _topic_word_table(atlas: Atlas) -> pd.DataFrame:
    """topic, word, count, and the cosine of the aligned topic vector to the global one."""
    tables = []
    for topic, space in enumerate(atlas.topic_spaces):
        cosines = np.vecdot(atlas.alignment.apply(topic, space.vectors()), atlas.space.vectors(space.ids))
        words = atlas.vocabulary.spell(space.ids)
        tables.append(pd.DataFrame({"topic": topic, "word": words, "count": space.counts, "cosine": cosines.round(4)}))
    return pd.concat(tables)
