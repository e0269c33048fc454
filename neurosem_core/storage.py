"""Folders of arrays and JSON under a manifest: how atlases and brain models are stored.

Nothing is pickled. A folder is written beside its target and renamed at the end, so a crash leaves the old one whole.
"""

import json
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import xxhash

from neurosem_core.errors import NeurosemError

MANIFEST = "manifest.json"


def digest(value: Any) -> str:
    """A short fingerprint of anything that JSON can hold."""
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def checksum(path: Path) -> str:
    """The file's XXH3 hash, which is quick enough to check at every opening."""
    with path.open("rb") as file:
        return file_digest(file, xxhash.xxh3_64).hexdigest()


def replace_file(path: Path, content: bytes) -> None:
    """Write the file in one step: no reader sees half of it, and a failure leaves the old one whole."""
    path = path.resolve()
    scratch = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        scratch.write_bytes(content)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def is_stored(folder: Path) -> bool:
    """Whether a `Format` wrote this folder. Other programs have manifests too."""
    if not (folder / MANIFEST).is_file():
        return False
    with (folder / MANIFEST).open("rb") as file:
        return b'"format_version"' in file.read(100)


def write_json(path: Path, value: Any) -> None:
    replace_file(path, orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY))


def read_json(path: Path) -> Any:
    return orjson.loads(path.read_bytes())


def map_array(path: Path) -> np.ndarray:
    """A read-only array over an `.npy` file, paged in as it is used."""
    return np.asarray(np.load(path, mmap_mode="r"))


@dataclass(frozen=True)
class Format:
    """A kind of stored folder, and the newest version of it that this release writes and reads."""

    kind: str
    version: int

    def check_target(self, target: Path, replace: bool) -> None:
        """Refuse a target whose replacement would lose anything that the user did not give up."""
        if not target.exists() or (target.is_dir() and not any(target.iterdir())):
            return
        try:
            manifest = read_json(target / MANIFEST)
            ours = manifest["kind"] == self.kind
            listed = {*manifest["files"], MANIFEST}
        except (OSError, ValueError, KeyError, TypeError):
            ours = False
        if not ours:
            raise NeurosemError(f"{target} exists and is no neurosem {self.kind}. Name a new or empty folder.")
        if not replace:
            raise NeurosemError(f"The {self.kind} {target} exists. Name another folder, or pass --force to replace it.")
        if others := sorted(path.name for path in target.iterdir() if path.name not in listed):
            raise NeurosemError(f"Replacing {target} would delete {others[0]}, which is not part of it. Move it first.")

    @contextmanager
    def create(self, target: Path, fields: Mapping[str, Any], replace: bool = False) -> Iterator[Path]:
        """Yield an empty folder to fill. On success it gets a manifest with `fields`, and becomes `target`."""
        target = target.resolve()
        self.check_target(target, replace)
        scratch = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.partial")
        scratch.mkdir(parents=True)
        try:
            yield scratch
            files = {p.name: {"bytes": p.stat().st_size, "xxh3": checksum(p)} for p in sorted(scratch.iterdir())}
            manifest = {"kind": self.kind, "format_version": self.version, **fields, "files": files}
            (scratch / MANIFEST).write_text(json.dumps(manifest, indent=1, ensure_ascii=False) + "\n", "utf-8")
            self.check_target(target, replace)
            _swap(scratch, target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def open(self, path: Path) -> "Folder":
        """Read the manifest, and check that every file that it lists is there and whole."""
        if not (path / MANIFEST).is_file():
            raise NeurosemError(f"{path} is no neurosem {self.kind}: it has no {MANIFEST}. Check the folder's name.")
        try:
            manifest = read_json(path / MANIFEST)
            if manifest["kind"] != self.kind:
                raise NeurosemError(f"{path} holds a neurosem {manifest['kind']}, where the {self.kind} was expected.")
            if manifest["format_version"] > self.version:
                raise NeurosemError(
                    f"The {self.kind} {path} has format version {manifest['format_version']}, and this neurosem "
                    f"reads up to version {self.version}. Upgrade neurosem."
                )
            files = [(name, entry["bytes"], entry["xxh3"]) for name, entry in manifest["files"].items()]
        except (ValueError, KeyError, TypeError, AttributeError):
            raise _damaged(self.kind, path, f"{MANIFEST} cannot be read") from None
        for name, size, expected in files:
            if Path(name).name != name or not (path / name).is_file():
                raise _damaged(self.kind, path, f"{name} is missing")
            if (found := (path / name).stat().st_size) != size:
                raise _damaged(self.kind, path, f"{name} has {found:,} bytes where {size:,} were written")
            if checksum(path / name) != expected:
                raise _damaged(self.kind, path, f"{name} fails its checksum")
        return Folder(path.resolve(), manifest)


@dataclass(frozen=True, eq=False)
class Folder:
    """An opened folder, whose files are known to be as they were written."""

    path: Path
    manifest: dict[str, Any]

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever any file does."""
        return digest(self.manifest["files"])

    def __contains__(self, name: str) -> bool:
        return name in self.manifest["files"]

    def file(self, name: str) -> Path:
        if name not in self:
            raise _damaged(self.manifest["kind"], self.path, f"{MANIFEST} does not list {name}")
        return self.path / name

    def unchanged_file(self, name: str) -> Path:
        """As `file`, for one that is read long after the opening, when the folder may have been replaced."""
        path = self.file(name)
        if not path.is_file() or checksum(path) != self.manifest["files"][name]["xxh3"]:
            kind = self.manifest["kind"]
            raise NeurosemError(f"The {kind} {self.path} has changed since it was opened. Open it again.")
        return path

    def array(self, name: str) -> np.ndarray:
        return map_array(self.file(name))

    def json(self, name: str) -> Any:
        return read_json(self.file(name))


def _damaged(kind: str, path: Path, cause: str) -> NeurosemError:
    return NeurosemError(f"The {kind} {path} is damaged: {cause}. Copy it again from its source, or rebuild it.")


def _swap(new: Path, target: Path) -> None:
    if not target.exists():
        new.rename(target)
        return
    old = target.rename(new.with_suffix(".old"))
    try:
        new.rename(target)
    except BaseException:
        old.rename(target)
        raise
    shutil.rmtree(old)
