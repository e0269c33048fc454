"""Builds and imports in processes of their own.

All that is known of a job lies in its folder, so any tab or server can watch it, cancel it or take it up again.
"""

import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import psutil
from filelock import FileLock

from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.storage import read_json, write_json

_REQUEST, _STATUS, _PROCESS = "request.json", "status.json", "process.json"


@dataclass(frozen=True)
class Request:
    """`options` are the fields of `ReadOptions` or `VectorOptions`, and `settings` those of `BuildSettings`."""

    kind: Literal["build", "import"]
    paths: Sequence[str]
    out: str
    options: dict[str, Any]
    settings: dict[str, Any]


@dataclass(frozen=True)
class Status:
    """`finished` are the stages before `stage`. A job that was cancelled or killed is "stopped"."""

    state: Literal["running", "done", "failed", "stopped"] = "running"
    stage: str = "Starting"
    fraction: float = 0
    finished: Sequence[str] = ()
    seconds: float = 0
    message: str = ""


@dataclass(frozen=True)
class Job:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def uploads(self) -> Path:
        return self.folder / "uploads"

    @property
    def log(self) -> Path:
        return self.folder / "log.txt"

    def request(self) -> Request:
        return Request(**read_json(self.folder / _REQUEST))

    def status(self) -> Status:
        alive = self._process() is not None  # Asked first: a job that ends in between has then written its last word.
        status = Status(**read_json(self.folder / _STATUS))
        return replace(status, state="stopped") if status.state == "running" and not alive else status

    def report(self, status: Status) -> None:
        write_json(self.folder / _STATUS, status)

    def resume(self) -> None:
        """Run a stopped or failed job again. A build reuses its finished stages."""
        with _sole_job(self.folder.parent):
            self._launch()

    def cancel(self) -> None:
        """A build is safe to kill at any point."""
        if process := self._process():
            with suppress(psutil.Error):
                process.kill()
                process.wait(5)

    def discard(self) -> None:
        """Delete the job, its copies of uploads and its unfinished stages. A finished atlas stays."""
        from neurosem_core.build.workspace import workspace_of

        self.cancel()
        with suppress(FileNotFoundError):
            shutil.rmtree(workspace_of(Path(self.request().out)))
        shutil.rmtree(self.folder, ignore_errors=True)

    def _launch(self) -> None:
        self.report(Status())
        with self.log.open("wb") as log:
            # Its own session keeps the job from the Ctrl-C that stops the server.
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", "neurosem_core.exchange.worker", str(self.folder)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        write_json(self.folder / _PROCESS, [child.pid, psutil.Process(child.pid).create_time()])
        threading.Thread(target=child.wait, daemon=True).start()

    def _process(self) -> psutil.Process | None:
        """The job's process if it lives. The time of its start tells it from another that was given its number."""
        with suppress(FileNotFoundError, psutil.Error):
            pid, started = read_json(self.folder / _PROCESS)
            process = psutil.Process(pid)
            if abs(process.create_time() - started) < 2 and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None


def list_jobs(home: Path) -> list[Job]:
    """The jobs under `home`, newest first."""
    launched = sorted(home.glob(f"*/{_PROCESS}"), key=lambda path: -path.stat().st_mtime)
    return [Job(path.parent) for path in launched]


def start_job(home: Path, request: Request, uploads: Path | None = None) -> Job:
    """Start a job named after its atlas. It takes a copy of the folder `uploads`, and reads its paths from there."""
    if (name := Path(request.out).name) in ("", ".."):
        raise NeurosemError(f"{quoted(request.out)} gives the job no name. End the path with the atlas's own folder.")
    job = Job(home / name)
    with _sole_job(home):
        if job in list_jobs(home) and job.status().state != "done":
            raise NeurosemError(f"The job {quoted(job.name)} is unfinished. Resume or discard it, or change the name.")
        shutil.rmtree(job.folder, ignore_errors=True)
        job.folder.mkdir()
        if uploads:
            shutil.copytree(uploads, job.uploads)
            request = replace(request, paths=[str(job.uploads / Path(p).relative_to(uploads)) for p in request.paths])
        write_json(job.folder / _REQUEST, request)
        job._launch()
    return job


@contextmanager
def _sole_job(home: Path) -> Iterator[None]:
    """A build takes every core, so one runs at a time."""
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / ".lock"):
        if running := [job.name for job in list_jobs(home) if job.status().state == "running"]:
            raise NeurosemError(f"The job {quoted(running[0])} is still running. Wait for it, or cancel it.")
        yield
