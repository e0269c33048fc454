import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurosem_core.alignment.scores import paper_scores, per_topic_scores
from neurosem_core.spaces.space import Space


def similarities(space, n_words):
    """The full matrix of cosines, with NaN for the words that the space lacks."""
    matrix, vectors = np.full((n_words, n_words), np.nan), space.vectors().astype(float)
    matrix[np.ix_(space.ids, space.ids)] = vectors @ vectors.T
    return matrix


def per_topic_definition(space, topics, scaled):
    distances = np.full((len(topics), len(space)), np.nan)
    for k, topic in enumerate(topics):
        own, overall = (vectors @ vectors.T for vectors in (topic.vectors(), space.vectors(topic.ids)))
        if scaled:
            own, overall = (m - m.mean(axis=0) - m.mean(axis=1)[:, None] + m.mean() for m in (own, overall))
            own, overall = (rows / np.linalg.norm(rows, axis=1, keepdims=True) for rows in (own, overall))
        distances[k, topic.ids] = np.linalg.norm(own - overall, axis=1) / (1 if scaled else np.sqrt(len(topic)))
    return np.ma.masked_invalid(distances).mean(axis=0).filled(np.nan)


def paper_definition(space, topics):
    mean = np.ma.masked_invalid([similarities(topic, len(space)) for topic in topics]).mean(axis=0)
    return np.sqrt(((mean - similarities(space, len(space))) ** 2).mean(axis=1).filled(np.nan))


@given(st.integers(20, 150), st.integers(2, 9), st.integers(1, 4), st.sampled_from([0.6, 1]), st.integers(0, 99))
def test_scores_equal_their_definitions(planted, n_words, n_dims, n_topics, kept, seed):
    space, topics, _ = planted(n_words, n_dims, n_topics, 0.3, kept, seed)
    for scaled in (True, False):
        expected = per_topic_definition(space, topics, scaled)
        np.testing.assert_allclose(per_topic_scores(space, topics, scaled), expected, atol=1e-3)
    np.testing.assert_allclose(paper_scores(space, topics), paper_definition(space, topics), atol=1e-3)


def test_the_stored_ranking_is_the_definitions(small_atlas):
    expected = per_topic_definition(small_atlas.space, small_atlas.topic_spaces, scaled=True)
    table = small_atlas.anchors()
    assert len(table) == np.isfinite(expected).sum()
    assert table["score"].is_monotonic_increasing
    np.testing.assert_allclose(
        table["score"], expected[[small_atlas.vocabulary.id(w) for w in table["word"]]], atol=1e-4
    )


def test_opposite_shifts_cancel_in_the_papers_score_alone(planted):
    space, _, _ = planted(n_dims=16)
    shift = np.zeros_like(space.codes)
    shift[0] = 0.4 * (space.codes[1] - (space.codes[1] @ space.codes[0]) * space.codes[0])

    def scores(*signs):
        topics = [Space(space.ids, space.codes + sign * shift, space.counts) for sign in signs]
        return paper_scores(space, topics)[0], per_topic_scores(space, topics, scaled=False)[0]

    (paper_opposite, own_opposite), (paper_same, own_same) = scores(1, -1), scores(1, 1)
    assert paper_opposite < paper_same / 3
    assert own_opposite == pytest.approx(own_same, rel=0.2)


@pytest.mark.parametrize("score", [per_topic_scores, paper_scores])
@pytest.mark.parametrize("kept", [0.3, 1])
def test_memory_is_linear_in_the_vocabulary(planted, score, kept):
    peaks = []
    for n_words in (2000, 2000, 8000):  # The first call imports SciPy.
        space, topics, _ = planted(n_words, 16, 2, kept=kept)
        tracemalloc.start()
        score(space, topics)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 5 * peaks[1]
