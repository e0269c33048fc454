import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.metrics.cluster import contingency_matrix

from neurosem_core import BrainModel, NeurosemError, UnknownWord
from neurosem_core.evaluation.neural import entailment, sets
from neurosem_core.evaluation.neural.clusters import chance_purity, cluster, purity
from neurosem_core.evaluation.neural.modalities import modality_profile
from neurosem_core.evaluation.neural.representations import METHODS, NEURAL, VECTORS, Represented, represent
from neurosem_core.evaluation.neural.similarity import Similarity
from neurosem_core.evaluation.results import evaluate
from neurosem_core.evaluation.sets.files import MissingData
from neurosem_core.evaluation.sets.words import Pair
from neurosem_core.figures.neural import clusters_figure, profile_figure
from neurosem_core.progress import silent


def by_method(result, part):
    return {score.method: score for score in result.scores if score.part == part}


def test_planted_voxel_weights_are_recovered():
    rng = np.random.default_rng(0)
    words, scans = list(map(str, range(60))), rng.normal(size=(60, 6))
    represented = Represented.of(words, rng.normal(size=(60, 4)), rng.normal(size=(60, 4)), scans)
    neural, weights = represented.matrices[NEURAL], np.array([-0.5, -0.2, 0, 0, 0, -0.1])
    truth = 0.9 + (neural[:, None] - neural) ** 2 @ weights
    pairs = [Pair(str(a), str(b), 50 * truth[a, b]) for a, b in rng.integers(40, size=(300, 2))]
    similarities = Similarity.fit(represented, pairs).between(words[40:], words)
    np.testing.assert_allclose(similarities[NEURAL], truth[40:], atol=1e-3)


def test_concrete_pairs_are_the_authors(shared):
    assert [len(sets.load_concrete_men(shared / "eval", split)) for split in ("dev", "test")] == [1221, 573]


def test_similarity_sets_every_method_beside_its_baseline(atlas, shared):
    scores = by_method(evaluate(atlas, "neural-similarity", shared / "eval"), "concrete nouns")
    pairs = [pair for pair in sets.load_concrete_men(shared / "eval", "test") if pair[0] in atlas and pair[1] in atlas]
    cosines = [atlas.vector(first) @ atlas.vector(second) for first, second, _ in pairs]
    assert tuple(scores) == METHODS
    assert scores[VECTORS].value == pytest.approx(spearmanr(cosines, [pair.rating for pair in pairs])[0], abs=1e-3)
    assert scores[NEURAL].baseline_value == scores["random projection"].value
    assert scores[NEURAL].low > scores[NEURAL].published


def test_the_control_is_a_function_of_the_features_that_the_scans_are_predicted_from(atlas):
    matrices = represent(atlas, atlas.vocabulary.words[1000:1500]).matrices
    control, neural = matrices["random projection"].astype(float), matrices[NEURAL]
    assert np.abs(control @ np.linalg.lstsq(control, neural, rcond=1e-6)[0] - neural).max() < 1e-3


def test_planted_clusters_are_found_and_purity_is_the_share_of_majorities():
    rng = np.random.default_rng(0)
    classes = np.repeat([0, 1, 2], 10)
    assert purity(cluster((classes[:, None] == classes) - 5 + rng.normal(0, 0.2, (30, 30)), 3), classes).value == 1
    found = rng.integers(4, size=30)
    assert purity(found, classes).value == pytest.approx(contingency_matrix(found, classes).max(axis=1).sum() / 30)
    assert chance_purity([0] * 900 + [1] * 100, 2) == pytest.approx(0.9)


def test_the_drawn_clusters_are_the_scored_ones(atlas, shared):
    score = by_method(evaluate(atlas, "taxonomy", shared / "eval"), "6 classes")[NEURAL]
    nouns = sets.load_esslli(shared / "eval")
    drawn = [list(trace.customdata) for trace in clusters_figure(**score.details).data]
    majorities = sum(Counter(nouns[word][0] for word in words).most_common(1)[0][1] for words in drawn)
    assert majorities / sum(map(len, drawn)) == pytest.approx(score.value)
    assert score.details == {"clusters": sorted(map(sorted, drawn))}, "nothing, not even an order, gives the classes"
    assert score.value > 0.5


def test_new_nouns_are_scored_as_the_models_own_search_finds_them(atlas, shared):
    model, nouns = BrainModel.open("nouns", atlas), sets.load_esslli(shared / "eval")
    words = [word for word in nouns if word in atlas and word not in model.stimuli.words]
    hits = [nouns[model.similar(word, 1, words)["word"][0]][1] == nouns[word][1] for word in words]
    score = by_method(evaluate(atlas, "categories", shared / "eval"), "ESSLLI, 3 classes")[NEURAL]
    assert score.value == pytest.approx(np.mean(hits))


def test_modality_tasks_cover_every_comparison(atlas, shared):
    classes = evaluate(atlas, "modality-classes", shared / "eval")
    assert len({score.part for score in classes.scores}) == 1 + 6 + 4
    assert all(score.value >= 0.5 for score in classes.scores if score.part != "five-way")
    assert by_method(evaluate(atlas, "modality-strength", shared / "eval"), "taste")[NEURAL].low > 0.5


def test_a_profile_ranks_the_modalities_of_plain_cases(atlas, shared):
    profile = modality_profile(atlas, shared / "eval", ["Soup", "trumpet"])
    strongest = profile.sort_values("strength").groupby("word")["modality"].last()
    assert strongest.to_dict() == {"soup": "taste", "trumpet": "hearing"}
    assert "soup" in profile_figure(profile[profile["word"] == "soup"]).layout.title.text
    with pytest.raises(UnknownWord):
        modality_profile(atlas, shared / "eval", ["qzxv"])


def test_encoders_of_pereiras_concepts_beat_chance(atlas, shared, tmp_path):
    for path in [*sorted((shared / "fmri" / "pereira").glob("*.npz"))[:2], shared / "eval" / "men"]:
        (tmp_path / path.name).symlink_to(path)
    result = evaluate(atlas, "abstract-concepts", tmp_path)
    assert by_method(result, "MEN")[NEURAL].low > 0.37
    assert by_method(result, "leave-two-out")[NEURAL].value > 0.55


def test_composition_finds_sentences_that_are_sums_of_their_words(atlas, tmp_path):
    with pytest.raises(MissingData, match="scans of sentences"):
        evaluate(atlas, "composition", tmp_path)
    rng = np.random.default_rng(0)
    words = list(BrainModel.open("nouns", atlas).stimuli.words)
    scans = np.array([atlas.vector(word) for word in words]) @ rng.normal(size=(atlas.space.n_dims, 120))
    chosen = rng.permutation(60).reshape(20, 3)
    sentences = [f"The {words[a]} of a {words[b]} and the {words[c]}." for a, b, c in chosen]
    sums = scans[chosen].sum(axis=1)
    sums[:, 3] = np.nan  # A voxel that only one of the files lacks must not shift the others.
    np.savez(tmp_path / "words.npz", images=scans, words=words)
    np.savez(tmp_path / "sentences.npz", images=sums, words=sentences)
    scores = by_method(evaluate(atlas, "composition", tmp_path), "sentences")
    assert scores["additive"].value > 0.8 > scores["multiplicative"].value
    assert abs(scores["additive"].baseline_value) < 0.1
    np.savez(tmp_path / "sentences.npz", images=sums[:, :50], words=sentences)
    with pytest.raises(NeurosemError, match="number of voxels"):
        evaluate(atlas, "composition", tmp_path)


def test_snli_is_read_in_the_makers_layout(tmp_path):
    rows = ["gold_label\ta\tb\tc\td\tsentence1\tsentence2", "-\t(\t)\t(\t)\tx\ty"]
    rows += ["neutral\t(\t)\t(\t)\tA dog.\tIt runs."]
    (tmp_path / "snli_1.0_train.txt").write_text("\n".join(rows))
    assert sets.load_snli(tmp_path, "train") == [(("A dog.", "It runs."), "neutral")]


def test_without_torch_entailment_names_the_remedy(atlas, shared, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(NeurosemError, match="pip install torch"):
        entailment.run(atlas, shared / "eval", silent)


def test_listing_the_tasks_does_not_import_torch():
    code = "import sys, neurosem_core.evaluation.catalogue; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_bilstm_learns_a_rule_that_needs_both_sentences():
    pytest.importorskip("torch")
    from neurosem_core.evaluation.neural.bilstm import probabilities, train_classifier

    rng = np.random.default_rng(0)
    keys = rng.integers(1, 3, size=(900, 2))
    pairs = [tuple(rng.permutation([key, *rng.integers(3, 8, rng.integers(4))]) for key in row) for row in keys]
    labels = (keys[:, 0] == keys[:, 1]).astype(int)
    model = train_classifier(np.eye(8), pairs[:700], labels[:700], pairs[700:800], labels[700:800], epochs=4)
    assert (probabilities(model, pairs[800:]).argmax(axis=1) == labels[800:]).mean() > 0.95
