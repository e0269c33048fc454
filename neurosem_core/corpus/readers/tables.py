"""CSV and TSV, as spreadsheets and scripts write them."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.readers.fields import Fields, find_text_field
from neurosem_core.corpus.readers.options import MAX_LINE_CHARS, ReadOptions
from neurosem_core.corpus.readers.sources import Source

Rows = Iterator[tuple[int, list[str]]]
"""The cells of each row, after the number of its first line."""

_DELIMITERS = ",;\t|"
HEADER_LINES = 20
_LONGEST_HEADER = 100_000
_REMEDY = 'Put quotation marks around a field that holds the separator or a line end, and double any " inside it.'

csv.field_size_limit(MAX_LINE_CHARS)


def read_table(source: Source, options: ReadOptions) -> Iterator[Document]:
    lines = source.lines(options.encoding)
    head = list(islice(lines, HEADER_LINES))
    if not any(map(str.strip, head)):
        return
    at, delimiter, names = find_header(head, options)
    fields = Fields.find(names, options, source, at)
    columns = [None if name is None else names.index(name) for name in (fields.text, fields.title, fields.label)]
    needed = 1 + max(column or 0 for column in columns)
    body = chain(head[at:], lines)
    rows = _tabbed_rows(body, at, len(names)) if delimiter == "\t" else _quoted_rows(body, at, delimiter, source)
    for line, row in rows:
        # Tables that were joined end to end repeat their header.
        if not any(map(str.strip, row)) or row == names:
            continue
        if len(row) < needed or any(map(str.strip, row[len(names) :])):
            raise source.error(line, f"{len(row)} field(s) where the header has {len(names)}. {_REMEDY}")
        text, title, label = ("" if column is None else row[column] for column in columns)
        yield Document(text, title, label or fields.place)


def find_header(head: list[str], options: ReadOptions) -> tuple[int, str, list[str]]:
    """The header's line number, delimiter and names.

    It is the first line to name the field of text, as a title may stand above it. Failing that, it is the first line
    with anything on it, so that a message can list what the table does have.
    """
    readings = [
        (number, delimiter, next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True)))
        for number, line in enumerate(head, 1)
        if line.strip()
        for delimiter in _DELIMITERS
    ]
    named = [reading for reading in readings if find_text_field(reading[2], options) is not None] or readings
    number, delimiter, names = max((r for r in named if r[0] == named[0][0]), key=lambda reading: len(reading[2]))
    # A single column has no separator, so its commas are the text's own.
    return number, delimiter if len(names) > 1 else "\t", names


def _quoted_rows(lines: Iterator[str], done: int, delimiter: str, source: Source) -> Rows:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = done + 1
    try:
        for row in reader:
            yield line, row
            line = done + reader.line_num + 1
    except csv.Error as error:
        raise source.error(line, f"a quoted field does not end as it should ({error}). {_REMEDY}") from None


def _tabbed_rows(lines: Iterator[str], done: int, width: int) -> Rows:
    """Spreadsheets quote the fields of a TSV file and scripts do not, so a leading quotation mark may be the text's.

    It counts as quoting if it closes properly, gives a row of the header's width, and swallows no complete rows.
    """
    returned: deque[str] = deque()

    def pull(taken: list[str]) -> Iterator[str]:
        while (line := returned.popleft() if returned else next(lines, None)) is not None:
            taken.append(line)
            yield line

    while True:
        taken: list[str] = []
        try:
            row = next(csv.reader(pull(taken), delimiter="\t", strict=True))
        except StopIteration:
            return
        except csv.Error:
            row = []
        swallows = width > 1 and len(taken) > 1 and all(t.count("\t") == width - 1 for t in taken if t.strip())
        if swallows or len(row) < width:
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            row = taken[0].removesuffix("\n").split("\t")
        yield done + 1, row
        done += len(taken)
