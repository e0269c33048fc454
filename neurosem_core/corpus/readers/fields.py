"""Which fields of a record hold its text, title and label."""

from collections.abc import Sequence
from dataclasses import dataclass

from neurosem_core.corpus.readers.options import ReadOptions
from neurosem_core.corpus.readers.sources import Source
from neurosem_core.errors import quoted

PLACES = ("file", "folder")
_TEXT_FIELDS = ("text", "body", "content")
_MOST_LISTED = 12


@dataclass(frozen=True)
class Fields:
    """Field names as the file spells them. Where `label` is None, every document has the label `place`."""

    text: str
    title: str | None
    label: str | None
    place: str

    @classmethod
    def find(cls, names: Sequence[str], options: ReadOptions, source: Source, line: int) -> "Fields":
        listed = ", ".join(quoted(name) for name in names[:_MOST_LISTED])
        text = find_text_field(names, options)
        if text is None:
            wanted = quoted(options.text_field or _TEXT_FIELDS[0])
            raise source.error(line, f"no field {wanted} among {listed}. Name the field of text with --text-field.")
        label = _match(names, options.by) if options.by else None
        if options.by and label is None and options.by not in PLACES:
            raise source.error(line, f"no field {quoted(options.by)} among {listed}. Give --by one of these.")
        return cls(text, _match(names, "title"), label, place_label(source, options) if label is None else "")


def find_text_field(names: Sequence[str], options: ReadOptions) -> str | None:
    wanted = [options.text_field] if options.text_field else _TEXT_FIELDS
    return next((found for name in wanted if (found := _match(names, name)) is not None), None)


def place_label(source: Source, options: ReadOptions) -> str:
    """The label of documents that have no field for it: the name of their file or folder."""
    if not options.by:
        return ""
    if options.by not in PLACES:
        raise source.error(1, f"this format has no field {quoted(options.by)}. Use --by file or --by folder.")
    return source.stem if options.by == "file" else source.name.parent.name


def _match(names: Sequence[str], wanted: str) -> str | None:
    """The name as written, or else the first that differs only in case, spaces, hyphens and underscores."""
    if wanted in names:
        return wanted
    return next((name for name in names if _plain(name) == _plain(wanted)), None)


def _plain(name: str) -> str:
    return "".join(name.casefold().replace("_", " ").replace("-", " ").split())
