"""LDA on a handful of sentences, learnt from them alone or read off an atlas's topics."""

import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.small_text import split_sentences
from neurosem_core.spaces.space import best

PASSES = 10

_STARTS = 6
# Under scikit-learn's prior of 1 / topics, a short sentence commits to a topic before any pass, and never leaves it.
_PRIORS = {"doc_topic_prior": 1.0, "topic_word_prior": 0.1}
_MOST_TOPICS = 8


def learn_topics(text: str, n_topics: int, passes: int = PASSES) -> pd.DataFrame:
    """Sentences by topics: p(topic | sentence) after some passes of batch variational LDA, over the content words.

    So little text leaves many poor optima. Of a few random starts, the one that fits best after `PASSES` is followed.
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

    def fit(seed: int, n_passes: int) -> LatentDirichletAllocation:
        return LatentDirichletAllocation(n_topics, max_iter=n_passes, random_state=seed, **_PRIORS).fit(uses)

    model = fit(min(range(_STARTS), key=lambda seed: fit(seed, PASSES).bound_), passes)
    names = [" · ".join(counter.get_feature_names_out()[best(topic, 3)]) for topic in model.components_]
    return pd.DataFrame(model.transform(uses), sentences, names)


def atlas_topics(atlas: Atlas, text: str) -> pd.DataFrame:
    """Sentences by the atlas's topics that are likeliest in any of them: p(topic | sentence)."""
    sentences = split_sentences(text)
    table = pd.DataFrame([atlas.topic_posterior(sentence) for sentence in sentences], sentences, atlas.labels)
    return table.iloc[:, best(table.max().to_numpy(), _MOST_TOPICS)]
