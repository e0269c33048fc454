"""A quick look at a corpus before it is built: how it is read, and how large it is."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.readers import ReadOptions, json_lines, tables
from neurosem_core.corpus.readers.documents import read_source, settled
from neurosem_core.corpus.readers.listing import Paths, open_sources
from neurosem_core.errors import NeurosemError

_SAMPLE_CHARS = 6_000_000
_SAMPLE_FILES = 500
_N_SHOWN = 4
_SHOWN_CHARS = 300


@dataclass(frozen=True)
class Preview:
    """Unless `exact`, the counts of documents and words are scaled up from a sample, and `labels` are the sample's."""

    formats: list[str]
    n_files: int
    skipped: list[str]
    n_documents: int
    n_words: int
    exact: bool
    labels: dict[str, int]
    openings: list[Document]


def preview_corpus(paths: Paths, options: ReadOptions) -> Preview:
    """Read the start of the first file, and then of others at random."""
    with open_sources(paths) as (sources, skipped):
        sample = [sources[0], *random.Random(0).sample(sources[1:], min(len(sources) - 1, _SAMPLE_FILES))]
        exact = len(sample) == len(sources)
        labels: Counter[str] = Counter()
        openings: list[Document] = []
        n_chars = n_words = 0
        for source in sample:
            if n_chars > _SAMPLE_CHARS:
                exact = False
                break
            for document in read_source(source, settled(options, source, len(sources))):
                labels[document.label] += 1
                n_chars, n_words = n_chars + len(document.text), n_words + len(document.text.split())
                if len(openings) < _N_SHOWN:
                    openings.append(document._replace(text=document.text[:_SHOWN_CHARS]))
                if n_chars > _SAMPLE_CHARS and source.position < 0.9 * source.size:  # Or else finish, and be exact.
                    exact = False
                    break
        if not openings:
            raise NeurosemError("These files hold no text. Check the files, and the field of text.")
        scale = 1 if exact else sum(source.size for source in sources) / sum(source.position for source in sources)
        read_as = {settled(options, source, len(sources)) for source in sources}
        whole_files = all(each.format == "text" and each.split == "file" for each in read_as)
        return Preview(
            formats=sorted({each.format or "" for each in read_as}),
            n_files=len(sources),
            skipped=[path.name for path in skipped],
            n_documents=len(sources) if whole_files and not exact else round(labels.total() * scale),
            n_words=round(n_words * scale),
            exact=exact,
            labels={label: count for label, count in labels.most_common() if label},
            openings=openings,
        )


def field_names(paths: Paths, options: ReadOptions) -> list[str]:
    """The fields of the first file's records; none for plain text and dumps."""
    with open_sources(paths) as (sources, _):
        source, options = sources[0], settled(options, sources[0], len(sources))
        if options.format == "jsonl":
            return [name for _, record in islice(json_lines.records(source, options), 1) for name in record]
        if options.format in ("csv", "tsv"):
            head = list(islice(source.lines(options.encoding), tables.HEADER_LINES))
            return [*dict.fromkeys(filter(None, tables.find_header(head, options)[2]))] if "".join(head).strip() else []
        return []


def default_split(paths: Paths, options: ReadOptions) -> str:
    """What a document of the first file is, unless the user says otherwise."""
    with open_sources(paths) as (sources, _):
        return settled(options, sources[0], len(sources)).split or ""
