"""LDA on a handful of sentences, learnt from them alone or read off an atlas's topics."""

import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.small_text import split_sentences
from neurosem_core.spaces.space import best

_STARTS = 8
_MOST_TOPICS = 8


def learn_topics(text: str, n_topics: int, passes: int) -> pd.DataFrame:
    """Sentences by topics: p(topic | sentence) after some passes of batch variational LDA, over the content words.

    So little text leaves many poor optima. Of a few random starts, the one that fits best by then is shown.
    """
    from sklearn.decomposition import LatentDirichletAllocation
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

    sentences = split_sentences(text)
    bags = [[word for word in tokenise(sentence) if word not in ENGLISH_STOP_WORDS] for sentence in sentences]
    if sum(map(bool, bags)) < 2:
        raise NeurosemError(
            "LDA sorts sentences by the words that they share. Write several, on two or three subjects."
        )
    counter = CountVectorizer(analyzer=list)
    uses = counter.fit_transform(bags)
    starts = (LatentDirichletAllocation(n_topics, max_iter=passes, random_state=seed) for seed in range(_STARTS))
    model = min((start.fit(uses) for start in starts), key=lambda fitted: fitted.bound_)
    names = [" · ".join(counter.get_feature_names_out()[best(topic, 3)]) for topic in model.components_]
    return pd.DataFrame(model.transform(uses), sentences, names)


def atlas_topics(atlas: Atlas, text: str) -> pd.DataFrame:
    """Sentences by the atlas's topics that are likeliest in any of them: p(topic | sentence)."""
    sentences = split_sentences(text)
    table = pd.DataFrame([atlas.topic_posterior(sentence) for sentence in sentences], sentences, atlas.labels)
    return table.iloc[:, best(table.max().to_numpy(), _MOST_TOPICS)]
