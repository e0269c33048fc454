"""Whether two uses of a word mean the same."""

from neurosem_core.senses.reading import Context

# Chosen on WiC's training set. The odds are even at the neutral cosine and agreement.
_COSINE_WEIGHT, _AGREEMENT_WEIGHT = 3.5, 1.25
_NEUTRAL_COSINE, _NEUTRAL_AGREEMENT = 0.16, 0.75


def same_meaning_odds(first: Context, second: Context, agreement: float) -> float:
    """Log odds, from the contexts' cosine and `agreement`, the probability that both uses fall in one sense."""
    cosine = float(first.vector @ second.vector) if first.evidence and second.evidence else _NEUTRAL_COSINE
    return _COSINE_WEIGHT * (cosine - _NEUTRAL_COSINE) + _AGREEMENT_WEIGHT * (agreement - _NEUTRAL_AGREEMENT)
