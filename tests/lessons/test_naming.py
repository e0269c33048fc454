import numpy as np
import pytest

from neurosem_core.lessons.agents import meet
from neurosem_core.lessons.naming import Games, play_naming_games


def test_agreement_and_chance_by_hand():
    games, things = Games(np.array([[[0, 0, 0, 1], [0, 0, 1, 1]]]), np.zeros(0)), np.arange(4)
    assert games.agreement(things) == pytest.approx([3 / 4])
    assert games.chance(things) == pytest.approx([3 / 4 * 1 / 2 + 1 / 4 * 1 / 2])


def test_agreement_spreads_to_unseen_things_only_if_the_spaces_share_structure():
    rng = np.random.default_rng(0)
    first, second = (rng.normal(size=(3, d))[np.arange(150) % 3] + rng.normal(0, 0.2, (150, d)) for d in (5, 12))
    shown, unseen = np.arange(30), np.arange(30, 150)
    alike, unrelated = (play_naming_games(first, view, shown, 3, 400) for view in (second, rng.permutation(second)))
    assert alike.agreement(unseen)[-1] > 0.9 > 0.6 > alike.chance(unseen)[-1]
    assert unrelated.agreement(unseen)[-1] < unrelated.chance(unseen)[-1] + 0.15
    assert set(alike.played) <= set(shown)


def test_real_agents_end_well_above_chance(sample, atlas):
    words = [word for word, content in zip(sample.vocabulary.words, sample.vocabulary.content, strict=True) if content]
    end = meet(sample.vocabulary, sample.counts, atlas, words[500:540], words[540:560], 4, 300).curves.iloc[-1]
    assert end["played"] > end["chance"] + 0.3
