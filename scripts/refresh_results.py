"""Score the embedded atlas again, and rewrite assets/results, assets/anchors and the table in docs/benchmarks.md.

Usage: python scripts/refresh_results.py DATA, where DATA is a folder that holds every data set.
"""

import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from neurosem_core import Atlas
from neurosem_core.evaluation.catalogue import TASKS
from neurosem_core.evaluation.report import markdown_summary
from neurosem_core.evaluation.results import SHIPPED, Result, evaluate, read_result, save_result
from neurosem_core.evaluation.sets.files import MissingData
from neurosem_core.paths import APP_DIR
from neurosem_core.studies.anchor_comparison import STORED_DIR, store_curves, stored_curves

DOCS = APP_DIR / "docs" / "benchmarks.md"
TABLE = re.compile(r"(?<=<!-- scores -->\n).*(?=<!-- end of scores -->)", re.DOTALL)


def fresh_results(atlas: Atlas, data: Path) -> list[Result]:
    """A slow task rests on the global vectors alone, so its stored result stands while they do."""
    results = []
    for name, task in TASKS.items():
        print(name, file=sys.stderr)
        if task.slow:
            stored = map(read_result, SHIPPED.glob(f"*/{name}.json"))
            valid = [result for result in stored if result.space_fingerprint == atlas.space_fingerprint]
            results += [replace(result, fingerprint=atlas.fingerprint) for result in valid[:1]]
            continue
        try:
            results.append(evaluate(atlas, name, data))
        except MissingData as error:
            print(error, file=sys.stderr)
    return results


if __name__ == "__main__":
    atlas = Atlas.open()
    results = fresh_results(atlas, Path(sys.argv[1]))
    if not any(not TASKS[result.task].slow for result in results):
        sys.exit(f"No data set was found in {sys.argv[1]}, so nothing was changed.")
    for folder in SHIPPED.glob("*/"):
        shutil.rmtree(folder)
    for result in results:
        save_result(result, SHIPPED)
    DOCS.write_text(TABLE.sub(lambda _: f"\n{markdown_summary(results)}\n\n", DOCS.read_text("utf-8")), "utf-8")
    if stored_curves(atlas) is None:
        for stale in STORED_DIR.glob("*.csv"):
            stale.unlink()
        store_curves(atlas)
