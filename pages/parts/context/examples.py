"""Sentences to start from. The atlas reads them as it reads any other."""

from neurosem_core import Atlas
from pages.shared.senses import examples
from pages.shared.text import shown
from pages.shared.words import example_words, spelling

_MOST_CONTEXT = 200

_SENTENCES = {
    "python": "A python ate a wild mouse on the muddy bank of the river.",
    "bank": "The bank raised its interest rate, and the bond market fell.",
    "rock": "The rock band played bass and drums at a club on its first tour.",
    "apple": "Apple sold its first computer with no mouse or keyboard.",
    "cell": "The virus infects a cell and copies its genes.",
}

_PAIRS = {
    "bank": ("They fished from the bank of the river.", "The bank refused to lend her the money."),
    "python": ("A python is a snake that squeezes its prey.", "The library is written in Python and Java."),
    "rock": ("The band plays loud rock on its new album.", "Granite is a rock made of quartz and feldspar."),
    "apple": ("She baked a pie with apples and cinnamon.", "The orchard grows pears, plums and apples."),
    "mouse": (
        "Click the left button of the mouse to open the menu.",
        "The owl caught a mouse and other small rodents.",
    ),
    "cell": ("The prisoner was locked in a cell by the guards.", "A membrane surrounds the nucleus of the cell."),
}


def offered_words(atlas: Atlas, pairs: bool = False) -> list[str]:
    """The words that have a sentence to start from, or a pair."""
    return example_words(atlas, () if atlas.has_sentences else list(_PAIRS if pairs else _SENTENCES))


def starting_sentence(atlas: Atlas, text: str) -> str:
    """One with the word that was typed, if there is one. An atlas that keeps its sentences gives its own."""
    if not atlas.has_sentences:
        return _SENTENCES.get(text, next(iter(_SENTENCES.values())))
    ambiguous = text in atlas and len(atlas.senses(text)) > 1
    return starting_pair(atlas, spelling(atlas, text) if ambiguous else offered_words(atlas)[0])[0]


def starting_pair(atlas: Atlas, word: str) -> tuple[str, str]:
    """Sure uses of the word's two main senses, or of its only one. Either may be empty."""
    if not atlas.has_sentences:
        return _PAIRS.get(word, ("", ""))
    uses = examples(atlas, word, None)
    uses = uses.assign(turn=uses.groupby("sense").cumcount()).sort_values(["turn", "sense"])
    texts = [shown(use.left[-_MOST_CONTEXT:] + use.match + use.right[:_MOST_CONTEXT]) for use in uses.itertuples()]
    first, second, *_ = *texts, "", ""
    return first, second
