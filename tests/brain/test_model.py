import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from neurosem_core import BrainModel, NeurosemError, UnknownWord
from neurosem_core.brain.composition import decompose, map_of_text
from neurosem_core.brain.maps import Status
from neurosem_core.brain.store import Fit, Stimuli, Table, create_model
from neurosem_core.brain.voxels import Voxels

RNG = np.random.default_rng(0)
WORDS = [f"w{i}" for i in range(400)]
VECTORS = RNG.normal(size=(400, 8))
VECTORS /= np.linalg.norm(VECTORS, axis=1, keepdims=True)
VERBS = VECTORS @ RNG.normal(size=(8, 3)) + 2
FIT = Fit(
    "A test.",
    "z",
    Voxels.on_grid(np.argwhere(np.ones((3, 4, 2))), np.diag([-4, 4, 4, 1]), (3, 4, 2)),
    vector_weights=RNG.normal(size=(8, 24)),
    table=Table(WORDS[:300], VERBS[:300], ["eat", "push", "see"]),
    table_weights=RNG.normal(size=(3, 24)),
    intercept=RNG.normal(size=24),
    stimuli=Stimuli(WORDS[:20], RNG.normal(size=(20, 24)), RNG.normal(size=(20, 24))),
)
TRUTH = VECTORS @ FIT.vector_weights + VERBS @ FIT.table_weights + FIT.intercept


@pytest.fixture(scope="module")
def home(atlas_of):
    return atlas_of(WORDS, VECTORS)


@pytest.fixture(scope="module")
def stored(home, tmp_path_factory):
    def store(fit):
        with create_model(folder := tmp_path_factory.mktemp("model"), fit, home):
            return folder

    return store


@pytest.fixture(scope="module")
def model(stored, home):
    return BrainModel.open(stored(FIT), home)


def test_predictions_are_the_stored_linear_map_also_for_words_beyond_the_table(model):
    np.testing.assert_allclose(model.values(WORDS), TRUTH, atol=0.02)
    np.testing.assert_allclose(model.predict(" W7 ").get_fdata().ravel(), TRUTH[7], atol=1e-4)
    assert "estimated" in model.map("w350").note
    assert "estimated" not in model.map("w50").note
    with pytest.raises(UnknownWord):
        model.predict("missing")


def test_each_map_says_what_it_is(model):
    maps = model.maps("w3")
    np.testing.assert_allclose(maps[Status.TRAINED_ON].values, TRUTH[3], atol=1e-4)
    np.testing.assert_allclose(maps[Status.HELD_OUT].values, FIT.stimuli.held_out[3], atol=1e-6)
    np.testing.assert_allclose(maps[Status.MEASURED].values, FIT.stimuli.measured[3], atol=1e-6)
    assert list(model.maps("w30")) == [Status.HELD_OUT]
    sense = model.map_of_vector(5 * VECTORS[30], "a sense")
    assert sense.status is Status.EXTRAPOLATED
    np.testing.assert_allclose(sense.values, TRUTH[30], atol=0.02)


def test_searches_agree_with_making_every_map(model):
    values = model.values(WORDS)
    correlations = np.corrcoef(values)[5]
    similar = model.similar("w5", 6, among=WORDS)
    assert similar["word"].tolist() == [WORDS[i] for i in np.argsort(-correlations)[1:7]]
    np.testing.assert_allclose(similar["correlation"], np.sort(correlations)[::-1][1:7], atol=1e-4)
    highest = model.words_at(tuple(FIT.voxels.mm[17] + 1), 4, among=WORDS)
    assert highest["word"].tolist() == [WORDS[i] for i in np.argsort(-values[:, 17])[:4]]
    assert model.words_at((60, 0, 0)).empty


def test_signatures_add_up_to_the_prediction(model):
    sizes, parts = decompose(model, "w40")
    np.testing.assert_allclose(sum(part.values for part in parts.values()), TRUTH[40], atol=1e-4)
    np.testing.assert_allclose(parts["eat"].values, (VERBS[40, 0] - VERBS[:20, 0].mean()) * FIT.table_weights[0], 1e-3)
    assert sizes["size"].is_monotonic_decreasing


def test_phrases_compose_both_ways(model):
    np.testing.assert_allclose(map_of_text(model, "W1, w2").values, TRUTH[1:3].mean(axis=0), atol=1e-4)
    overlap = map_of_text(model, "w1 w2", "multiplicative")
    np.testing.assert_allclose(overlap.values, np.sqrt(TRUTH[1].clip(0) * TRUTH[2].clip(0)), atol=1e-3)
    assert overlap.status is Status.EXTRAPOLATED
    with pytest.raises(UnknownWord, match="missing"):
        map_of_text(model, "w1 missing")
    with pytest.raises(NeurosemError, match="characters"):
        map_of_text(model, "w1 " * 4000)


def test_another_space_is_mapped_and_never_read_as_it_is(model, atlas_of):
    rotation = np.linalg.qr(np.random.default_rng(1).normal(size=(12, 12)))[0]
    for other in (VECTORS @ rotation[:8], -VECTORS):
        carried = BrainModel.open(model.folder.path, atlas_of(WORDS[::-1], other[::-1]))
        assert carried.carry.fidelity > 0.99
        assert "Carried over" in carried.map("w1").note
        np.testing.assert_allclose(carried.values(WORDS), TRUTH, atol=0.05)
    assert model.carry is None


def test_the_stated_fidelity_holds_for_words_that_are_no_anchors(literature, atlas, small_atlas):
    carried = BrainModel.open("literature", small_atlas)
    words = [w for w in atlas.vocabulary.words[3000:3600] if w in small_atlas]
    ours, theirs = (
        np.vstack([m.map_of_vector(m.atlas.vector(w), w).values for w in words]) for m in (carried, literature)
    )
    mean = theirs.mean(axis=0)
    measured = np.mean([np.corrcoef(a - mean, b - mean)[0, 1] for a, b in zip(ours, theirs, strict=True)])
    assert carried.carry.fidelity == pytest.approx(measured, abs=0.15)
    assert carried.map("music").trust.score < literature.map("music").trust.score


def test_it_declines_other_words_unrelated_vectors_and_a_language_that_only_quotes_its_own(model, atlas_of):
    rng, foreign = np.random.default_rng(2), [f"mot{i}" for i in range(1000)]
    quoting = np.vstack([rng.normal(size=(1000, 8)), VECTORS + 0.55 * rng.normal(size=VECTORS.shape)])
    for words, vectors, cause in [
        (foreign[:400], VECTORS, "share only 0 of the 200"),
        (WORDS, rng.normal(size=(400, 8)), "would correlate only"),
        (foreign + WORDS, quoting, "two languages"),
    ]:
        with pytest.raises(NeurosemError, match=cause):
            BrainModel.open(model.folder.path, atlas_of(words, vectors))


def test_a_model_with_only_its_own_features_works_on_any_atlas(stored, atlas_of):
    fit = replace(FIT, vector_weights=None, table=Table(["null", "007"], np.eye(2, 3), FIT.table.names), stimuli=None)
    model = BrainModel.open(stored(fit), atlas_of(["un", "deux"], np.eye(2)))
    np.testing.assert_allclose(model.map("007").values, FIT.table_weights[1] + FIT.intercept, atol=1e-5)
    assert model.similar("null")["word"].tolist() == ["007"]
    with pytest.raises(NeurosemError, match='none for "un"'):
        model.map("un")


def test_voxels_with_no_coordinates_give_values_but_no_map(stored, home):
    model = BrainModel.open(stored(replace(FIT, voxels=None)), home)
    np.testing.assert_allclose(model.values(["w1"]), TRUTH[1:2], atol=1e-4)
    with pytest.raises(NeurosemError, match="no coordinates"):
        model.predict("w1")


def test_a_wrong_name_damage_and_a_newer_format_are_refused(model, home, tmp_path):
    with pytest.raises(NeurosemError, match="one of: literature"):
        BrainModel.open("literatur", home)
    folder = shutil.copytree(model.folder.path, tmp_path / "copy")
    (folder / "weights.npz").write_bytes((folder / "weights.npz").read_bytes()[::-1])
    with pytest.raises(NeurosemError, match=r"weights\.npz fails its checksum"):
        BrainModel.open(folder, home)
    (folder / "manifest.json").write_text(json.dumps(model.folder.manifest | {"format_version": 99}))
    with pytest.raises(NeurosemError, match="Upgrade"):
        BrainModel.open(folder, home)


def test_format_1_still_opens(atlas_of):
    """Its two words have the features (1, 0) and (0, 1), and its weights are [[1, 2], [3, 4]]."""
    model = BrainModel.open(Path(__file__).with_name("format-1"), atlas_of(["hand", "foot"], np.eye(2)))
    assert model.values(["hand", "foot"]).tolist() == [[1, 2], [3, 4]]
    assert model.map("foot").volume.peak() == (-4, 0, 0)


def test_the_embedded_models_were_fitted_on_the_embedded_atlas(atlas):
    assert [BrainModel.open(name, atlas).carry for name in ("literature", "nouns")] == [None, None]


def test_the_nouns_model_flags_abstract_words(atlas):
    nouns = BrainModel.open("nouns", atlas)
    assert not any(nouns.map(word).doubtful for word in ("fork", "tiger", "banana", "boat"))
    assert all(nouns.map(word).doubtful for word in ("justice", "democracy", "theory"))


def test_a_form_of_a_scanned_word_is_not_called_held_out(atlas):
    nouns = BrainModel.open("nouns", atlas)
    assert {nouns.map(word).status for word in ("cats", "hammers", "tomatoes")} == {Status.TRAINED_ON}
    assert {nouns.map(word).status for word in ("beard", "training", "tigers")} == {Status.HELD_OUT}


def test_a_scanned_term_of_two_words_is_not_called_held_out(atlas_of, tmp_path):
    joined = atlas_of(["ice_cream", *WORDS[1:]], VECTORS)
    fit = replace(FIT, stimuli=replace(FIT.stimuli, words=["Ice cream", *WORDS[1:20]]))
    with create_model(tmp_path, fit, joined):
        pass
    model = BrainModel.open(tmp_path, joined)
    assert model.map("ice cream").status is Status.TRAINED_ON
    np.testing.assert_allclose(model.maps("ice cream")[Status.MEASURED].values, FIT.stimuli.measured[0], atol=1e-6)
