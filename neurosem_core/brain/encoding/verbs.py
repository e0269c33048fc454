"""Mitchell et al.'s features: how often a word occurs near each of 25 verbs of sensing and acting."""

from collections.abc import Collection

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.brain.store import Table
from neurosem_core.corpus.encoded import Corpus
from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent

_FORMS = """
    see sees saw, say says said, taste tastes tasted, wear wears wore, open opens opened, run runs ran,
    near nears neared, eat eats ate, hear hears heard, drive drives drove, ride rides rode, touch touches touched,
    break breaks broke, enter enters entered, move moves moved, listen listens listened,
    approach approaches approached, fill fills filled, clean cleans cleaned, lift lifts lifted, rub rubs rubbed,
    smell smells smelled, fear fears feared, push pushes pushed, manipulate manipulates manipulated
"""
VERBS = {forms.split()[0]: forms.split() for forms in _FORMS.split(",")}

_LISTED_WORDS = 40_000
_NEIGHBOURS = 100
_WORDS_A_BLOCK = 200
_STEPS_A_NAT = 16


def count_verbs(corpus: Corpus, window: int = 5) -> np.ndarray:
    """(n_words, 25): uses of each of the corpus's words within `window` tokens of each verb, in one sentence."""
    vocabulary, tokens = corpus.vocabulary, corpus.tokens
    column = np.full(len(vocabulary), -1, np.int8)
    for verb, forms in enumerate(VERBS.values()):
        column[[vocabulary.index[form] for form in forms if form in vocabulary.index]] = verb
    places = np.flatnonzero(column[tokens] >= 0)
    verbs = column[tokens[places]]
    sentence = np.searchsorted(corpus.sentences, places, side="right") - 1
    start, end = corpus.sentences[sentence], corpus.sentences[sentence + 1]
    counts = np.zeros(len(vocabulary) * len(VERBS), np.int64)
    for offset in (*range(-window, 0), *range(1, window + 1)):
        inside = (places + offset >= start) & (places + offset < end)
        counts += np.bincount(tokens[places[inside] + offset] * len(VERBS) + verbs[inside], minlength=len(counts))
    return counts.reshape(-1, len(VERBS))


def verb_table(corpus: Corpus, atlas: Atlas, wanted: Collection[str] = (), progress: Progress = silent) -> Table:
    """log((uses near the verb + 1) / (uses expected by chance + 1)), in int8 sixteenths, for common and `wanted` words.

    Mitchell et al. counted in a trillion tokens. In a hundred million, most nouns never meet most of the verbs, so a
    word's counts are pooled with those of its 100 nearest neighbours, each weighted by cosine^4 * sqrt(ratio of their
    frequencies), which keeps a common neighbour from drowning a rare word.
    """
    counts = count_verbs(corpus)
    if (found := int(counts.any(axis=0).sum())) < len(VERBS) / 2:
        raise NeurosemError(f"The corpus has only {found} of the 25 English verbs. Use --features vectors.")
    shared = [word for word in atlas.vocabulary.words if word in corpus.vocabulary.index]
    if len(shared) <= _NEIGHBOURS:
        raise NeurosemError(f"The corpus and the atlas share {len(shared)} words. Give the corpus of this atlas.")
    in_corpus = np.array([corpus.vocabulary.index[word] for word in shared])
    counts, uses = counts[in_corpus], corpus.vocabulary.counts[in_corpus]
    rates = counts.sum(axis=0) / uses.sum()
    vectors = atlas.space.vectors(np.array([atlas.vocabulary.index[word] for word in shared]))
    spelt = {atlas.vocabulary.find(word) for word in wanted}
    listed = [row for row, word in enumerate(shared) if row < _LISTED_WORDS or atlas.vocabulary.index[word] in spelt]
    values = []
    for start in range(0, len(listed), _WORDS_A_BLOCK):
        rows = listed[start : start + _WORDS_A_BLOCK]
        cosines = vectors[rows] @ vectors.T
        near = np.argpartition(cosines, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
        weights = np.take_along_axis(cosines, near, axis=1).clip(0) ** 4 * np.sqrt(uses[rows, None] / uses[near])
        seen = np.einsum("wn,wnv->wv", weights, counts[near])
        expected = (weights * uses[near]).sum(axis=1, keepdims=True) * rates
        values.append(np.log((seen + 1) / (expected + 1)))
        progress("Pooling verb counts", (start + len(rows)) / len(listed))
    codes = np.rint(np.vstack(values) * _STEPS_A_NAT).clip(-127, 127).astype(np.int8)
    return Table([shared[row] for row in listed], codes, list(VERBS))
