import pickle
import time

import pytest

from neurosem_core import Atlas, NeurosemError
from neurosem_core.atlas.store import ATLAS
from neurosem_core.exchange.jobs import Job, Request, list_jobs, start_job
from neurosem_core.exchange.library import Shelf
from neurosem_core.exchange.worker import run_job


def finished(job):
    while (status := job.status()).state == "running":
        time.sleep(0.05)
    return status


@pytest.fixture
def uploads(tmp_path):
    (tmp_path / "uploads").mkdir()
    (tmp_path / "uploads" / "a.txt").write_text("cat 1 0\ndog 1 1\n")
    return tmp_path / "uploads"


def test_a_cancelled_job_resumes_without_the_tab_that_began_it(tmp_path, uploads):
    home, shelf = tmp_path / "jobs", Shelf(tmp_path / "atlases")
    request = Request("import", [str(uploads / "a.txt")], str(shelf.new_folder("pets")), {}, {})
    start_job(home, request, uploads).cancel()
    (uploads / "a.txt").unlink()
    [job] = list_jobs(home)
    assert job.status().state == "stopped"
    with pytest.raises(NeurosemError, match="unfinished"):
        start_job(home, request, uploads)
    job.resume()
    with pytest.raises(NeurosemError, match="still running"):
        job.resume()
    assert finished(job).state == "done"
    assert not job.uploads.exists()
    job.discard()
    assert not list_jobs(home)
    assert "dog" in Atlas.open(shelf.entries()["pets"])


def test_no_job_loads_a_pickle(tmp_path, uploads, monkeypatch):
    monkeypatch.setattr(Job, "_launch", run_job)
    (uploads / "a.txt").write_bytes(pickle.dumps("anything"))
    request = Request("import", [str(uploads / "a.txt")], str(tmp_path / "out"), {"allow_pickle": True}, {})
    status = start_job(tmp_path / "jobs", request, uploads).status()
    assert status.state == "failed"
    assert status.message.startswith("a.txt is a pickle")


@pytest.mark.parametrize("name", ["", "..", "../up", "a/b", ".hidden", "x.building", "Embedded", "n" * 61])
def test_names_cannot_leave_the_shelf_or_hide_an_entry(tmp_path, name):
    with pytest.raises(NeurosemError):
        Shelf(tmp_path, ("embedded",)).new_folder(name)


def test_removal_deletes_only_the_shelfs_own_atlases(tmp_path):
    shelf = Shelf(tmp_path / "shelf")
    for folder in (tmp_path / "mine", shelf.new_folder("mine"), shelf.new_folder("annotated")):
        with ATLAS.create(folder, {}):
            pass
    (shelf.folder / "annotated" / "notes.txt").write_text("keep")
    assert shelf.link(tmp_path / "mine") == shelf.link(tmp_path / "mine") == "mine-2"
    shelf.remove("mine-2", ATLAS)
    shelf.remove("mine", ATLAS)
    with pytest.raises(NeurosemError, match=r"notes\.txt"):
        shelf.remove("annotated", ATLAS)
    assert list(shelf.entries()) == ["annotated"]
    assert (tmp_path / "mine" / "manifest.json").exists()


@pytest.mark.parametrize("out", [".", ".."])
def test_a_job_with_no_name_deletes_nothing(tmp_path, uploads, out):
    with pytest.raises(NeurosemError, match="no name"):
        start_job(tmp_path / "jobs", Request("import", [str(uploads / "a.txt")], out, {}, {}))
    assert (uploads / "a.txt").is_file()
