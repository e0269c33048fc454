"""How to read a corpus, and how much of it is too much."""

from dataclasses import dataclass

from neurosem_core.errors import NeurosemError, check_choice, quoted

FORMATS = ("text", "jsonl", "csv", "tsv", "mediawiki")
SPLITS = ("line", "paragraph", "file")

MAX_LINE_CHARS = 128_000_000
"""The longest line, or field of a table. The text8 corpus is one line of 100 million characters."""

MAX_UNPACKED_RATIO = 200
FREE_UNPACKED_BYTES = 256_000_000
"""A file may unpack to this size, or to `MAX_UNPACKED_RATIO` times its own if that is more. Prose packs 3 to 5 fold."""


@dataclass(frozen=True)
class ReadOptions:
    """What the files' names do not say.

    `by` names the field that labels a document; "file" and "folder" label it by where it lies. `text_field` names the
    field with the text. `split` says what a document is in plain text: by default a line of a file that is named or
    alone, and a whole file among the several of a folder or zip. `format` overrides the files' extensions.
    """

    encoding: str = "utf-8"
    by: str | None = None
    text_field: str | None = None
    split: str | None = None
    format: str | None = None

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
        if self.split is not None:
            check_choice("split", self.split, SPLITS)
        if self.format is not None:
            check_choice("format", self.format, FORMATS)


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise NeurosemError(
            f"{quoted(encoding)} is no text encoding. Common ones are utf-8, cp1252, latin-1 and utf-16."
        ) from None
