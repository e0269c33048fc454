import numpy as np
import pytest
from gensim.models import KeyedVectors

from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.analogies import solve_analogy


def test_answers_match_gensim(atlas):
    theirs = KeyedVectors(atlas.space.n_dims)
    theirs.add_vectors(list(atlas.vocabulary.words), atlas.space.vectors())
    words, cosines = zip(*theirs.most_similar(["king", "woman"], ["man"], topn=5), strict=True)
    analogy = solve_analogy(atlas, "Man : king :: woman")
    assert tuple(analogy.answers()["word"][:5]) == words
    assert analogy.answers()["cosine"][:5].tolist() == pytest.approx(cosines, abs=1e-4)
    target = theirs["king"] - theirs["man"] + theirs["woman"]
    assert analogy.answers(exclude_given=False)["word"].iloc[0] == theirs.similar_by_vector(target)[0][0]


def test_the_drawn_parallelogram_keeps_true_distances(atlas):
    a, b, c, target = solve_analogy(atlas, "france paris japan").corners
    assert b - a == pytest.approx(target - c, abs=1e-5)
    assert np.linalg.norm(b - c) == pytest.approx(np.linalg.norm(atlas.vector("paris") - atlas.vector("japan")))


@pytest.mark.parametrize("question", ["", "king", "man man woman", "a b c d"])
def test_other_than_three_words_gets_a_hint(atlas, question):
    with pytest.raises(NeurosemError, match="three different words"):
        solve_analogy(atlas, question)
