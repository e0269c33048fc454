"""Which of a word's senses a context points to."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.senses.contexts import REACH, Encoder, Words
from neurosem_core.senses.inventory import Entry
from neurosem_core.senses.results import Cue
from neurosem_core.senses.text import Text
from neurosem_core.senses.tree import Leaves

CONCENTRATION = 18.0
"""How many nats a cosine of 1 between a long context and a leaf is worth."""

# A context of this many telling words earns half the concentration.
_HALF_EVIDENCE = 1.5
# Typed capitals are less regular than a corpus's, so either case is always given at least this probability.
_CASE_DOUBT = 0.03
# Where the word is absent, every other word is taken to stand this far from it.
_UNKNOWN_DISTANCE = 3
_MOST_CUES = 5


@dataclass(frozen=True, eq=False)
class Context:
    """The use at `place` of a text. Row `i` of `parts` is what the word at `places[i]` adds to the unit `vector`.

    `evidence` is the summed weight of its content words: 0 if there are none.
    """

    text: Text
    place: int | None
    places: np.ndarray
    parts: np.ndarray
    vector: np.ndarray
    evidence: float

    @property
    def concentration(self) -> float:
        return CONCENTRATION * self.evidence / (self.evidence + _HALF_EVIDENCE)


def encode_use(encoder: Encoder, words: Words, text: Text, word_id: int, place: int | None) -> Context:
    """As in the corpus, unknown words take up no place, and other uses of the word say nothing."""
    places = np.flatnonzero(text.ids >= 0)
    if place is None:
        distances, own = np.full(len(places), _UNKNOWN_DISTANCE), word_id
    else:
        places = places[places != place]
        distances, own = np.arange(len(places)) - places.searchsorted(place) + (places > place), text.ids[place]
    ids = text.ids[places]
    kept = (np.abs(distances) <= REACH) & (ids != word_id) & (ids != own)
    ids = ids[kept]
    parts = encoder.parts(words, ids, distances[kept])
    vector = parts.sum(axis=0) - encoder.offset
    length = max(float(np.linalg.norm(vector)), 1e-12)
    evidence = float(words.weights[ids] @ words.vocabulary.content[ids])
    return Context(text, place, places[kept], parts / length, vector / length, evidence)


def leaf_posterior(entry: Entry, context: Context, sharpness: float = 1.0) -> np.ndarray:
    """(n_leaves,) p(leaf | context) ∝ share x exp(concentration x cosine) x p(letter case | leaf).

    `sharpness` scales the concentration.
    """
    scores = np.log(entry.tree.sizes) + sharpness * context.concentration * (entry.directions @ context.vector)
    if context.evidence and context.place is not None and (case := context.text.case(context.place)):
        capitals = (entry.leaves["capitals"] + 0.5) / (entry.leaves["cased"] + 1.0)
        scores += np.log(_CASE_DOUBT + (capitals if case > 0 else 1 - capitals))
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


def find_cues(entry: Entry, context: Context, posterior: np.ndarray, chosen: Leaves) -> tuple[Cue, ...]:
    """The words that raise the chosen leaves most above the others, each group taken at its posterior mean."""
    inside = np.isin(np.arange(len(posterior)), chosen)
    if inside.all() or not context.evidence:
        return ()
    sides = (posterior + 1e-300) * np.stack([inside, ~inside])
    ours, theirs = sides / sides.sum(axis=1, keepdims=True) @ entry.directions
    weights = context.concentration * context.parts @ (ours - theirs)
    order = np.argsort(-weights)[:_MOST_CUES]
    order = order[weights[order] > max(weights.max() / 4, 0)]
    places, text = context.places[order].tolist(), context.text
    return tuple(Cue(text.words[p], text.spans[p], w) for p, w in zip(places, weights[order].tolist(), strict=True))
