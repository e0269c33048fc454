"""What each format version stored must open, whole, in every later release.

A sample is never rewritten. `format-N.tar.xz` holds an atlas built from seeded random text, a brain model fitted on it
to seeded random scans, and the answers that both gave when they were made.
"""

import json
import tarfile
from pathlib import Path

import pytest

from neurosem_core import Atlas, BrainModel
from neurosem_core.atlas.store import ATLAS
from neurosem_core.brain.store import FORMAT

SAMPLES = sorted(Path(__file__).parent.glob("format-*.tar.xz"))


def test_the_current_versions_have_a_sample():
    versions = set()
    for sample in SAMPLES:
        with tarfile.open(sample) as archive:
            manifests = [json.load(archive.extractfile(f"{name}/manifest.json")) for name in ("atlas", "model")]
        versions |= {(manifest["kind"], manifest["format_version"]) for manifest in manifests}
    assert {(ATLAS.kind, ATLAS.version), (FORMAT.kind, FORMAT.version)} <= versions


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_sample_gives_the_answers_that_it_gave(sample, tmp_path):
    with tarfile.open(sample) as archive:
        archive.extractall(tmp_path, filter="data")
    stored = json.loads((tmp_path / "answers.json").read_text())
    atlas, word = Atlas.open(tmp_path / "atlas"), stored["word"]
    topics = atlas.topics_of(word)
    assert topics[["topic", "label", "count"]].to_numpy().tolist() == stored["topics"]
    assert atlas.neighbours(word)["word"].tolist() == stored["neighbours"]
    assert atlas.vector(word, topics["topic"][0]) == pytest.approx(stored["aligned"], abs=1e-4)
    assert atlas.anchors()["word"][:10].tolist() == stored["anchors"]
    assert atlas.topic_posterior(stored["sentence"]) == pytest.approx(stored["posterior"], abs=1e-3)
    assert [sense.share for sense in atlas.senses(word)] == pytest.approx(stored["shares"])
    assert atlas.disambiguate(word, stored["sentence"]).argmax() == stored["sense"]
    assert len(atlas.concordance(word)) == stored["uses"]
    image = BrainModel.open(tmp_path / "model", atlas).predict(word).get_fdata()
    assert [image.min(), image.max()] == pytest.approx(stored["extremes"], rel=1e-3)
