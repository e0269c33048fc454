from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.brown import brown_tree


def bits(counts, classes):
    member = np.array([[word in group for group in classes] for word in range(len(counts))], int)
    return mutual_info_score(None, None, contingency=member.T @ counts @ member) / np.log(2)


@pytest.mark.parametrize("seed", range(3))
def test_each_merge_is_the_best_by_brute_force(seed):
    rng = np.random.default_rng(seed)
    counts = rng.integers(0, 50, (7, 7)) * (rng.random((7, 7)) < 0.6)
    tree = brown_tree(list("abcdefg"), counts)
    classes = [{word} for word in range(7)]
    for merge in range(1, 6):
        options = [[c for c in classes if c not in (a, b)] + [a | b] for a, b in combinations(classes, 2)]
        classes = max(options, key=lambda option: bits(counts, option))
        assert tree.information[merge] == pytest.approx(bits(counts, classes))
        found = {"".join(words) for words in tree.classes(7 - merge).values()}
        assert found == {"".join("abcdefg"[word] for word in sorted(group)) for group in classes}


def test_words_that_fill_the_same_slot_merge_for_nothing():
    articles_then_nouns = np.kron([[0, 1], [1, 0]], np.ones((2, 2)))
    tree = brown_tree(["a", "the", "cat", "dog"], articles_then_nouns)
    assert sorted(tree.classes(2).values()) == [["a", "the"], ["cat", "dog"]]
    assert list(tree.classes(2)) == ["0", "1"]
    assert tree.information_kept(2) == pytest.approx(1)


def test_one_word_is_refused():
    with pytest.raises(NeurosemError, match="need 2"):
        brown_tree(["a"], np.ones((1, 1)))
