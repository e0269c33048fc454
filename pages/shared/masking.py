"""Classroom masking: slurs and obscenities give way to a visible mark, in text, tables and figures.

These functions always mask; their callers know whether the server is in classroom mode. The core never masks.
"""

from __future__ import annotations

import re
import unicodedata
from fnmatch import translate
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

MARK = "‹masked›"

# Letters alone, so that each part of "a_phrase", "a-compound" or "a possessive's" is judged by itself.
_WORD = re.compile(r"[^\W\d_]+")


@cache
def _listed() -> re.Pattern[str]:
    lines = Path(__file__).with_name("masked_words.txt").read_text("utf-8").splitlines()
    return re.compile("|".join(translate(word) for line in lines if not line.startswith("#") for word in line.split()))


@lru_cache(maxsize=50_000)
def _is_listed(word: str) -> bool:
    return _listed().match(unicodedata.normalize("NFKC", word).casefold()) is not None


def is_masked(text: str) -> bool:
    """Whether `text` holds a word that a classroom must not show."""
    return any(map(_is_listed, _WORD.findall(text)))


def mask(text: str) -> str:
    """`text` with the mark in place of each listed word."""
    return _WORD.sub(lambda word: MARK if _is_listed(word[0]) else word[0], text)


def mask_table(table: DataFrame) -> DataFrame:
    """A copy with its cells, lists in cells, row names and column names masked."""
    masker = _Masker()
    masked = table.rename(index=masker, columns=masker)
    for name in masked.select_dtypes(include=["object", "string", "category"]):
        masked[name] = masked[name].map(masker)
    return masked


def mask_figure(figure: Figure) -> Figure:
    """A copy with every text masked: labels, hover texts, ticks, legends, titles and annotations."""
    masker = _Masker()
    content = masker(figure.to_dict())
    return type(figure)(content) if masker.marks else figure


class _Masker:
    """Masks the strings in nested data. Different words get different marks, or an axis would merge their rows."""

    def __init__(self) -> None:
        self.marks: dict[str, str] = {}

    def __call__(self, value: Any) -> Any:
        if isinstance(value, str):
            return value if value.startswith("data:") else _WORD.sub(self._mark, value)
        if isinstance(value, dict):
            # "bdata" is Plotly's base 64, in which any word can turn up.
            return {key: item if key == "bdata" else self(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self, value))
        if getattr(value, "ndim", 0) and value.dtype.kind in "OU":
            return self(value.tolist())
        return value

    def _mark(self, word: re.Match[str]) -> str:
        if not _is_listed(word[0]):
            return word[0]
        return self.marks.setdefault(word[0].casefold(), f"‹masked {len(self.marks) + 1}›" if self.marks else MARK)
