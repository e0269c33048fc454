import json

import numpy as np
import pytest

from neurosem_core import NeurosemError
from neurosem_core.storage import Format, is_stored, replace_file

KIND = Format("atlas", 2)


def write(target, value=1, replace=False):
    with KIND.create(target, {}, replace) as folder:
        np.save(folder / "a.npy", np.full(100, value))


@pytest.fixture
def stored(tmp_path):
    write(tmp_path / "stored")
    return tmp_path / "stored"


def test_a_late_read_never_gets_a_file_of_the_folders_replacement(stored):
    folder = KIND.open(stored)
    assert np.load(folder.unchanged_file("a.npy"))[0] == 1
    write(stored, 2, replace=True)
    with pytest.raises(NeurosemError, match="has changed since it was opened"):
        folder.unchanged_file("a.npy")


def test_it_is_replaced_only_when_told_to(stored):
    with pytest.raises(NeurosemError, match="--force"):
        write(stored, 2)
    old = KIND.open(stored).array("a.npy")
    write(stored, 2, replace=True)
    assert (old[0], KIND.open(stored).array("a.npy")[0]) == (1, 2)
    assert [path.name for path in stored.parent.iterdir()] == ["stored"]


def test_nothing_of_the_users_is_deleted(stored, tmp_path):
    (stored / "thesis.tex").write_text("mine")
    for target in (stored, tmp_path, stored / "thesis.tex"):
        with pytest.raises(NeurosemError):
            write(target, replace=True)
    assert (stored / "thesis.tex").read_text() == "mine"


def test_a_failed_write_leaves_the_old_folder_whole(stored):
    with pytest.raises(KeyboardInterrupt), KIND.create(stored, {}, replace=True):
        raise KeyboardInterrupt
    assert KIND.open(stored).array("a.npy")[0] == 1
    assert [path.name for path in stored.parent.iterdir()] == ["stored"]


@pytest.mark.parametrize(
    ("name", "harm", "message"),
    [
        ("a.npy", lambda path: path.unlink(), "a.npy is missing"),
        ("a.npy", lambda path: path.write_bytes(path.read_bytes()[:-1]), "a.npy has 927 bytes"),
        ("a.npy", lambda path: path.write_bytes(path.read_bytes()[:-1] + b"x"), "a.npy fails its checksum"),
        ("manifest.json", lambda path: path.write_text("{"), "manifest.json cannot be read"),
        ("manifest.json", lambda path: path.unlink(), "has no manifest.json"),
        ("manifest.json", lambda path: path.write_text(json.dumps({"kind": "atlas", "format_version": 3})), "Upgrade"),
    ],
)
def test_damage_is_refused_by_name(stored, name, harm, message):
    harm(stored / name)
    with pytest.raises(NeurosemError, match=message):
        KIND.open(stored)


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    replace_file(tmp_path / "a", b"old")
    with pytest.raises(TypeError):
        replace_file(tmp_path / "a", None)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", b"old")]


def test_only_our_own_manifest_makes_a_stored_folder(stored, tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "a web app"}')
    (tmp_path / "odd" / "manifest.json").mkdir(parents=True)
    assert [is_stored(folder) for folder in (stored, tmp_path, tmp_path / "odd")] == [True, False, False]
