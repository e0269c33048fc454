import json
import lzma
from dataclasses import replace

import nibabel
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import ndimage, sparse
from sklearn.metrics import roc_auc_score

from neurosem_core import BrainModel, NeurosemError
from neurosem_core.brain.literature.density import PaperMaps
from neurosem_core.brain.literature.fit import fit_literature
from neurosem_core.brain.literature.papers import read_papers
from neurosem_core.brain.literature.scoring import two_vs_two, word_folds, word_scores
from neurosem_core.brain.store import read_arrays
from neurosem_core.cli import main

N = 640
TERMS = [f"t{i}" for i in range(240)]
AFFINE = np.array([[8.0, 0, 0, -48], [0, 8, 0, -32], [0, 0, 8, -32], [0, 0, 0, 1]])


def write_papers(folder, peaks=None):
    """Papers that use t0 report peaks on the left, and those that use t1 on the right. Other terms mean nothing."""
    rng, side = np.random.default_rng(0), np.arange(N) % 2
    counts = (rng.random((N, len(TERMS))) < 0.02).astype(np.uint8)
    counts[:, :2] = 3 * np.eye(2)[side]
    if peaks is None:
        mm = rng.normal(0, 8, (3 * N, 3)) + np.outer(np.repeat(64 * side - 32, 3), [1, 0, 0])
        peaks = pd.DataFrame(mm.round(), columns=list("xyz")).assign(pmid=np.repeat(1000 + np.arange(N), 3))
    folder.mkdir()
    peaks.to_csv(folder / "peaks.csv.xz", index=False)
    (folder / "papers.txt").write_text("\r\n".join(str(1000 + i) for i in range(N)), "utf-8-sig")
    (folder / "titles.txt.xz").write_bytes(lzma.compress("".join(f"Paper {1000 + i}\n" for i in range(N)).encode()))
    (folder / "vocabulary_wide.txt").write_text("\n".join(TERMS))
    sparse.save_npz(folder / "terms_wide.npz", sparse.csc_array(counts))
    nibabel.Nifti1Image(np.ones((13, 9, 9), np.uint8), AFFINE).to_filename(folder / "mask.nii.gz")
    return peaks


@pytest.fixture(scope="module")
def planted(atlas_of):
    return atlas_of(TERMS, np.random.default_rng(1).normal(size=(len(TERMS), 6)))


def test_the_command_recovers_planted_places_and_test_papers_change_nothing(planted, tmp_path):
    peaks = write_papers(tmp_path / "a")
    arguments = ["fit-literature", tmp_path / "a", "--out", tmp_path / "m", "--atlas", planted.folder.path, "--json"]
    facts = json.loads(CliRunner().invoke(main, list(map(str, arguments))).stdout)
    model = BrainModel.open(tmp_path / "m", planted)
    assert [model.map(term).volume.peak() for term in ("t0", "t1")] == [(-32, 0, 0), (32, 0, 0)]
    assert [model.map(term).trust.level for term in ("t0", "t9")] == ["high", "low"]
    assert facts["test"]["two_vs_two"] == pytest.approx(0.75, abs=0.06)  # Pairs from one side are guesses.
    papers = model.source.papers("t1")
    assert (papers["pmid"] % 2 == 1).all()
    assert papers["title"].tolist() == [f"Paper {pmid}" for pmid in papers["pmid"]]

    before = read_arrays(model.folder, "evidence.npz")
    peaks.loc[peaks["pmid"].isin(before["test_pmids"]), "x"] *= -1
    write_papers(tmp_path / "b", peaks)
    assert fit_literature(tmp_path / "b", tmp_path / "n", planted)["test"]["two_vs_two"] < 0.35
    again = BrainModel.open(tmp_path / "n", planted)
    np.testing.assert_array_equal(again.values(TERMS), model.values(TERMS))
    np.testing.assert_array_equal(read_arrays(again.folder, "evidence.npz")["calibration"], before["calibration"])


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("peaks.csv.xz", lambda old: old[:200], "peaks.csv.xz cannot be read"),
        ("terms_wide.npz", lambda old: old[:200], "terms_wide.npz cannot be read"),
        ("mask.nii.gz", lambda old: b"no image", "mask.nii.gz cannot be read"),
        ("papers.txt", lambda old: old + b"\n7", "641 papers, 640 titles"),
        ("papers.txt", lambda old: old.replace(b"1001", b"7"), "row 4"),
        ("vocabulary_wide.txt", lambda old: old.replace(b"t", b"mot"), "has 0 of the papers' terms"),
    ],
)
def test_bad_files_are_refused_by_name(planted, tmp_path, name, change, message):
    write_papers(data := tmp_path / "data")
    (data / name).write_bytes(change((data / name).read_bytes()))
    with pytest.raises(NeurosemError, match=message):
        fit_literature(data, tmp_path / "out", planted)
    assert not (tmp_path / "out").exists()


@pytest.fixture(scope="module")
def papers(shared):
    return read_papers(shared / "fmri" / "literature")


def smoothed(papers, row):
    """A paper's map, by SciPy."""
    grid = np.zeros(papers.mask.shape, np.float32)
    ijk = np.rint((papers.peaks_mm[papers.peak_paper == row] - papers.affine[:3, 3]) / 4).astype(int)
    np.add.at(grid, tuple(ijk[((ijk >= 0) & (ijk < grid.shape)).all(axis=1)].T), 1)
    values = ndimage.gaussian_filter(grid, 12 / 2.3548 / 4, mode="constant")[papers.mask]
    return values / max(np.linalg.norm(values), 1e-12)


def test_products_with_the_papers_maps_equal_those_with_scipys(papers):
    first = papers.peak_paper < 12
    few = replace(papers, pmids=papers.pmids[:12], peaks_mm=papers.peaks_mm[first], peak_paper=papers.peak_paper[first])
    maps, dense = PaperMaps.of(few, 12), np.array([smoothed(papers, row) for row in range(12)])
    np.testing.assert_allclose(maps.mix(np.eye(12, dtype=np.float32)).T, dense, atol=1e-4)
    np.testing.assert_allclose(maps.project(dense.T), dense @ dense.T, atol=1e-3)


def test_scores_equal_their_definitions():
    rng = np.random.default_rng(0)
    cosines = rng.normal(size=(9, 9)) + np.eye(9)
    wins = [cosines[i, i] + cosines[j, j] > cosines[i, j] + cosines[j, i] for i in range(9) for j in range(i)]
    assert two_vs_two(cosines).mean() == pytest.approx(np.mean(wins))
    codes, observed, uses = rng.normal(size=(5, 4)), rng.normal(size=(40, 4)), rng.random((40, 5)) < 0.3
    expected = [roc_auc_score(uses[:, term], observed @ codes[term]) for term in range(5)]
    np.testing.assert_allclose(word_scores(codes, sparse.csr_array(uses), observed)["score"], expected)


def test_folds_hide_all_the_papers_of_many_words(papers):
    uses = papers.counts > 0
    folds = word_folds(uses, 5, np.random.default_rng(0))
    by_fold = uses.T @ np.eye(5)[folds]
    assert np.sum((by_fold.max(axis=1) == by_fold.sum(axis=1)) & (by_fold.sum(axis=1) >= 5)) > 100
    assert np.bincount(folds).min() > len(folds) / 7


def test_the_embedded_model_as_stored_tells_held_out_papers_apart(literature, papers):
    """Measured afresh: SciPy's maps, and the model's public predictions."""
    stored = read_arrays(literature.folder, "evidence.npz")
    assert not set(stored["test_pmids"]) & set(stored["pmids"])
    train, test = (np.flatnonzero(np.isin(papers.pmids, stored[name])) for name in ("pmids", "test_pmids"))
    known = [column for column, term in enumerate(papers.terms) if term in literature.atlas]
    counts = papers.counts[:, known]
    weights = counts.multiply(np.log((1 + len(train)) / (1 + (counts[train] > 0).sum(axis=0)))).tocsr()[test[:600]]
    weights = weights.multiply(1 / sparse.linalg.norm(weights, axis=1)[:, None])
    features = weights @ literature.features.of_words([papers.terms[column] for column in known])
    predicted = literature.weights.forward(features.astype(np.float32))
    observed = np.array([smoothed(papers, row) for row in test[:600]])
    predicted, observed = (maps - maps.mean(axis=0) for maps in (predicted, observed))
    predicted, observed = (maps / np.linalg.norm(maps, axis=1, keepdims=True) for maps in (predicted, observed))
    accuracy = two_vs_two(predicted @ observed.T).mean()
    assert accuracy >= 0.85
    assert accuracy == pytest.approx(literature.facts["test"]["two_vs_two"], abs=0.02)
