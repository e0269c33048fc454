"""The similarity of two words in context: the paper's measures (Eq 5.5 to 5.7), by senses, and their blend."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.errors import check_choice
from neurosem_core.senses.text import unmarked
from neurosem_core.spaces.space import unit

if TYPE_CHECKING:
    from neurosem_core.atlas.atlas import Atlas

METHODS = ("best", "global", "avgsimc", "maxsimc", "senses")

# A topic vector with this many uses counts as much as the global one.
SMOOTHING = 50

# The best method's parts: AvgSimC, the senses' vectors and the contexts' own. Chosen on SCWS's odd-numbered pairs.
_BLEND = np.array([0.5, 0.33, 0.17])


def prototypes(atlas: Atlas, word: str, context: str | None, smoothing: float) -> tuple[np.ndarray, np.ndarray]:
    """The word's aligned topic vectors, each shrunk toward its global one, and their probabilities in the context.

    A word with no topic vector has its global one alone. With no context, topics count by the word's uses in them.
    """
    topics, _, counts = atlas.places(word)
    overall = atlas.vector(word)
    if not counts.any():
        return overall[None], np.ones(1)
    own = (counts / (counts + smoothing))[:, None]
    vectors = unit(own * atlas.topic_vectors(word) + (1 - own) * overall)
    weights = atlas.topic_posterior(unmarked(context))[topics] if context else counts
    return vectors, weights / weights.sum()


def similarity(atlas: Atlas, word1: str, word2: str, context1: str | None, context2: str | None, method: str) -> float:
    check_choice("similarity method", method, METHODS)
    if method == "global" or not (context1 or context2):
        return float(atlas.vector(word1) @ atlas.vector(word2))
    uses = ((word1, context1), (word2, context2))
    if method == "maxsimc":
        first, second = (
            vectors[weights.argmax()] for vectors, weights in (prototypes(atlas, *u, SMOOTHING) for u in uses)
        )
        return float(first @ second)
    if method == "avgsimc" or (method == "best" and not atlas.has_senses):
        return _avgsimc(atlas, uses)
    (sense1, around1), (sense2, around2) = (atlas.meanings.in_context(atlas.vocabulary.id(w), c or "") for w, c in uses)
    by_senses = float(sense1 @ sense2)
    if method == "senses":
        return by_senses
    # With one context only, there are not two to compare.
    by_contexts = by_senses if around1 is None or around2 is None else float(around1 @ around2)
    return float(np.clip(_BLEND @ [_avgsimc(atlas, uses), by_senses, by_contexts], -1, 1))


def _avgsimc(atlas: Atlas, uses: Sequence[tuple[str, str | None]]) -> float:
    first, second = (weights @ vectors for vectors, weights in (prototypes(atlas, *use, SMOOTHING) for use in uses))
    return float(first @ second)
