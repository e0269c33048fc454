"""What every reader of vectors fills, and the checks that they share."""

import re
from dataclasses import dataclass

import numpy as np

from neurosem_core.corpus.readers.sources import Source
from neurosem_core.errors import quoted

MAX_WORDS = 5_000_000
"""The largest public sets, Google News and fastText's Common Crawl, have 3 and 2 million."""
MAX_DIMS = 8192
CUT_OFF = "The file looks cut off or edited: copy or download it again."
TOO_MANY = f"more than the limit of {MAX_WORDS:,} words. Take the commonest with --limit."

_HEADER = re.compile(r"\s*([0-9]{1,18})[ \t]+([0-9]{1,18})\s*")


@dataclass(frozen=True, eq=False)
class Rows:
    """Words as written, repeats included, and their finite float32 vectors of shape (n_words, n_dims)."""

    words: list[str]
    vectors: np.ndarray


def parse_header(line: str, source: Source, number: int, limit: int | None) -> tuple[int, int] | None:
    """The counts of words and dimensions, if the line is two integers."""
    if not (match := _HEADER.fullmatch(line)):
        return None
    n_words, n_dims = map(int, match.groups())
    if min(n_words, limit or n_words) > MAX_WORDS:
        raise source.error(number, TOO_MANY)
    check_dims(n_dims, source, number)
    return n_words, n_dims


def check_dims(n_dims: int, source: Source, line: int) -> None:
    if not 2 <= n_dims <= MAX_DIMS:
        raise source.error(
            line, f"{n_dims:,} dimensions. Each line must be a word and 2 to {MAX_DIMS:,} numbers, parted by spaces."
        )


def check_finite(rows: Rows, lines: list[int] | range, source: Source) -> None:
    finite = np.isfinite(rows.vectors).all(axis=1)
    if not finite.all():
        row = int(finite.argmin())
        raise source.error(
            lines[row], f"the vector of {quoted(rows.words[row])} holds NaN or infinity. Remove it, or train again."
        )
