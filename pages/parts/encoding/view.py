"""The brain model whose evaluation the page shows."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from neurosem_core.brain.encoding.report import SCORES_FILE, Report
from neurosem_core.brain.store import FORMAT
from neurosem_core.paths import ASSETS_DIR
from neurosem_core.storage import Folder
from pages.shared.atlas import cached
from pages.shared.library import own_brain_models
from pages.shared.text import shown

EMBEDDED = "nouns"


@dataclass(frozen=True)
class View:
    """`of_mitchell` says that the nouns and people are the paper's, so that its figures belong beside ours."""

    source: str | Path
    folder: Folder
    report: Report
    of_mitchell: bool

    @property
    def facts(self) -> dict[str, Any]:
        return self.folder.manifest["facts"]

    def figure(self, draw: Callable[..., go.Figure], *arguments: Any) -> go.Figure:
        """`draw(report, *arguments)`, kept for all visitors."""
        return _figure(self.folder.fingerprint, draw.__qualname__, arguments, draw, self.report)


def choose_view() -> View:
    own = {name: folder for name, folder in own_brain_models().items() if (folder / SCORES_FILE).is_file()}
    name = EMBEDDED
    if own:
        name = st.selectbox("Model", [EMBEDDED, *own], format_func=shown, key="encoder", bind="query-params", width=220)
    return _view(own[name], FORMAT.open(own[name]).fingerprint) if name in own else _view(EMBEDDED, "")


@cached(4)
def _view(source: str | Path, version: str) -> View:
    """The scores are stored ones, so they stand whichever atlas the visitor has open."""
    folder = FORMAT.open(source if isinstance(source, Path) else ASSETS_DIR / "brain" / source)
    report = Report.read(folder)
    paper = report if source == EMBEDDED else _view(EMBEDDED, "").report
    of_mitchell = set(report.words) == set(paper.words) and not set(report.counted).isdisjoint(paper.counted)
    return View(source, folder, report, of_mitchell)


@cached(64)
def _figure(
    version: str, name: str, arguments: tuple[Any, ...], _draw: Callable[..., go.Figure], _report: Report
) -> go.Figure:
    return _draw(_report, *arguments)
