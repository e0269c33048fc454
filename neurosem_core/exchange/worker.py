"""The process that does a job: `python -m neurosem_core.exchange.worker FOLDER`."""

import os
import shutil
import sys
import time
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any

from neurosem_core.build import BuildSettings, build_atlas
from neurosem_core.corpus.readers import ReadOptions
from neurosem_core.errors import NeurosemError
from neurosem_core.exchange.importing import import_vectors
from neurosem_core.exchange.jobs import Job, Request, Status
from neurosem_core.exchange.vectors.options import VectorOptions
from neurosem_core.progress import Progress

_REPORT_SECONDS = 0.25


def run_job(job: Job) -> None:
    status, started = Status(), time.monotonic()

    def report(**changes: Any) -> None:
        nonlocal status
        status = replace(status, seconds=time.monotonic() - started, **changes)
        job.report(status)

    def progress(stage: str, fraction: float) -> None:
        if stage != status.stage:
            report(stage=stage, fraction=float(fraction), finished=[*status.finished, status.stage])
        elif time.monotonic() - started > status.seconds + _REPORT_SECONDS:
            report(fraction=float(fraction))

    try:
        _do(job.request(), progress)
    except (NeurosemError, OSError) as error:
        report(state="failed", message=str(error).replace(f"{job.uploads}{os.sep}", ""))
    except Exception as error:
        traceback.print_exc()
        report(state="failed", message=f"The job broke off with {type(error).__name__}. The details are in {job.log}.")
    else:
        shutil.rmtree(job.uploads, ignore_errors=True)
        report(state="done")


def _do(request: Request, progress: Progress) -> None:
    if request.kind == "build":
        settings, options = BuildSettings(**request.settings), ReadOptions(**request.options)
        build_atlas(request.paths, request.out, settings, options, progress=progress)
    else:
        # Pickles run code, so no request from a page may allow them.
        vectors = replace(VectorOptions(**request.options), allow_pickle=False)
        import_vectors(request.paths, request.out, vectors, progress=progress)


if __name__ == "__main__":
    run_job(Job(Path(sys.argv[1])))
