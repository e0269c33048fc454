"""What every reader yields."""

from typing import NamedTuple


class Document(NamedTuple):
    """A text, its title if it has one, and its value of the field that `--by` names."""

    text: str
    title: str = ""
    label: str = ""
