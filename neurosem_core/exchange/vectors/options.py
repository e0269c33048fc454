"""How to read a file of vectors."""

from dataclasses import dataclass

from neurosem_core.corpus.readers.options import check_encoding
from neurosem_core.errors import check_choice

FORMATS = ("text", "binary")


@dataclass(frozen=True)
class VectorOptions:
    """`format` overrides the rule that `.bin` is binary and all else is text. `limit` takes a file's first words only.

    `allow_pickle` admits gensim's own files, which run code as they load.
    """

    encoding: str = "utf-8"
    format: str | None = None
    limit: int | None = None
    allow_pickle: bool = False

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
        if self.format is not None:
            check_choice("format", self.format, FORMATS)
