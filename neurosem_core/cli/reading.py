"""The options that say how to read a corpus."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from neurosem_core.corpus.readers.options import FORMATS, SPLITS, ReadOptions

encoding_option = click.option("--encoding", default="utf-8", show_default=True, help="How the text is encoded.")

_OPTIONS = (
    click.option(
        "--by",
        metavar="FIELD",
        help="Make a space for each value of this field, in place of LDA topics. "
        "'file' and 'folder' label documents by where they lie.",
    ),
    click.option("--text-field", metavar="FIELD", help="The field that holds the text.  [default: text]"),
    click.option(
        "--split",
        type=click.Choice(SPLITS),
        help="What a document is in plain text.  [default: a line of a named file; a file of a folder or zip]",
    ),
    click.option("--format", type=click.Choice(FORMATS), help="The format, if the extension does not give it."),
    encoding_option,
)


def read_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, and pass them to the command as `options: ReadOptions`."""

    @wraps(command)
    def gathered(*args: Any, **values: Any) -> Any:
        options = ReadOptions(**{field.name: values.pop(field.name) for field in fields(ReadOptions)})
        return command(*args, options=options, **values)

    for option in reversed(_OPTIONS):
        option(gathered)
    return gathered
