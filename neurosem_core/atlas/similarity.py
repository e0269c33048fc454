"""The similarity of two words in context (Eq 5.5 to 5.7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.spaces.space import unit

if TYPE_CHECKING:
    from neurosem_core.atlas.atlas import Atlas

METHODS = ("best", "global", "avgsimc", "maxsimc")

# A topic vector with this many uses counts as much as the global one.
SMOOTHING = 50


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
    weights = atlas.topic_posterior(context.replace("<b>", "").replace("</b>", ""))[topics] if context else counts
    return vectors, weights / weights.sum()


def similarity(atlas: Atlas, word1: str, word2: str, context1: str | None, context2: str | None, method: str) -> float:
    if method not in METHODS:
        raise NeurosemError(f"There is no similarity method {quoted(method)}. Choose from {', '.join(METHODS)}.")
    if method == "global" or not (context1 or context2):
        return float(atlas.vector(word1) @ atlas.vector(word2))
    vectors1, weights1 = prototypes(atlas, word1, context1, SMOOTHING)
    vectors2, weights2 = prototypes(atlas, word2, context2, SMOOTHING)
    if method == "maxsimc":
        return float(vectors1[weights1.argmax()] @ vectors2[weights2.argmax()])
    return float((weights1 @ vectors1) @ (weights2 @ vectors2))
