"""Plain text: a document to a line, a paragraph or a file."""

from collections.abc import Iterable, Iterator

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.readers.fields import place_label
from neurosem_core.corpus.readers.options import ReadOptions
from neurosem_core.corpus.readers.sources import Source

_LONGEST_DOCUMENT = 4_000_000
"""In characters, more than the longest novels. Anything longer comes in pieces, so that memory stays bounded."""


def read_text(source: Source, options: ReadOptions) -> Iterator[Document]:
    label = place_label(source, options)
    title = source.stem if options.split == "file" else ""
    lines = source.lines(options.encoding)
    for text in lines if options.split == "line" else _blocks(lines, end_at_blank=options.split == "paragraph"):
        for piece in _pieces(text):
            yield Document(piece, title, label)


def _blocks(lines: Iterable[str], end_at_blank: bool) -> Iterator[str]:
    block: list[str] = []
    size = 0
    for line in lines:
        block.append(line)
        size += len(line)
        if size > _LONGEST_DOCUMENT or (end_at_blank and line.isspace()):
            yield "".join(block)
            block, size = [], 0
    yield "".join(block)


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while (end := text.find(" ", start + _LONGEST_DOCUMENT)) >= 0:
        yield text[start:end]
        start = end
    yield text[start:]
