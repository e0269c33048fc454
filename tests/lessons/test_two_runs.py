import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurosem_core.lessons.two_runs import Turn, gap, shape_agreement, train_flat


def test_turns_by_hand():
    assert Turn(90)(np.array([1.0, 0])) == pytest.approx([0, 1])
    assert Turn(90, mirrored=True)(np.array([1.0, 0])) == pytest.approx([0, -1])
    assert gap(np.zeros((2, 2)), np.array([[3.0, 4], [0, 5]])) == 5


@given(st.floats(-179, 179), st.booleans())
def test_procrustes_recovers_any_turn(degrees, mirrored):
    points = np.random.default_rng(0).normal(size=(3, 2))
    found = Turn.fitted(points, Turn(degrees, mirrored)(points))
    assert (found.degrees, found.mirrored) == (pytest.approx(degrees, abs=1e-6), mirrored)


def test_two_runs_differ_by_a_turn(sample):
    words = ["song", "album", "river", "lake", "football", "coach"]
    first, second = (train_flat(sample.vocabulary, sample.counts, words, seed) for seed in (0, 1))
    assert shape_agreement(first, second) > 0.99
    assert gap(first, Turn.fitted(second[::2], first[::2])(second)) < 0.1 * gap(first, second)
