import numpy as np
import pytest
from scipy.stats import ortho_group

from neurosem_core.spaces.space import Space, unit


@pytest.fixture(scope="session")
def planted():
    """`planted(...)` gives a global space, topics that are noisy rotations of parts of it, and the rotations."""

    def make(n_words=600, n_dims=8, n_topics=3, noise=0.1, kept=0.8, seed=0):
        rng = np.random.default_rng(seed)
        overall = unit(rng.normal(size=(n_words, n_dims)) * np.linspace(1, 2, n_dims))
        counts = np.arange(n_words, 0, -1)
        rotations = [ortho_group.rvs(n_dims, random_state=rng) for _ in range(n_topics)]
        topics = []
        for rotation in rotations:
            ids = np.flatnonzero(rng.random(n_words) < kept).astype(np.int32)
            vectors = (overall[ids] + noise * rng.normal(size=(len(ids), n_dims))) @ rotation.T
            lengths = rng.uniform(0.5, 5, (len(ids), 1))  # A code's length must mean nothing.
            topics.append(Space(ids, (vectors * lengths).astype(np.float32), counts[ids]))
        return Space(np.arange(n_words, dtype=np.int32), overall, counts), topics, rotations

    return make
