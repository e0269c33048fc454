"""The errors that users can cause and mend. Pages and commands show their text, and no traceback."""

from collections.abc import Collection, Sequence

_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    """A user's text as it stands in a message: on one line, cut short, in quotation marks."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'


class NeurosemError(Exception):
    """A mistake in what the user gave or asked. The message names the cause and the remedy."""


class UnknownWord(NeurosemError, LookupError):
    """A word that the atlas lacks, with near spellings that it has."""

    def __init__(self, word: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(word, suggestions)
        self.word = word
        self.suggestions = list(suggestions)

    def __str__(self) -> str:
        remedy = f"Did you mean {', '.join(self.suggestions)}?" if self.suggestions else "Try a single, commoner word."
        return f"{quoted(self.word)} is not in this atlas. {remedy}"


def check_choice(name: str, value: str, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise NeurosemError(f"{quoted(str(value))} is no {name}. Choose from {', '.join(allowed)}.")


def check_length(name: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise NeurosemError(f"The {name} has {len(text):,} characters. Cut it to {longest:,} or fewer.")
