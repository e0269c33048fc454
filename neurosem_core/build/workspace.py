"""The folder beside a build's target where finished stages wait, so that a stopped build can go on."""

import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from neurosem_core import __version__
from neurosem_core.errors import NeurosemError
from neurosem_core.storage import digest

_LOCK = "neurosem-build.lock"
_MARK = "neurosem-build.txt"
_EXPLANATION = "Finished stages of a neurosem build. Run the same build to go on, or delete this folder.\n"


def workspace_of(target: Path) -> Path:
    target = target.resolve()
    return target.with_name(f"{target.name}.building")


def save_once(folder: Path, fill: Callable[[Path], object]) -> Path:
    """Have `fill` write the folder unless it exists. It appears whole or not at all, even if two workers race."""
    if not folder.exists():
        scratch = folder.with_name(f"{folder.name}.{uuid.uuid4().hex[:8]}.partial")
        scratch.mkdir(parents=True)
        try:
            fill(scratch)
            if not folder.exists():
                scratch.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return folder


@dataclass(frozen=True)
class Workspace:
    folder: Path

    def place(self, name: str, inputs: Any) -> Path:
        """Where the stage's result for these inputs belongs. Its results for other inputs are deleted."""
        place = self.folder / f"{name}-{digest([__version__, inputs])}"
        for stale in self.folder.glob(f"{name}-*"):
            if stale != place:
                shutil.rmtree(stale)
        return place

    def stage(self, name: str, inputs: Any, fill: Callable[[Path], object]) -> Path:
        """The stage's result, made now unless an earlier run made it from the same inputs."""
        return save_once(self.place(name, inputs), fill)


@contextmanager
def open_workspace(target: Path) -> Iterator[Workspace]:
    """Hold the target's workspace. It is deleted on success, and on a failure that left no training in it."""
    folder = workspace_of(target)
    if folder.exists() and not (folder / _MARK).is_file() and (folder.is_file() or any(folder.iterdir())):
        raise NeurosemError(f"The build needs {folder} for its stages, but something else is there. Move it.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).write_text(_EXPLANATION)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise NeurosemError(f"Another build is writing {target}. Wait for it, or name another folder.") from None
    disposable = False
    try:
        yield Workspace(folder)
        disposable = True
    except NeurosemError:
        disposable = not any(folder.glob("global-*"))
        raise
    finally:
        lock.release()
        if disposable:
            shutil.rmtree(folder, ignore_errors=True)
