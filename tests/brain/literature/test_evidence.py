import json
import subprocess
import sys

import nibabel
import numpy as np
import pytest
from click.testing import CliRunner

from neurosem_core.brain.maps import Status
from neurosem_core.cli import main


@pytest.mark.parametrize(
    ("word", "landmark"),
    [("face", (45, -45, -15)), ("music", (-55, -15, 5)), ("finger", (-45, -25, 55)), ("reward", (15, 15, -5))],
)
def test_a_leading_peak_lies_where_raw_counts_of_peaks_put_it(literature, word, landmark):
    peaks = literature.map(word).peaks(k=2)[["x", "y", "z"]].to_numpy()
    assert np.linalg.norm(peaks - landmark, axis=1).min() < 15


def test_language_is_on_the_left_in_the_image_too(literature):
    image = literature.predict("sentence")
    peak = np.unravel_index(image.get_fdata().argmax(), image.shape)
    assert nibabel.affines.apply_affine(image.affine, peak)[0] < -40
    assert image.header.get_value_label("sform_code") == "mni"


def test_trust_is_calibrated_and_tells_granite_from_pain(literature):
    pain, granite = literature.map("pain"), literature.map("granite")
    assert (pain.status, pain.trust.level) == (Status.TRAINED_ON, "high")
    assert (granite.status, granite.trust.level) == (Status.HELD_OUT, "low")
    groups = [row for rows in literature.facts["trust"].values() for row in rows if row["words"] >= 200]
    assert {row["in_training"] for row in groups} == {True, False}
    assert max(abs(row["expected"] - row["measured"]) for row in groups) < 0.03


def test_papers_are_a_words_own_and_then_its_neighbours(literature):
    papers = literature.source.papers("Music")
    assert papers["title"].str.contains("music", case=False).mean() >= 0.8
    assert papers["link"][0] == f"https://pubmed.ncbi.nlm.nih.gov/{papers['pmid'][0]}/"
    papers = literature.source.papers("guitar")
    assert (papers["uses"] == "guitar").sum() == literature.source.n_papers("guitar") < len(papers) == 10


def test_the_command_writes_the_map_and_keeps_what_was_there(literature, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, ["brain", *map(str, arguments)])

    answer = json.loads(run("Hammer", "--out", tmp_path / "map.nii.gz", "--json").stdout)
    assert answer["peaks"][0]["region"] == literature.map("hammer").peaks()["region"][0]
    for arguments, message in [
        (["pain", "--out", tmp_path / "map.nii.gz"], "--force"),
        (["pain", "--out", tmp_path / "map.png"], ".nii.gz"),
        (["hammmer"], "Did you mean hammer"),
    ]:
        refused = run(*arguments)
        assert (refused.exit_code, refused.stdout) == (1, "")
        assert message in refused.stderr
    np.testing.assert_allclose(nibabel.load(tmp_path / "map.nii.gz").dataobj, literature.predict("hammer").dataobj)
    assert "extrapolation" in run("loud music").stdout


def test_the_strip_of_slices_imports_no_slow_library():
    code = """
import sys
from neurosem_core import BrainModel
from neurosem_core.figures.brain import strip_figure
strip_figure(BrainModel.open("literature").map("pain").volume)
print(*{"nilearn", "sklearn", "matplotlib", "numba", "scipy.sparse", "scipy.linalg"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
