import errno
import json
import os
import signal

import numpy as np
import pytest

from neurosem_core import Atlas, NeurosemError
from neurosem_core.build import BuildSettings, build_atlas, pipeline
from neurosem_core.build.cluster import cluster_workers
from neurosem_core.build.workspace import open_workspace, workspace_of
from neurosem_core.corpus.readers import ReadOptions

QUICK = BuildSettings(n_topics=4, n_dims=32)


@pytest.fixture(scope="module")
def records(small_corpus_file):
    return [json.loads(line) for line in small_corpus_file.read_bytes().splitlines()[:250]]


@pytest.fixture(scope="module")
def corpus_file(records, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.jsonl"
    years = [*([1990, 2000, 2010] * 83), 2020]
    path.write_text("".join(json.dumps({**r, "year": year}) + "\n" for r, year in zip(records, years, strict=True)))
    return path


@pytest.fixture(scope="module")
def built(corpus_file, tmp_path_factory):
    return build_atlas(corpus_file, tmp_path_factory.mktemp("built") / "atlas", QUICK)


def assert_same_topics(atlas, other):
    assert atlas.labels == other.labels
    for name in ("words.json", "lda_shares.npy", "topic_words.npy", "topic_counts.npy", "topic_vectors.npy"):
        assert atlas.manifest["files"][name] == other.manifest["files"][name], name


def test_a_million_words_give_a_useful_atlas(small_atlas):
    assert {"films", "movie"} & set(small_atlas.neighbours("film")["word"])
    topics = small_atlas.topics()
    assert abs(topics["raw_cosine"].mean()) < 0.05
    assert topics["aligned_cosine"].mean() > 0.45


def test_a_stopped_build_goes_on_with_its_finished_topics(corpus_file, built, tmp_path):
    def interrupt(stage, fraction):
        if stage == "Topic spaces" and fraction > 0:
            raise KeyboardInterrupt

    out = tmp_path / "atlas"
    with pytest.raises(KeyboardInterrupt):
        build_atlas(corpus_file, out, QUICK, progress=interrupt)
    assert not out.exists()
    finished = {path: path.stat().st_mtime_ns for path in workspace_of(out).rglob("codes.npy")}
    assert len(finished) >= 2
    stages = set()

    def watch(stage, fraction):
        stages.add(stage)
        assert finished == {path: path.stat().st_mtime_ns for path in finished}

    assert_same_topics(build_atlas(corpus_file, out, QUICK, progress=watch), built)
    assert not stages & {"Reading", "Topics", "Word vectors"}
    assert [path.name for path in tmp_path.iterdir()] == ["atlas"]


def test_a_full_disk_leaves_the_old_atlas_and_the_stages(corpus_file, built, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(pipeline, "train_topic_spaces", fail)
    with pytest.raises(NeurosemError, match="no room"):
        build_atlas(corpus_file, built.folder.path, QUICK, replace=True)
    assert Atlas.open(built.folder.path).fingerprint == built.fingerprint
    assert any(workspace_of(built.folder.path).glob("global-*"))


def test_labels_make_ordered_spaces_and_a_thin_one_is_reported(corpus_file, tmp_path):
    settings = BuildSettings(n_dims=32, topic_megabytes=0.1)
    atlas = build_atlas(corpus_file, tmp_path / "atlas", settings, ReadOptions(by="year"))
    assert (atlas.labels, atlas.ordered) == (["1990", "2000", "2010"], True)
    assert 'Left out "2020"' in atlas.manifest["notes"][0]
    assert sum(atlas.manifest["files"][f"topic_{part}.npy"]["bytes"] for part in ("vectors", "words", "counts")) < 101e3
    assert np.linalg.norm(atlas.vector("the", "2000")) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("text", ["", "?!\n", "one two three", "a few words\n" * 100])
def test_too_little_text_is_told_what_is_needed_and_leaves_nothing(tmp_path, text):
    (tmp_path / "corpus.txt").write_text(text)
    with pytest.raises(NeurosemError, match=r"million|1,000,000"):
        build_atlas(tmp_path / "corpus.txt", tmp_path / "atlas")
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.txt"]


def test_a_build_keeps_out_of_others_folders(corpus_file, tmp_path):
    with open_workspace(tmp_path / "busy"), pytest.raises(NeurosemError, match="Another build"):
        build_atlas(corpus_file, tmp_path / "busy")
    (tmp_path / "atlas.building" / "mine").mkdir(parents=True)
    with pytest.raises(NeurosemError, match="something else is there"):
        build_atlas(corpus_file, tmp_path / "atlas")
    assert (tmp_path / "atlas.building" / "mine").exists()


def test_a_cluster_that_loses_a_worker_builds_the_same_topics(corpus_file, built, tmp_path):
    from distributed import Client, LocalCluster

    local = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with local, Client(local, set_as_default=False) as client, cluster_workers(local.scheduler_address) as workers:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(stage, fraction):
            if stage == "Topic spaces" and fraction > 0 and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        atlas = build_atlas(corpus_file, tmp_path / "atlas", QUICK, workers=workers, progress=kill_one)
    assert not victims
    assert_same_topics(atlas, built)
