"""Vectors as text: a word and its numbers on each line, with or without a header of two counts."""

import io
import re
import statistics
from collections.abc import Iterator
from itertools import chain, islice, takewhile

import numpy as np

from neurosem_core.corpus.readers.sources import Source
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.exchange.vectors.rows import (
    CUT_OFF,
    MAX_WORDS,
    TOO_MANY,
    Rows,
    check_dims,
    check_finite,
    parse_header,
)

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[-+]?(?i:nan|inf|infinity)")
_GAP = re.compile(r"[ \t]+")  # Not `split()`: a word may hold, or be, a non-breaking space.
_BATCH_NUMBERS = 1_000_000
_SAMPLE_LINES = 25
_FIXED_WIDTH_EVIDENCE = 60


def read_text(source: Source, encoding: str, limit: int | None) -> Iterator[Rows]:
    """The first `limit` rows, or all, in batches."""
    lines = _filled_lines(source, encoding)
    head = list(islice(lines, _SAMPLE_LINES))
    if not head:
        raise NeurosemError(f"{source.name} is empty. Name a file of word vectors.")
    last = head[0][0]
    if header := parse_header(head[0][1], source, last, limit):
        promised, n_dims = header
        del head[0]
    else:
        promised, n_dims = None, max(statistics.multimode(_count_numbers(line) for _, line in head))
        check_dims(n_dims, source, last)
    body = islice(chain(head, lines), limit)
    n_rows = 0
    while batch := list(islice(body, _BATCH_NUMBERS // n_dims)):
        most = MAX_WORDS if promised is None else promised
        if n_rows + len(batch) > most:
            cause = f"more words than the {most:,} that the header gives. Correct the header, or remove it."
            raise source.error(batch[most - n_rows][0], TOO_MANY if promised is None else cause)
        yield _parse(batch, n_dims, source)
        n_rows, last = n_rows + len(batch), batch[-1][0]
    if promised is not None and n_rows < min(promised, limit or promised):
        raise source.error(last, f"the file ends after {n_rows:,} of the header's {promised:,} words. {CUT_OFF}")


def _filled_lines(source: Source, encoding: str) -> Iterator[tuple[int, str]]:
    previous = ""
    for number, raw in enumerate(source.lines(encoding), 1):
        if line := raw.rstrip(" \t\n"):
            if line == raw and _stops_short(f"{previous} {line}"):
                raise source.error(number, f"the last number has fewer decimals than all the others. {CUT_OFF}")
            previous = line
            yield number, line


def _stops_short(tail: str) -> bool:
    """With no final line feed, only a fixed count of decimals can show that a file was cut inside its last number."""
    *others, last = [len(piece.partition(".")[2]) for piece in _GAP.split(tail) if _NUMBER.fullmatch(piece)] or [0]
    return len(others) >= _FIXED_WIDTH_EVIDENCE and len(set(others)) == 1 and others[0] > max(last, 3)


def _parse(batch: list[tuple[int, str]], n_dims: int, source: Source) -> Rows:
    words, numbers = [], []
    for number, line in batch:
        if line.count(" ") == n_dims and "\t" not in line and not line.startswith(" "):
            word, _, values = line.partition(" ")
        else:
            word, values = _split_with_care(line, n_dims, source, number)
        words.append(word)
        numbers.append(values)
    try:
        rows = Rows(words, _to_array(numbers, n_dims))
    except ValueError:
        for number, line in batch:
            _split_with_care(line, n_dims, source, number)
        raise
    check_finite(rows, [number for number, _ in batch], source)
    return rows


def _to_array(numbers: list[str], n_dims: int) -> np.ndarray:
    import pyarrow as pa
    from pyarrow import csv

    # One long column parses faster than hundreds of short ones.
    column = "\n".join(numbers).encode().replace(b" ", b"\n")
    table = csv.read_csv(
        io.BytesIO(column),
        csv.ReadOptions(column_names=["value"]),
        csv.ParseOptions(quote_char=False),
        csv.ConvertOptions(column_types={"value": pa.float32()}, null_values=[]),
    )
    return table["value"].to_numpy().reshape(len(numbers), n_dims)


def _split_with_care(line: str, n_dims: int, source: Source, number: int) -> tuple[str, str]:
    """The word and the numbers of a line with unusual spacing. The word may hold spaces, or be one."""
    pieces = _GAP.split(line)
    word, values = pieces[:-n_dims], pieces[-n_dims:]
    if word and all(map(_NUMBER.fullmatch, values)) and not _ends_in_value([*filter(None, word)], values):
        return " ".join(word).strip(" "), " ".join(values)
    if len(pieces) == n_dims + 1:
        wrong = next(value for value in values if not _NUMBER.fullmatch(value))
        raise source.error(number, f"{quoted(wrong)} where one of {n_dims} numbers was expected. {CUT_OFF}")
    raise source.error(number, f"{_count_numbers(line)} numbers where {n_dims} were expected. {CUT_OFF}")


def _ends_in_value(word: list[str], values: list[str]) -> bool:
    """Tell a row with a number too many from a term such as "route 66" or "web 2.0", by its decimal places."""
    if len(word) < 2 or not _NUMBER.fullmatch(word[-1]):
        return False
    usual = statistics.median_low(len(value.partition(".")[2]) for value in values)
    return len(word[-1].partition(".")[2]) >= min(usual, 3)


def _count_numbers(line: str) -> int:
    """How many numbers end the line. Its first piece is the word, even if that is a number."""
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(_GAP.split(line.lstrip(" \t"))[1:])))
