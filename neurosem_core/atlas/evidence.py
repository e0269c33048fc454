"""Where senses meet an atlas's topics and sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.errors import NeurosemError
from neurosem_core.senses.text import parse
from neurosem_core.senses.tree import Granularity

if TYPE_CHECKING:
    from pandas import DataFrame

    from neurosem_core.atlas.atlas import Atlas

# A topic vector's cosine to a sense counts for this much, beside the part of the topic's uses that the sense has.
_COSINE_WEIGHT = 1.0
_LONGEST_LINE = 5000
_COLUMNS = ("left", "match", "right", "sense", "label", "probability", "topic", "topic_label", "title")


def topic_senses(atlas: Atlas, word: str, granularity: Granularity) -> np.ndarray:
    topics, _, counts = atlas.places(word)
    senses = atlas.senses(word, granularity)
    if len(senses) == 1 or not len(topics):
        return np.zeros(len(topics), np.int64)
    parts = np.zeros((len(atlas.labels), len(senses)))
    for number, sense in enumerate(senses):
        for topic, part in sense.topics:
            parts[topic, number] = part * sense.share
    # Senses list only their main topics, so the rest of a topic's uses stays unassigned.
    totals = np.maximum(parts[topics].sum(axis=1), counts / counts.sum())
    cosines = atlas.topic_vectors(word) @ np.stack([sense.vector for sense in senses]).T
    return (parts[topics] / totals[:, None] + _COSINE_WEIGHT * cosines).argmax(axis=1)


def concordance(atlas: Atlas, word: str, granularity: Granularity, limit: int, topic: int | str | None) -> DataFrame:
    from pandas import DataFrame

    meanings, word_id = atlas.meanings, atlas.vocabulary.id(word)
    if (sentences := meanings.sentences) is None:
        raise NeurosemError("This atlas keeps no sentences. Build one from your own corpus to get a concordance.")
    if limit < 1:
        raise NeurosemError(f"Ask for one line or more, not {limit}.")
    numbers = sentences.using(word_id)
    flags = np.unpackbits(sentences.topics[numbers], axis=1, count=len(atlas.labels))
    if topic is None:
        # Of a sentence's topics, the one where the word is densest.
        topics = (flags * flags.sum(axis=0) / [info.n_tokens for info in atlas.topic_info]).argmax(axis=1)
        topics[~flags.any(axis=1)] = -1
    else:
        numbers = numbers[flags[:, atlas.topic_id(topic)] > 0]
        topics = np.full(len(numbers), atlas.topic_id(topic))
    chosen = np.unique(np.linspace(0, len(numbers) - 1, min(limit, len(numbers))).astype(int))
    numbers, topics = numbers[chosen], topics[chosen]

    senses, rows = atlas.senses(word, granularity), []
    for number, own, title in zip(numbers.tolist(), topics.tolist(), sentences.titles(numbers), strict=True):
        text = parse(sentences[number][:_LONGEST_LINE], atlas.vocabulary)
        for place in np.flatnonzero(text.ids == word_id).tolist():
            probabilities = meanings.probabilities(word_id, text, place, granularity)
            (start, stop), sense = text.spans[place], int(probabilities.argmax())
            line = (text.typed[:start], text.typed[start:stop], text.typed[stop:])
            where = (own, atlas.labels[own] if own >= 0 else "", title)
            rows.append((*line, sense, senses[sense].label, probabilities[sense], *where))
    return DataFrame(rows[:limit], columns=_COLUMNS)
