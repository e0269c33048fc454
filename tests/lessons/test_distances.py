import numpy as np
import pytest
from sklearn.metrics import pairwise_distances

from neurosem_core.lessons.distances import Rows


@pytest.mark.parametrize(("table", "metric"), [(0, "cosine"), (1, "euclidean")])
def test_neighbours_match_scikit_learn(sample, table, metric):
    matrix = sample.counts[:, 100:300].astype(float)
    distances = pairwise_distances(matrix[[sample.vocabulary.id("music")]], matrix, metric=metric)[0]
    found = Rows(sample.vocabulary, matrix).neighbours("Music", 5)[table]
    assert found["word"].tolist() == sample.vocabulary.spell(np.argsort(distances)[1:6])
