"""What a word is, and its one normal form. Stored atlases rest on these rules: changing them needs a new format."""

import unicodedata

import regex

_LETTER = r"[\p{L}\p{N}]"
_RUN = rf"{_LETTER}[\p{{L}}\p{{N}}\p{{M}}\u00ad]*+"
_APOSTROPHE = "['’]"

WORD_PATTERN = (
    # A possessive 's is matched, so that its s is no word, and captures nothing.
    rf"(?<=[\p{{L}}\p{{N}}\p{{M}}]){_APOSTROPHE}[sS](?!{_LETTER})"
    "|("
    rf"(?:[cdjlmnstCDJLMNST]|[qQ]u)(?={_APOSTROPHE}(?![sS]\b)\p{{L}})"  # The elided article of l'homme.
    rf"|\p{{L}}(?:\.\p{{L}}(?!{_LETTER}))+"  # U.S
    rf"|{_RUN}(?:(?:[_\u200c\u200d]|(?<=\d)[.,](?=\d)|{_APOSTROPHE}(?![sS](?!{_LETTER}))){_RUN})*"
    ")"
)
_WORD = regex.compile(WORD_PATTERN)


def normalise(text: str) -> str:
    """Lower case, in Unicode form NFKC. Accents and marks stay."""
    text = unicodedata.normalize("NFKC", text).replace("İ", "i").replace("’", "'").replace("\u00ad", "")
    return unicodedata.normalize("NFC", text.lower())


def as_term(text: str) -> str:
    """The normal form of one word or several: `Ice Cream` is `ice_cream`."""
    return "_".join(normalise(text).split())


def tokenise(text: str) -> list[str]:
    """The words of a text, normalised. Hyphens part words; apostrophes, underscores and decimal points do not."""
    return [normalise(word) for word in _WORD.findall(text) if word]


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word of `tokenise(text)` starts and ends in `text`."""
    return [match.span(1) for match in _WORD.finditer(text) if match[1]]
