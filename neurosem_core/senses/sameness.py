"""Whether two uses of a word mean the same."""

from neurosem_core.senses.reading import Context
from neurosem_core.senses.tree import SenseTree

# Chosen on WiC's training set. The odds are even at the neutral cosine and agreement.
_COSINE_WEIGHT, _AGREEMENT_WEIGHT = 3.5, 1.25
_NEUTRAL_COSINE, _NEUTRAL_AGREEMENT = 0.16, 0.8

# Unlike contexts do not make "guitar" mean two things, so a word with no split as high as this leans to the same
# meaning. That costs half a point on WiC, whose words all have several.
_PLAIN_HEIGHT, _MOST_LEANING, _LEANING_WEIGHT = 0.5, 0.15, 6.0


def same_meaning_odds(tree: SenseTree, first: Context, second: Context, agreement: float) -> float:
    """Log odds, from the contexts' cosine and `agreement`, the probability that both uses fall in one sense."""
    cosine = float(first.vector @ second.vector) if first.evidence and second.evidence else _NEUTRAL_COSINE
    leaning = min(max(_PLAIN_HEIGHT - float(tree.heights.max(initial=0)), 0), _MOST_LEANING) * tree.induced
    odds = _COSINE_WEIGHT * (cosine - _NEUTRAL_COSINE) + _AGREEMENT_WEIGHT * (agreement - _NEUTRAL_AGREEMENT)
    return odds + _LEANING_WEIGHT * leaning
