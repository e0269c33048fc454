"""What alignment did for some words, and for the atlas."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.geometry.gaussians import semantic_range


def word_gains(atlas: Atlas, words: Sequence[str]) -> pd.DataFrame:
    """word, topics, raw_cosine, aligned_cosine, semantic_range, anchor, for words that have topic vectors.

    The cosines are means, of the topic vectors to the global one. The maps were fitted on the anchors, which flatters
    them. A word with one topic has no range.
    """
    anchors = atlas.alignment.candidates[atlas.alignment.used]
    rows = []
    for word in words:
        raw, aligned, centre = atlas.topic_vectors(word, False), atlas.topic_vectors(word), atlas.vector(word)
        rows.append(
            {
                "word": word,
                "topics": len(raw),
                "raw_cosine": (raw @ centre).mean(),
                "aligned_cosine": (aligned @ centre).mean(),
                "semantic_range": semantic_range(aligned) if len(aligned) > 1 else np.nan,
                "anchor": atlas.vocabulary.id(word) in anchors,
            }
        )
    return pd.DataFrame(rows)


def atlas_gain(atlas: Atlas) -> tuple[float, float]:
    """The mean over topics of held-out words' cosine to their global vector, raw and aligned. NaN with none."""
    raw, aligned = pd.DataFrame(atlas.alignment.quality).mean()
    return raw, aligned


def nearest_by_topic(atlas: Atlas, word: str, topic: int | str) -> pd.DataFrame:
    """word, topic, label, cosine: each topic's nearest other word to one aligned topic vector, nearest first.

    The vector's own topic tends to fill `Atlas.cross_topic_neighbours`; here every topic gets one row.
    """
    vector, skip = atlas.vector(word, topic), atlas.vocabulary.id(word)
    rows = []
    for other, space in enumerate(atlas.topic_spaces):
        (found,), (cosine,) = atlas.alignment.nearest(other, space, vector, 1, skip)
        rows.append((atlas.vocabulary.words[found], other, atlas.labels[other], cosine))
    table = pd.DataFrame(rows, columns=["word", "topic", "label", "cosine"])
    return table.sort_values("cosine", ascending=False, ignore_index=True)
