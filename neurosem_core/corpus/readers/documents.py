"""From paths to a stream of documents."""

import re
from collections.abc import Iterator
from dataclasses import replace

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.readers.json_lines import read_json_lines
from neurosem_core.corpus.readers.listing import Paths, open_sources, warn_skipped
from neurosem_core.corpus.readers.mediawiki import read_mediawiki
from neurosem_core.corpus.readers.options import ReadOptions
from neurosem_core.corpus.readers.sources import Source
from neurosem_core.corpus.readers.tables import read_table
from neurosem_core.corpus.readers.text import read_text
from neurosem_core.progress import Progress, silent

STAGE = "Reading"
_WHOLE_NUMBER = re.compile(r"^(-?\d+)\.0$")  # pandas writes the year 1990 as 1990.0 once its column has a gap.
_READERS = {
    "text": read_text,
    "jsonl": read_json_lines,
    "csv": read_table,
    "tsv": read_table,
    "mediawiki": read_mediawiki,
}
_SUFFIXES = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "tsv", ".tab": "tsv"}


def read_documents(
    paths: Paths,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    progress: Progress = silent,
) -> Iterator[Document]:
    """Stream the documents of files, folders and zips, in order of their names. Empty ones are left out."""
    with open_sources(paths) as (sources, skipped):
        warn_skipped(skipped)
        total, done, reported = max(sum(source.size for source in sources), 1), 0, -1
        for source in sources:
            for document in read_source(source, settled(options, source, len(sources))):
                if done + source.position != reported:
                    reported = done + source.position
                    progress(STAGE, reported / total)
                yield document
            done += source.size
        progress(STAGE, 1.0)


def settled(options: ReadOptions, source: Source, n_sources: int) -> ReadOptions:
    """The options for one file, with its format and its split no longer left to their defaults."""
    # The parts of a dump are named like `pages-articles1.xml-p1p41242.bz2`.
    by_name = "mediawiki" if source.suffix.startswith(".xml") else _SUFFIXES.get(source.suffix, "text")
    split = "file" if source.found and n_sources > 1 else "line"
    return replace(options, format=options.format or by_name, split=options.split or split)


def read_source(source: Source, options: ReadOptions) -> Iterator[Document]:
    """The documents of one file, under `settled` options."""
    for text, title, label in _READERS[options.format or "text"](source, options):
        if text := text.strip():
            yield Document(text, title.strip(), _WHOLE_NUMBER.sub(r"\1", label.strip()))
