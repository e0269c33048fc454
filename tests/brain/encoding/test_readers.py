import nibabel
import numpy as np
import pytest
from scipy.io import savemat

from neurosem_core import NeurosemError
from neurosem_core.brain.encoding.readers import load_studies, load_study
from neurosem_core.brain.encoding.study import make_study
from neurosem_core.brain.encoding.tables import read_feature_table, read_stimuli

WORDS = ["dog", "cat", "car"]
RAS = np.array([[20.0, 0, 0, -60], [0, 20, 0, -60], [0, 0, 20, -20], [0, 0, 0, 1]])


def write_nifti(folder, affine=RAS, words=WORDS * 2):
    """Six noisy volumes. "dog" excites voxel (1, 2, 1), which under RAS lies at (-40, -20, 0)."""
    volumes = np.random.default_rng(0).normal(size=(7, 6, 4, 6)).astype(np.float32)
    volumes[1, 2, 1, [0, 3]] += 20
    nibabel.save(nibabel.Nifti1Image(volumes, affine), folder / "scans.nii.gz")
    (folder / "words.txt").write_text("\n".join(words))
    return folder / "scans.nii.gz", folder / "words.txt"


def peak(study, word):
    return study.mni[study.images[study.words.index(word)].argmax()].tolist()


@pytest.mark.parametrize("index_type", [np.uint8, float])
def test_mitchells_layout(tmp_path, write_mitchell, index_type):
    study = load_study(write_mitchell(tmp_path / "data-science-P1.mat", index_type))
    assert (study.name, study.repetitions.shape, study.categories["car"]) == ("P1", (8, 3, 36), "vehicle")
    assert [-59.375, -21.875, 18] in study.mni.tolist()  # The makers' own example: (45, 30, 12).
    assert peak(study, "dog")[0] == -59.375


def test_mitchells_coordinates_agree_with_the_published_grid(tmp_path, write_mitchell, shared):
    study = load_study(write_mitchell(tmp_path / "P1.mat"))
    with np.load(shared / "fmri" / "mitchell" / "mask_P1.npz") as mask:
        np.testing.assert_allclose(study.mni[0], (mask["affine"] @ [6, 28, 10, 1])[:3])


@pytest.mark.parametrize(
    "content",
    [
        {"examples": np.eye(3, 5), "keyConcept": WORDS[::-1], "labelsConcept": np.array([[3], [2], [1]])},
        {"examples_passagesentences": np.eye(3, 5), "keySentences": WORDS},
    ],
)
def test_pereiras_layouts(tmp_path, content):
    cells = {key: np.array(value, object)[:, None] for key, value in content.items() if isinstance(value, list)}
    (tmp_path / "M01").mkdir()
    savemat(path := tmp_path / "M01" / "data_180concepts_pictures.mat", content | cells | {"meta": {"dimx": 88}})
    study = load_study(path)
    assert (study.name, study.words, study.mni) == ("M01 pictures", tuple(WORDS), None)
    np.testing.assert_array_equal(study.images, np.eye(3))


@pytest.mark.parametrize(
    "orientation", [[[0, 1], [1, 1], [2, 1]], [[0, -1], [1, 1], [2, 1]], [[2, -1], [0, -1], [1, 1]]]
)
def test_a_left_blob_stays_left_in_any_stored_orientation(tmp_path, orientation):
    scans, words = write_nifti(tmp_path)
    nibabel.save(nibabel.load(scans).as_reoriented(np.array(orientation)), turned := tmp_path / "turned.nii")
    study = load_study(turned, words)
    assert study.n_repetitions == 2
    assert peak(study, "dog") == [-40, -20, 0]


def test_a_mask_on_another_grid_picks_voxels_by_place(tmp_path):
    scans, words = write_nifti(tmp_path)
    left = np.zeros((15, 15, 15), np.uint8)
    left[8:] = 1
    las = np.array([[-10.0, 0, 0, 70], [0, 10, 0, -70], [0, 0, 10, -40], [0, 0, 0, 1]])
    nibabel.save(nibabel.Nifti1Image(left, las), tmp_path / "mask.nii")
    assert set(load_study(scans, words, tmp_path / "mask.nii").mni[:, 0]) == {-60, -40, -20}


@pytest.mark.parametrize("affine", [np.eye(4), RAS + np.eye(4, k=3) * 120])
def test_an_image_outside_mni_space_is_refused_unless_coordinates_are_dropped(tmp_path, affine):
    scans, words = write_nifti(tmp_path, affine)
    with pytest.raises(NeurosemError, match=r"not in MNI space.*--no-coordinates"):
        load_study(scans, words)
    assert load_study(scans, words, coordinates=False).mni is None


def test_mismatched_counts_are_both_named(tmp_path):
    with pytest.raises(NeurosemError, match="6 images, but 3 stimulus words"):
        load_study(*write_nifti(tmp_path, words=WORDS))
    with pytest.raises(NeurosemError, match="Transpose"):
        make_study("scans", np.eye(5, 3), WORDS)
    with pytest.raises(NeurosemError, match=r"5 voxels, but coordinates of shape \(4, 3\)"):
        make_study("scans", np.eye(3, 5), WORDS, np.zeros((4, 3)))


def test_nan_voxels_are_left_out_with_a_note_and_a_nan_image_is_named():
    trials = np.random.default_rng(0).normal(size=(3, 5))
    trials[1, 2] = np.nan
    study = make_study("scans", trials, WORDS, np.arange(15).reshape(5, 3))
    assert study.mni[:, 0].tolist() == [0, 3, 9, 12]
    assert "1 of 5 voxels, which are NaN" in study.notes[0]
    trials[1] = np.nan
    with pytest.raises(NeurosemError, match=r'NaN.*image 2 \("cat"\)'):
        make_study("scans", trials, WORDS)


def test_spellings_of_one_word_are_its_repetitions():
    study = make_study("scans", np.eye(4), ["dog", "cat", "DOG", " cat"])
    assert (study.words, study.n_repetitions) == (("dog", "cat"), 2)
    assert '"DOG"' in study.notes[0]


def test_arrays_and_tables_give_the_same_study(tmp_path):
    images = np.arange(12.0).reshape(3, 4)
    np.savez(tmp_path / "a.npz", betas=images, words=WORDS)
    np.save(tmp_path / "a.npy", images)
    (tmp_path / "a.csv").write_text("word,a,b,c,d\ndog,0,1,2,3\ncat,4,5,6,7\ncar,8,9,10,11\n")
    (tmp_path / "words.csv").write_text("word,category\ndog,animal\ncat,animal\ncar,vehicle\n")
    paths = [tmp_path / name for name in ("a.npz", "a.npy", "a.csv")]
    studies = load_studies(paths, [tmp_path / "words.csv"])
    for study in studies:
        np.testing.assert_array_equal(study.images, images)
        assert (study.words, study.categories["car"]) == (tuple(WORDS), "vehicle")
    assert [study.name for study in studies] == ["a.npz", "a.npy", "a.csv"]
    assert "no maps" in studies[0].notes[0]


def test_each_person_can_have_an_order_of_their_own(tmp_path):
    folders = [tmp_path / person / "func" for person in ("sub-01", "sub-02")]
    for folder in folders:
        folder.mkdir(parents=True)
    scans, tables = zip(write_nifti(folders[0]), write_nifti(folders[1], words=WORDS[::-1] * 2), strict=True)
    first, second = load_studies(scans, tables)
    assert (first.name, second.name, first.notes) == ("sub-01", "sub-02", ())
    assert peak(first, "dog") == peak(second, "car") == [-40, -20, 0]
    assert "in the order of" in load_studies(scans, tables[:1])[0].notes[0]
    with pytest.raises(NeurosemError, match="3 tables of words for 2 files"):
        load_studies(scans, [*tables, tables[0]])


def test_axes_of_length_one_change_nothing_and_a_scanner_header_is_noted(tmp_path):
    scans, words = write_nifti(tmp_path)
    image = nibabel.Nifti1Image(nibabel.load(scans).get_fdata()[..., None, :], RAS)
    image.set_sform(RAS, "scanner")
    image.to_filename(tmp_path / "afni.nii")
    nibabel.Nifti1Image(np.ones((7, 6, 4, 1), np.uint8), RAS).to_filename(tmp_path / "mask.nii")
    study = load_study(tmp_path / "afni.nii", words, tmp_path / "mask.nii")
    np.testing.assert_array_equal(study.trials, load_study(scans, words).trials)
    assert "in scanner space" in study.notes[0]


@pytest.mark.parametrize(("scale", "cause"), [(1, "voxel indices"), (0.003, "metres")])
def test_coordinates_in_other_units_are_refused(scale, cause):
    indices, images = np.argwhere(np.ones((2, 2, 2))) + 10, np.random.default_rng(0).normal(size=(3, 8))
    assert make_study("a", images, WORDS, 3 * indices).mni.max() == 33
    with pytest.raises(NeurosemError, match=cause):
        make_study("a", images, WORDS, scale * indices)


@pytest.mark.parametrize("kept", [0, 0.3, 0.9])
def test_truncated_files_are_named_as_such(tmp_path, write_mitchell, kept):
    scans, words = write_nifti(tmp_path)
    np.savez(tmp_path / "a.npz", images=np.eye(3), words=WORDS)
    for path in (scans, tmp_path / "a.npz", write_mitchell(tmp_path / "a.mat")):
        path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
        with pytest.raises(NeurosemError, match="cut off"):
            load_study(path, words)


def test_pickled_words_are_never_loaded(tmp_path):
    np.savez(tmp_path / "a.npz", images=np.eye(3), words=np.array(WORDS, object))
    with pytest.raises(NeurosemError, match="pickled"):
        load_study(tmp_path / "a.npz")


@pytest.mark.parametrize(
    "text",
    [
        "null\nword\ncar",
        "\ufeffWord\r\nnull\r\nword\r\n\r\ncar\r\n",
        "onset\ttrial_type\n1\tnull\n2\tword\n3\tcar\n",
        'My study;;\n;;\nrun; word ;\n1;"null";\n1;word;\n2;car;\n',
    ],
)
def test_stimulus_tables_as_people_save_them(tmp_path, text):
    (tmp_path / "t.csv").write_text(text, newline="")
    assert read_stimuli(tmp_path / "t.csv")[0] == ["null", "word", "car"]


@pytest.mark.parametrize(
    "text",
    [",size\nnan,1.5\ncat,-2", "Ratings\nword;size\nnan;1,5\ncat;-2", ",word,kind,size\n0,nan,a,1.5\n1,cat,b,-2"],
)
def test_feature_tables_as_people_save_them(tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    assert read_feature_table(tmp_path / "t.csv").to_dict() == {"size": {"nan": 1.5, "cat": -2}}


@pytest.mark.parametrize(("last", "words"), [("Total,4,6", ("dog", "cat")), ("total,4,1", ("dog", "cat", "total"))])
def test_a_row_of_sums_is_no_word(tmp_path, last, words):
    (tmp_path / "t.csv").write_text(f"word,a,b\ndog,1,2\ncat,3,4\n{last}")
    assert tuple(read_feature_table(tmp_path / "t.csv").index) == load_studies([tmp_path / "t.csv"])[0].words == words


def test_a_gap_in_a_feature_table_is_named_by_line(tmp_path):
    (tmp_path / "t.csv").write_text("word,a,b\ndog,1,2\ncat,NA,2")
    with pytest.raises(NeurosemError, match='line 3: "NA" is not a number'):
        read_feature_table(tmp_path / "t.csv")


def test_a_table_of_scans_may_repeat_a_word_and_one_of_features_may_not(tmp_path):
    (tmp_path / "t.csv").write_text("word,a,b\ndog,1,2\ncat,5,0\ndog,3,6\ncat,7,2")
    [study] = load_studies([tmp_path / "t.csv"])
    assert (study.words, study.n_repetitions, study.images.tolist()) == (("dog", "cat"), 2, [[2, 4], [6, 1]])
    with pytest.raises(NeurosemError, match='line 4: "dog" has other features'):
        read_feature_table(tmp_path / "t.csv")
