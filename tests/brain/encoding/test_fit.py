import json

import nibabel
import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.linear_model import Ridge

from neurosem_core import BrainModel, NeurosemError
from neurosem_core.brain.encoding.assess import shared_words
from neurosem_core.brain.encoding.comparison import compare_in_model, compare_in_study
from neurosem_core.brain.encoding.features import choose_features
from neurosem_core.brain.encoding.folds import Folds, leave_two_out
from neurosem_core.brain.encoding.published import table_4_1
from neurosem_core.brain.encoding.readers import load_study
from neurosem_core.brain.encoding.report import CEILING, Report
from neurosem_core.brain.encoding.study import make_study
from neurosem_core.brain.encoding.verbs import VERBS, count_verbs
from neurosem_core.brain.maps import Status
from neurosem_core.brain.volume import Volume
from neurosem_core.cli import main
from neurosem_core.figures.brain import slices_figure
from neurosem_core.figures.encoding import accuracy_figure, penalty_figure, similarity_figure, voxels_figure
from neurosem_core.figures.encoding_pairs import confusion_figure

WORDS = ["dog", "cat", "horse", "car", "train", "truck", "house", "church"]


def fit(out, *arguments):
    return CliRunner().invoke(main, ["fit-brain", "--out", str(out), "--permutations", "9", *map(str, arguments)])


def write_scans(path, words=WORDS):
    np.savez(path, images=np.random.default_rng(0).normal(size=(len(words), 20)), words=words)
    return path


@pytest.fixture(scope="module")
def nouns(atlas):
    return BrainModel.open("nouns", atlas)


@pytest.fixture(scope="module")
def mitchell(shared):
    return shared / "fmri" / "mitchell"


def test_the_stored_model_predicts_as_a_plain_ridge_on_its_features(tmp_path, mitchell, atlas):
    result = fit(tmp_path / "model", mitchell / "located.npz", "--penalty", 2)
    assert result.exit_code == 0, result.output
    model, study = BrainModel.open(tmp_path / "model", atlas), load_study(mitchell / "located.npz")
    features = choose_features("both", atlas, study.words)
    scans = (study.images - study.images.mean(axis=0)) / study.images.std(axis=0)
    peer = Ridge(2).fit(features.matrix(study.words), scans)
    new = ["wolf", "garlic", "celery"]
    np.testing.assert_allclose(model.values(new), peer.predict(features.matrix(new)), atol=1e-4)
    assert set(model.maps("celery")) == {Status.TRAINED_ON, Status.HELD_OUT, Status.MEASURED}
    comparison = compare_in_model(model, "house")
    assert 0.2 < comparison.correlation < np.corrcoef(model.values(["house"])[0], comparison.measured)[0, 1]


def test_the_command_reports_the_known_accuracy_of_the_published_features(tmp_path, mitchell):
    scans = [mitchell / f"measured_P{person}.npz" for person in (1, 2)]
    result = fit(tmp_path / "model", *scans, "--features", mitchell / "features25.csv", "--penalty", 1, "--json")
    scores = {row["person"]: row["accuracy"] for row in json.loads(result.stdout)}
    assert scores == pytest.approx({"P1": 0.723, "P2": 0.641, "mean": 0.682}, abs=0.001)
    with pytest.raises(NeurosemError, match="no coordinates"):
        BrainModel.open(tmp_path / "model").predict("dog")


def test_the_embedded_scores_are_what_the_scans_give_today(nouns, mitchell, atlas):
    report, study = Report.read(nouns.folder), load_study(mitchell / "measured_P5.npz")
    outcome = leave_two_out(Folds.of(study), choose_features("both", atlas, study.words).matrix(study.words))
    stored = report.scores.query("person == 'P5'").iloc[0]
    assert stored["accuracy"] == pytest.approx(outcome.accuracy, abs=0.002)
    assert report.pair_scores("P5")["told_apart"].mean() == pytest.approx(stored["accuracy"])
    assert report.headline()["accuracy"] == pytest.approx(report.pair_scores()["told_apart"].mean())
    assert "located" not in report.counted


def test_the_embedded_model_holds_no_scan_and_keeps_its_budget(nouns):
    assert nouns.stimuli.measured is None and nouns.stimuli.held_out is None
    assert nouns.carry is None
    assert sum(entry["bytes"] for entry in nouns.folder.manifest["files"].values()) < 2_500_000


def test_the_first_figure_parts_skill_from_luck_under_the_papers_lines(nouns):
    report = Report.read(nouns.folder)
    own = report.scores[report.scores["features"] == report.features[0]].set_index("person").drop("located")
    skill, luck, lines = accuracy_figure(report, table_4_1()["Table 4.1: Mitchell et al."]).data
    np.testing.assert_allclose(skill.y + 0.5, own.query("accuracy > chance_95")["accuracy"])
    np.testing.assert_allclose(luck.y + 0.5, own.query("accuracy <= chance_95")["accuracy"])
    assert (lines.y[0], lines.y[5], lines.y[-1]) == (0.83, 0.85, 0.77)


def test_a_duel_reads_the_same_fold_from_either_side(nouns):
    report = Report.read(nouns.folder)
    forwards, backwards = report.duel("dog", "house"), report.duel("house", "dog")
    assert forwards["first_own"].tolist() == backwards["second_own"].tolist()
    lead = forwards.eval("first_own + second_own - first_other - second_other")
    assert (lead > 0).tolist() == (forwards["told_apart"] == 1).tolist()
    with pytest.raises(NeurosemError, match="two different"):
        report.duel("dog", "dog")


def test_the_confusion_matrix_puts_each_pair_under_its_words(nouns):
    report = Report.read(nouns.folder)
    cells = confusion_figure(report).data[0]
    for row in report.pair_scores().iloc[::97].itertuples():
        assert cells.z[cells.y.index(row.first)][cells.x.index(row.second)] == pytest.approx(row.told_apart)


def assert_dog_is_on_the_left(model):
    assert model.maps("dog")[Status.MEASURED].volume.peak()[0] < -30
    volume = Volume.of(model.predict("dog"))
    x = volume.peak()[0]
    layout = slices_figure({"dog": volume}).layout
    left = next(note for note in layout.annotations if note.text == "L")
    low, high = layout[left.xref.split()[0].replace("x", "xaxis")].range
    assert x < -30 and (left.x < 0.5) == ((x - low) / (high - low) < 0.5)


@pytest.mark.parametrize("selection", [[], ["--voxels", 30]])
def test_fetched_files_are_fitted_by_default_with_left_on_the_left(
    tmp_path, monkeypatch, write_mitchell, atlas, selection
):
    monkeypatch.setenv("NEUROSEM_DATA", str(tmp_path))
    assert "neurosem fetch mitchell" in fit(tmp_path / "model").stderr
    (tmp_path / "mitchell").mkdir()
    for person in (1, 2):
        write_mitchell(tmp_path / "mitchell" / f"data-science-P{person}.mat", seed=person)
    assert fit(tmp_path / "model", "--penalty", 0.1, *selection).exit_code == 0
    model = BrainModel.open(tmp_path / "model", atlas)
    assert_dog_is_on_the_left(model)
    report = Report.read(model.folder)
    assert list(report.maps) == ["held-out r", "noise ceiling"]
    assert list(report.yardsticks()) == [CEILING]
    assert voxels_figure(report).layout.xaxis.title.text == "stable voxels"


@pytest.mark.parametrize("step", [10, -10])
def test_a_nifti_study_keeps_left_on_the_left_in_either_orientation(tmp_path, atlas, step):
    volumes = np.random.default_rng(0).normal(size=(11, 4, 4, 16))
    volumes[5 - 40 // step, 1, 1, [0, 8]] += 200
    affine = np.array([[step, 0, 0, -5 * step], [0, 10, 0, -30], [0, 0, 10, 0], [0, 0, 0, 1.0]])
    volumes[..., [0, 8]] -= 3  # Every other voxel responds least to "dog".
    nibabel.save(nibabel.Nifti1Image(volumes, affine), tmp_path / "scans.nii")
    (tmp_path / "words.txt").write_text("\n".join(WORDS * 2))
    result = fit(tmp_path / "model", tmp_path / "scans.nii", "--words", tmp_path / "words.txt", "--penalty", 0.1)
    assert result.exit_code == 0, result.output
    assert_dog_is_on_the_left(BrainModel.open(tmp_path / "model", atlas))


def test_stimuli_missing_from_the_vocabulary_are_named_or_skipped(tmp_path):
    scans = write_scans(tmp_path / "scans.npz", [*WORDS, "Wolf", "qzxv"])
    refused = fit(tmp_path / "model", scans)
    assert refused.exit_code == 1 and not (tmp_path / "model").exists()
    assert all(part in refused.stderr for part in ("1 of the 10 stimuli", '"qzxv"', "--skip-unknown"))
    skipped = fit(tmp_path / "model", scans, "--skip-unknown", "--permutations", 0)
    assert 'Left out the stimuli that have no features: "qzxv"' in skipped.stderr
    report = Report.read(BrainModel.open(tmp_path / "model").folder)
    assert report.words == (*WORDS, "Wolf")
    assert accuracy_figure(report).data[0].y[0] + 0.5 == report.headline()["accuracy"]
    assert similarity_figure(report).data[0].x[0] == report.headline()["rsa"]
    assert "--force" in fit(tmp_path / "model", scans).stderr


def test_own_features_need_no_vocabulary_and_their_scale_does_not_matter(tmp_path):
    words = [f"shape {number}" for number in range(8)]
    scans, values = write_scans(tmp_path / "scans.npz", words), np.random.default_rng(1).normal(size=(8, 2))
    reports = []
    for scale in (1, 1000):
        rows = [f"{word},{a * scale},{b * scale}" for word, (a, b) in zip(words, values, strict=True)]
        (tmp_path / "f.csv").write_text("\n".join(["word,round,large", *rows]))
        assert fit(tmp_path / "model", scans, "--features", f"mine={tmp_path / 'f.csv'}", "--force").exit_code == 0
        reports.append(Report.read(BrainModel.open(tmp_path / "model").folder))
    np.testing.assert_allclose(reports[0].cosines, reports[1].cosines, atol=2e-3)
    np.testing.assert_allclose(*(penalty_figure(report, "mine").data[-1].y for report in reports))


def test_a_model_finds_words_in_its_own_table_as_the_fit_did(tmp_path):
    rows = [f"{word.title()},{at},{at % 3}" for at, word in enumerate([*WORDS, "ice cream"])]
    (tmp_path / "ratings.csv").write_text("\n".join(["word,size,speed", *rows]))
    assert (
        fit(tmp_path / "model", write_scans(tmp_path / "a.npz"), "--features", tmp_path / "ratings.csv").exit_code == 0
    )
    features = BrainModel.open(tmp_path / "model").features
    assert features.of_words(["cat", "ice  cream"]).tolist() == [[1, 1, 1], [8, 2, 1]]


def test_people_are_cut_to_the_words_that_all_saw():
    first = make_study("a", np.arange(8.0).reshape(4, 2), ["dog", "cat", "car", "dog"])
    second = make_study("b", np.arange(4.0).reshape(2, 2), ["car", "dog"])
    studies, notes = shared_words([first, second])
    assert [study.images.tolist() for study in studies] == [[[3, 4], [4, 5]], [[2, 3], [0, 1]]]
    assert '"cat"' in notes[0]


def test_a_compared_prediction_owes_nothing_to_the_words_own_scan(atlas):
    trials = np.random.default_rng(0).normal(size=(16, 700))
    changed = trials.copy()
    changed[[0, 8]] = 5 * trials[0]
    features = choose_features("vectors", atlas, WORDS)
    before, after = (compare_in_study(make_study("s", each, WORDS * 2), features, "dog") for each in (trials, changed))
    assert len(before.predicted) == 500
    np.testing.assert_allclose(before.predicted, after.predicted)
    assert not np.allclose(before.measured, after.measured)


def test_a_stored_held_out_map_is_a_plain_ridge_without_the_word_and_owns_up_to_selection(tmp_path, atlas):
    scans = write_scans(tmp_path / "scans.npz", WORDS * 2)
    np.savez(scans, **np.load(scans), mni=np.random.default_rng(0).uniform(-40, 40, (20, 3)))
    assert fit(tmp_path / "model", scans, "--features", "vectors", "--penalty", 1, "--voxels", 10).exit_code == 0
    model = BrainModel.open(tmp_path / "model", atlas)
    features, others = choose_features("vectors", atlas, WORDS).matrix(WORDS), model.stimuli.measured[1:].astype(float)
    expected = Ridge(1).fit(features[1:], others - others.mean(axis=0)).predict(features[:1])[0]
    held_out = model.maps("dog")[Status.HELD_OUT]
    np.testing.assert_allclose(held_out.values, expected, atol=0.005)
    assert "chosen with it in view" in held_out.note
    with pytest.raises(NeurosemError, match="one brain model"):
        held_out - BrainModel.open("nouns", atlas).map("dog")


def test_verb_counts_equal_a_plain_count(small_corpus):
    vocabulary, bounds = small_corpus.vocabulary, small_corpus.sentences
    expected = np.zeros(len(vocabulary), int)
    forms = [vocabulary.index[form] for form in VERBS["run"]]
    for place in np.flatnonzero(np.isin(small_corpus.tokens, forms)):
        start, end = bounds[bounds <= place].max(), bounds[bounds > place].min()
        for other in {*range(max(start, place - 5), min(end, place + 6))} - {place}:
            expected[small_corpus.tokens[other]] += 1
    assert expected.sum() > 1000
    np.testing.assert_array_equal(count_verbs(small_corpus)[:, list(VERBS).index("run")], expected)


def test_verbs_are_counted_from_corpus_files(tmp_path, small_corpus_file, small_atlas):
    scans = write_scans(tmp_path / "scans.npz")
    result = fit(tmp_path / "model", scans, "--corpus", small_corpus_file, "--atlas", small_atlas.folder.path)
    assert result.exit_code == 0, result.output
    features = BrainModel.open(tmp_path / "model", small_atlas).features
    food, city = features.table.values[[features.table.row("food"), features.table.row("town")]]
    assert food[features.table.names.index("eat")] > city[features.table.names.index("eat")]
