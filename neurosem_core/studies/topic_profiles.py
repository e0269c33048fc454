"""What each topic is about, and which topics are alike."""

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.geometry.projection import FEWEST_FOR_LAYOUT, project
from neurosem_core.spaces.space import unit
from neurosem_core.studies.anchor_recipes import candidates_of

RELEVANCE = 0.6

_SIGNATURE_WORDS = 60
_SUBJECT_WORDS = 100


def top_words(atlas: Atlas, topic: int | str, relevance: float = RELEVANCE, k: int = 15) -> pd.DataFrame:
    """word, uses (expected in the topic), count (in the corpus): the topic's most relevant words, best first.

    At `relevance` 1 they rank by probability in the topic; at 0, by how much likelier they are there than elsewhere.
    """
    topic, model = atlas.topic_id(topic), atlas.topic_model
    if model is None:
        raise NeurosemError("Imported vectors come with no word counts, so their spaces have no top words.")
    if not 0 <= relevance <= 1:
        raise NeurosemError(f"The relevance must be from 0 to 1, not {relevance}.")
    rows = model.top_words(topic, k, relevance)
    ids, uses = model.ids[rows], np.rint(model.uses[rows, topic]).astype(np.int64)
    return pd.DataFrame({"word": atlas.vocabulary.spell(ids), "uses": uses, "count": atlas.vocabulary.counts[ids]})


def topic_about(atlas: Atlas, subject: str) -> int:
    """The topic that takes the largest share of the uses of a word, such as "law", and of its nearest words.

    The word alone would mislead: the name of a field is used most where people study it.
    """
    if (model := atlas.topic_model) is None:
        raise NeurosemError("Imported vectors come with no word counts, so a word cannot find a space.")
    ids = [atlas.vocabulary.id(word) for word in (subject, *atlas.neighbours(subject, k=_SUBJECT_WORDS)["word"])]
    shares = model.shares[np.isin(model.ids, ids)]
    if not len(shares):
        raise NeurosemError(f"No topic is about {quoted(subject)}. Try a commoner word.")
    return int(shares.sum(axis=0, dtype=np.float32).argmax())


def topic_map(atlas: Atlas) -> pd.DataFrame:
    """`atlas.topics()` with x and y, where alike topics lie near each other: by t-SNE, or for a few topics by PCA.

    A topic stands for the mean global vector of its top words. A space with none stands for its aligned vectors of the
    most widespread words.
    """
    candidates, model, topics = candidates_of(atlas), atlas.topic_model, range(len(atlas.labels))
    if model is not None:
        tops = [model.ids[model.top_words(topic, _SIGNATURE_WORDS)] for topic in topics]
        points = unit(np.array([atlas.space.vectors(ids).mean(axis=0) for ids in tops]))
    else:
        ids = np.argsort(-candidates.n_topics, kind="stable")[:_SIGNATURE_WORDS]
        points = np.array([_aligned_or_global(atlas, topic, ids).ravel() for topic in topics])
    x, y = project(points, "t-SNE" if len(points) >= 2 * FEWEST_FOR_LAYOUT else "PCA").T
    return atlas.topics().assign(x=x, y=y)


def _aligned_or_global(atlas: Atlas, topic: int, ids: np.ndarray) -> np.ndarray:
    space = atlas.topic_spaces[topic]
    rows = space.rows(ids)
    return np.where((rows >= 0)[:, None], atlas.alignment.apply(topic, space.vectors(rows)), atlas.space.vectors(ids))
