import numpy as np
from scipy.spatial.distance import pdist

from neurosem_core.lessons.som import organise


def test_training_lays_planted_groups_side_by_side():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(4), 6)
    vectors = rng.normal(size=(4, 30))[groups] + rng.normal(0, 0.8, (24, 30))
    before, after = (organise(list(map(str, range(24))), vectors, n_steps) for n_steps in (0, 500))
    same, apart = pdist(groups[:, None]) == 0, pdist(after.cells)
    assert apart[same].mean() < 0.5 * apart[~same].mean()
    assert before.together < after.together
