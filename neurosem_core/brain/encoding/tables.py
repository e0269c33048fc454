"""The small tables that go with scans: which word each image shows, and the features of words."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd

from neurosem_core.errors import NeurosemError, quoted

_WORD_COLUMNS = ("word", "words", "stimulus", "stimuli", "noun", "concept", "sentence", "trial_type")
_CATEGORY_COLUMNS = ("category", "class", "cond")


def read_stimuli(path: Path) -> tuple[list[str], dict[str, str]]:
    """The word of each row, and the categories of words. A list of one word a line needs no header."""
    rows, _ = _read_rows(path)
    width = max(len(cells) for _, cells in rows)
    for position, (_, cells) in enumerate(rows):
        header = [cell.lower() for cell in cells]
        # "word" can be a stimulus too, so in a bare list only the first line can be a header.
        if (column := _column(header, _WORD_COLUMNS)) is not None and (position == 0 or len(cells) > 1):
            body = [cells + [""] * width for _, cells in rows[position + 1 :]]
            category = _column(header, _CATEGORY_COLUMNS)
            categories = {} if category is None else {row[column]: row[category] for row in body if row[category]}
            return [row[column] for row in body], categories
    if width > 1:
        raise NeurosemError(f'{path} has no column named "word". Give that header to the column of stimulus words.')
    return [cells[0] for _, cells in rows], {}


def read_feature_table(path: Path) -> pd.DataFrame:
    """Words by named features. A word may come again only with the same numbers."""
    names, rows = _read_numbers(path)
    values: dict[str, list[float]] = {}
    for line, word, numbers in rows:
        if values.setdefault(word, numbers) != numbers:
            raise NeurosemError(f"{path}, line {line}: {quoted(word)} has other features above. Keep one row.")
    return pd.DataFrame(list(values.values()), index=list(values), columns=names)


def read_scan_table(path: Path) -> tuple[list[str], np.ndarray]:
    """The word of each trial, and the (n_trials, n_voxels) images. Words may repeat."""
    _, rows = _read_numbers(path)
    return [word for _, word, _ in rows], np.array([numbers for _, _, numbers in rows])


def _read_numbers(path: Path) -> tuple[list[str], list[tuple[int, str, list[float]]]]:
    """The names of the columns of numbers, and each row's line, word and numbers.

    The words are in the column "word", or else in the first.
    """
    rows, delimiter = _read_rows(path)
    width = max(len(cells) for _, cells in rows)
    start = next((position for position, (_, cells) in enumerate(rows) if len(cells) > 1), len(rows))
    if len(rows) - start < 2:
        raise NeurosemError(f"{path} holds no features. Give a header, then a word and its numbers on each line.")
    header = rows[start][1]
    column = _column([cell.lower() for cell in header], _WORD_COLUMNS[:1]) or 0
    # A column without a name is the row number that pandas and R write; one without a digit holds labels.
    numeric = {at for _, cells in rows[start + 1 :] for at, cell in enumerate(cells) if any(map(str.isdigit, cell))}
    if not (features := [at for at, name in enumerate(header) if at != column and name and at in numeric]):
        raise NeurosemError(
            f"{path} has no column of numbers. Give a header, then a word and its numbers on each line."
        )
    body = []
    for line, cells in rows[start + 1 :]:
        if len(cells) > len(header):
            raise NeurosemError(f"{path}, line {line}: {len(cells)} cells under a header of {len(header)}. Mend it.")
        cells = cells + [""] * width
        body.append((line, cells[column], [_number(cells[at], delimiter, f"{path}, line {line}") for at in features]))
    return [header[at] for at in features], body[:-1] if _ends_in_totals(body) else body


def _ends_in_totals(body: list[tuple[int, str, list[float]]]) -> bool:
    """Whether the last row is a spreadsheet's sums of the others. "Total" can also be an ordinary word."""
    *others, last = (numbers for _, _, numbers in body)
    named = not body[-1][1] or any(name in body[-1][1].lower() for name in ("total", "sum"))
    return named and len(others) > 1 and np.allclose(np.sum(others, axis=0), last, rtol=0.01, atol=0.01)


def _read_rows(path: Path) -> tuple[list[tuple[int, list[str]]], str]:
    """The rows that hold anything, with their line numbers and without empty cells at the end; and the delimiter."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise NeurosemError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    # Decimal commas can outnumber the semicolons between them, so the comma comes last.
    delimiter = next((mark for mark in "\t;" if text.count(mark) >= max(text.strip().count("\n") / 2, 1)), ",")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = []
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not cells[0].startswith("sep="):
                rows.append((reader.line_num, cells))
    except csv.Error as error:
        raise NeurosemError(f"{path}, line {reader.line_num}: {error}. Save it again as CSV.") from None
    if not rows:
        raise NeurosemError(f"{path} is empty. Give a table with a word on each line.")
    return rows, delimiter


def _column(header: list[str], names: tuple[str, ...]) -> int | None:
    return next((header.index(name) for name in names if name in header), None)


def _number(cell: str, delimiter: str, place: str) -> float:
    try:
        value = float((cell if delimiter == "," else cell.replace(",", ".")).replace("−", "-"))
    except ValueError:
        value = np.nan
    if not np.isfinite(value):
        raise NeurosemError(f"{place}: {quoted(cell)} is not a number. Give every word a value for every feature.")
    return value
