"""word2vec's binary format: a header of two counts, then each word, a space, and its little-endian floats."""

from collections.abc import Iterator

import numpy as np

from neurosem_core.corpus.readers.sources import Source
from neurosem_core.exchange.vectors.rows import CUT_OFF, Rows, check_finite, parse_header

_BLOCK = 1 << 22
_IS_TEXT = "If it holds its numbers as text, pass --format text."
_TEXT_BYTES = frozenset(b"0123456789.-+eE \t\r\n")


def read_binary(source: Source, encoding: str, limit: int | None) -> Iterator[Rows]:
    """The first `limit` rows, or all, in batches. In messages, the header is line 1 and each word has a line."""
    with source.open() as stream:
        header = parse_header(stream.readline(64).decode("latin-1"), source, 1, limit)
        if header is None:
            raise source.error(1, f"no word2vec header. For a fastText model, take its .vec file. {_IS_TEXT}")
        promised, n_dims = header
        wanted, n_rows, rest = min(promised, limit or promised), 0, b""
        while n_rows < wanted:
            block = rest + stream.read(_BLOCK)
            words, values, end = _split(block, 4 * n_dims, wanted - n_rows)
            lines = range(n_rows + 2, n_rows + 2 + len(words))
            if not words:
                cause = f"the file ends after {n_rows:,} of the header's {promised:,} words."
                raise source.error(n_rows + 2, f"{cause} {CUT_OFF} {_IS_TEXT}")
            if not n_rows and _TEXT_BYTES.issuperset(values[0]):
                raise source.error(2, f"this is not binary. {_IS_TEXT}")
            decoded = [_decode(word, encoding, source, line) for word, line in zip(words, lines, strict=True)]
            rows = Rows(decoded, np.frombuffer(b"".join(values), "<f4").reshape(-1, n_dims))
            check_finite(rows, lines, source)
            yield rows
            n_rows, rest = n_rows + len(words), block[end:]
        if wanted == promised and (rest + stream.read(_BLOCK)).strip():
            raise source.error(n_rows + 2, f"more words than the {promised:,} that the header gives. {CUT_OFF}")


def _split(block: bytes, width: int, most: int) -> tuple[list[bytes], list[bytes], int]:
    """The words and vectors that lie whole in the block, and where the last of them ends."""
    words: list[bytes] = []
    values, start = [], 0
    while len(words) < most and 0 <= (space := block.find(b" ", start)) < len(block) - width:
        words.append(block[start:space].lstrip(b"\n"))
        start = space + 1 + width
        values.append(block[space + 1 : start])
    return words, values, start


def _decode(word: bytes, encoding: str, source: Source, line: int) -> str:
    try:
        return word.decode(encoding)
    except UnicodeError:
        raise source.error(
            line, f"the word is not {encoding} text. Name its encoding with --encoding, or check the header's counts."
        ) from None
