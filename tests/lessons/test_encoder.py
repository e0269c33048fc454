import numpy as np
import pytest

from neurosem_core import BrainModel
from neurosem_core.brain.composition import decompose
from neurosem_core.brain.encoding.report import Report
from neurosem_core.lessons.encoder import penalty_curves, signature, sum_of_parts


@pytest.fixture(scope="module")
def nouns(atlas):
    return BrainModel.open("nouns", atlas)


def test_a_part_is_a_signature_times_a_feature(nouns):
    sizes, maps = decompose(nouns, "banana")
    value = sizes.set_index("feature").loc["eat", "value"]
    assert value * signature(nouns, "eat").values == pytest.approx(maps["eat"].values, abs=1e-5)


def test_all_parts_make_the_prediction(nouns):
    found, _, correlation = sum_of_parts(nouns, "banana", 99)
    assert np.allclose(found.values, nouns.values(["banana"])[0])
    assert sum_of_parts(nouns, "banana", 1)[2] < correlation


def test_only_held_out_words_notice_shuffled_labels(nouns):
    real, shuffled = (penalty_curves(Report.read(nouns.folder), flag).iloc[0] for flag in (False, True))
    assert min(real["trained on"], shuffled["trained on"]) > 0.95
    assert shuffled["held out"] == pytest.approx(0.5, abs=0.04)
    assert real["held out"] > shuffled["held out"] + 0.04
