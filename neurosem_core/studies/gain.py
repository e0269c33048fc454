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


def nearest_by_topic(atlas: Atlas, word: str, topic: int | str, k: int = 8) -> pd.DataFrame:
    """word, topic, label, cosine: the `k` aligned vectors nearest to one topic vector, with no word or topic twice.

    The vector's own topic tends to fill `Atlas.cross_topic_neighbours`; here it gets one row.
    """
    vector, skip = atlas.vector(word, topic), atlas.vocabulary.id(word)
    candidates = [
        (cosine, other, atlas.vocabulary.words[found])
        for other, space in enumerate(atlas.topic_spaces)
        for found, cosine in zip(*atlas.alignment.nearest(other, space, vector, k, skip), strict=True)
    ]
    rows: dict[int, tuple[str, int, str, float]] = {}
    for cosine, other, near in sorted(candidates, reverse=True):
        if len(rows) < k and other not in rows and all(near != row[0] for row in rows.values()):
            rows[other] = near, other, atlas.labels[other], cosine
    return pd.DataFrame(rows.values(), columns=["word", "topic", "label", "cosine"])
