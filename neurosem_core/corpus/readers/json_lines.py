"""JSON Lines, a record to a line; or one JSON array of records."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from neurosem_core.corpus.document import Document
from neurosem_core.corpus.readers.fields import Fields
from neurosem_core.corpus.readers.options import MAX_LINE_CHARS, ReadOptions
from neurosem_core.corpus.readers.sources import Source
from neurosem_core.errors import quoted

# Numbers stay as they were written. NaN is how Python's own writer spells a missing value.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_REMEDY = 'Each line must be one record, such as {"text": "..."}.'


def read_json_lines(source: Source, options: ReadOptions) -> Iterator[Document]:
    fields: Fields | None = None
    known = None
    for line, record in records(source, options):
        if record.keys() != known:
            known = record.keys()
            # Once a record has shown that the label's field exists, others may go without.
            optional = [fields.label] if fields and fields.label else []
            fields = _fields([*known], optional, options, source, line)
        assert fields is not None
        try:
            label = fields.place if fields.label is None else _label(record.get(fields.label))
            yield Document(_text(record[fields.text]), _title(record.get(fields.title)), label)
        except TypeError:
            names = " and ".join(quoted(name) for name in (fields.text, fields.label) if name)
            raise source.error(line, f"{names} must hold plain values, not nested ones. Name another field.") from None


def records(source: Source, options: ReadOptions) -> Iterator[tuple[int, dict[Any, Any]]]:
    """Each record, after the number of its line."""
    lines = source.lines(options.encoding)
    first = True
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        if first and line.lstrip().startswith("["):
            values = _parse(_whole(chain([line], lines), source), source, number)
        else:
            values = [_parse(line.rstrip(), source, number)]
        first = False
        for value in values:
            if not isinstance(value, dict):
                raise source.error(number, f"a bare value with no fields. {_REMEDY}")
            yield number, value


def _fields(names: list[str], optional: list[str], options: ReadOptions, source: Source, line: int) -> Fields:
    spelled = {name.casefold() for name in names}
    return Fields.find(names + [name for name in optional if name.casefold() not in spelled], options, source, line)


def _whole(lines: Iterator[str], source: Source) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line)
        if size > MAX_LINE_CHARS:
            raise source.error(1, f"a JSON array past the limit of {MAX_LINE_CHARS:,} characters. Use JSON Lines.")
    return "".join(kept)


def _parse(text: str, source: Source, line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = f"not JSON at character {error.colno} ({error.msg.removesuffix(' at')})"
        raise source.error(line + error.lineno - 1, f"{cause}. {_REMEDY}") from None
    except RecursionError:
        raise source.error(line, f"nested too deeply. {_REMEDY}") from None


def _label(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return json.dumps(value)
    if not isinstance(value, str):
        raise TypeError
    # JSON can spell half an emoji, as posts that were cut short do, and no file can hold that.
    return value if value.isascii() else value.encode("utf-8", "replace").decode()


def _text(value: Any) -> str:
    """A list is the text's words, sentences or paragraphs."""
    return " ".join(map(_label, value)) if isinstance(value, list) else _label(value)


def _title(value: Any) -> str:
    return _label(value) if isinstance(value, str) else ""
