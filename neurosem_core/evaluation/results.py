"""Running a task, and keeping its scores: one JSON file a task, under the atlas's fingerprint, outside its folder."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from neurosem_core import __version__
from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError
from neurosem_core.evaluation.catalogue import TASKS, find_task
from neurosem_core.evaluation.task import Score
from neurosem_core.paths import ASSETS_DIR, library_home
from neurosem_core.progress import Progress, silent
from neurosem_core.storage import is_stored, read_json, replace_file

if TYPE_CHECKING:
    from pandas import DataFrame

SHIPPED = ASSETS_DIR / "results"
_VERSION = 1


@dataclass(frozen=True)
class Result:
    """A task's scores for the atlas with this `fingerprint` and `space_fingerprint`. `shipped` ones came with it."""

    task: str
    fingerprint: str
    space_fingerprint: str
    scores: tuple[Score, ...]
    shipped: bool = False


def results_home() -> Path:
    return library_home() / "results"


def evaluate(atlas: Atlas, task: str, data: str | PathLike[str], progress: Progress = silent) -> Result:
    """Score the atlas on a task. `data` is the set's own folder, or a folder of sets. Nothing is written."""
    found = find_task(task)
    scores = tuple(found.run(atlas, Path(data).expanduser(), progress))
    return Result(found.name, atlas.fingerprint, atlas.space_fingerprint, scores)


def check_home(home: Path) -> None:
    """Refuse a folder for results that is in an atlas or a brain model, whose files are replaced as a whole."""
    for folder in (home.resolve(), *home.resolve().parents):
        if is_stored(folder):
            raise NeurosemError(f"Results are kept apart from the files of {folder}. Name a folder outside it.")


def save_result(result: Result, home: Path | None = None) -> Path:
    """Write the result where the Benchmarks page finds it, or under `home`. It replaces that task's earlier one."""
    home = home or results_home()
    check_home(home)
    path = home / result.fingerprint / f"{result.task}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = [{key: round(v, 6) if isinstance(v, float) else v for key, v in asdict(s).items()} for s in result.scores]
    head = json.dumps({"format_version": _VERSION, "neurosem": __version__, "space": result.space_fingerprint})[:-1]
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    replace_file(path, f'{head}, "scores": [\n{lines}\n]}}\n'.encode())
    return path


def load_results(atlas: Atlas) -> list[Result]:
    """The stored results of this very atlas. The user's own run of a task stands in for the one that ships."""
    folders = [home / atlas.fingerprint for home in (results_home(), SHIPPED)]
    found = ([path for folder in folders if (path := folder / f"{task}.json").is_file()] for task in TASKS)
    return [read_result(paths[0]) for paths in found if paths]


def results_table(results: Iterable[Result]) -> DataFrame:
    """A row for each score, with its task, and whether it is above, below or level with what it is set beside."""
    from pandas import DataFrame

    return DataFrame(
        {"task": r.task, **asdict(s), "against_baseline": s.against_baseline, "against_published": s.against_published}
        for r in results
        for s in r.scores
    ).drop(columns="details", errors="ignore")


def read_result(path: Path) -> Result:
    try:
        stored = read_json(path)
        if stored["format_version"] > _VERSION:
            raise NeurosemError(f"The results {path} were written by a newer neurosem. Upgrade it.")
        scores = tuple(Score(**fields) for fields in stored["scores"])
        return Result(path.stem, path.parent.name, stored["space"], scores, shipped=path.parents[1] == SHIPPED)
    except (ValueError, KeyError, TypeError):
        raise NeurosemError(
            f"The results {path} are damaged. Delete the file, or run neurosem evaluate {path.stem} again."
        ) from None
