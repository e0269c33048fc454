import random

import pytest

from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.morphs import Segmenter

STEMS = ["walk", "jump", "talk", "climb", "print", "paint", "watch", "report", "count"]


def test_finds_planted_stems_and_endings_and_splits_an_unseen_word():
    words = [stem + ending for stem in STEMS for ending in ("", "ed", "ing", "ers")]
    words.remove("climbing")
    state = random.getstate()
    segmenter = Segmenter.train(words)
    assert set(segmenter.pieces) == {*STEMS, "ed", "ing", "ers"}
    assert segmenter.segment("climbing") == ["climb", "ing"]
    assert "".join(segmenter.segment("żwalk7")) == "żwalk7"
    assert random.getstate() == state


def test_too_little_or_too_long_gets_a_hint():
    with pytest.raises(NeurosemError, match="two or more"):
        Segmenter.train(["walk"])
    with pytest.raises(NeurosemError, match="1 to 40"):
        Segmenter([["a"]]).segment("a" * 41)
