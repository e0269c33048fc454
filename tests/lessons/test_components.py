from types import SimpleNamespace

import numpy as np

from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.lessons.components import word_components


def test_ica_unmixes_planted_families_and_svd_does_not():
    rng = np.random.default_rng(0)
    sources = rng.normal(0, 0.1, (400, 3))
    sources[np.arange(30), np.arange(30) % 3] += 1
    vectors = sources @ rng.normal(size=(3, 6))
    words = [f"{'abc'[row % 3] if row < 30 else 'z'}w{row}" for row in range(400)]
    atlas = SimpleNamespace(
        vocabulary=Vocabulary(words, np.ones(400), np.zeros(400, bool)),
        space=SimpleNamespace(vectors=vectors.__getitem__),
    )
    ica, svd = (word_components(atlas, 3, independent) for independent in (True, False))
    assert sorted("".join(word[0] for word in name.split(" · ")) for name in ica.names) == ["aaaa", "bbbb", "cccc"]
    assert ica.loadings(vectors[1]).index[0].startswith("b")
    assert ica.kurtosis > svd.kurtosis
