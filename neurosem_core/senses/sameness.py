"""Whether two uses of a word mean the same."""

from neurosem_core.senses.reading import Context


def same_meaning_odds(first: Context, second: Context, agreement: float) -> float:
    """Log odds, from the contexts' cosine and the probability that both uses fall in one sense."""
    return 4 * float(first.vector @ second.vector) + agreement - 1.4
