"""Brain models as the pages share them: opening one, saying what a map is, and the Word page's strip of slices."""

from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from neurosem_core import Atlas, BrainModel, NeurosemError
from neurosem_core.brain.anatomy import regions
from neurosem_core.brain.literature.evidence import Evidence
from neurosem_core.brain.maps import BrainMap, Status
from neurosem_core.brain.slices import Cut
from neurosem_core.brain.store import FORMAT
from neurosem_core.figures.brain import slice_image, strip_figure
from neurosem_core.figures.brain_scale import Scale
from pages.shared.atlas import cached, current_atlas
from pages.shared.figures import show_figure
from pages.shared.page import friendly_errors
from pages.shared.text import as_html, as_markdown, link

FAINT_NOTE = "Drawn faint, as little supports it."

_DOTS = {"low": "●○○", "moderate": "●●○", "high": "●●●"}


def open_model(model: str | Path = "literature") -> BrainModel:
    """An embedded model by name, or a folder, on the open atlas."""
    return _open(current_atlas(), model, FORMAT.open(model).fingerprint if isinstance(model, Path) else "")


def map_title(model: BrainModel, found: BrainMap) -> str:
    if isinstance(model.source, Evidence):
        return f"Where papers on “{found.label}” are predicted to report activity"
    return f"{'Measured' if found.status is Status.MEASURED else 'Predicted'} response to “{found.label}”"


def badges(found: BrainMap) -> str:
    """HTML for a map's status and trust."""
    marks = f'<span class="badge {found.status.name.lower()}">{found.status.capitalize()}</span>'
    if trust := found.trust:
        score = f" · {trust.score:.0%}" if trust.score else ""
        marks += (
            f' <span class="badge {trust.level}">{_DOTS[trust.level]} {trust.level.capitalize()} trust{score}</span>'
        )
    return marks


def show_brain_strip(word: str) -> None:
    """The word's map at a glance, with a link to the Brain page. Says so if no model suits the open atlas."""
    with friendly_errors():
        model = open_model()
        found, figure, region = _strip(model.fingerprint, model, word)
        reading = FAINT_NOTE if found.doubtful else f"{region} stands out most."
        method = " ".join([model.about, found.note, found.trust.reason if found.trust else ""])
        carried = f'<span class="muted">{as_html(str(model.carry))}</span>' if model.carry else ""
        show_figure(
            figure,
            "brain-strip",
            map_title(model, found),
            f"{reading} This is nobody's scan.",
            method,
            onward=link("Explore →", "brain", word=word),
            controls=lambda: st.html(f'<div class="badges">{badges(found)} {carried}</div>'),
        )


def sense_map(word: str, label: str, vector: np.ndarray) -> str:
    """HTML for a small axial slice through the peak of a sense's map, marked as an extrapolation."""
    try:
        found = open_model().map_of_vector(vector, label)
    except NeurosemError:  # The strip of slices says why.
        return ""
    query = {name: value for name, value in st.query_params.items() if name == f"senses-of-{word}"}
    cut = Cut("z", found.volume.peak()[2])
    picture = slice_image(found.volume, cut, Scale.of([found.volume], faint=found.doubtful))
    return (
        f'<div class="sense-map"><span>L</span><img src="{picture}" alt="Axial slice at z = {cut.mm}"><span>R</span>'
        f"<div>{_peak_region(found)}, z = {cut.mm}<br>{badges(found)}<br>"
        f"{link('Explore →', 'brain', word=word, show=as_markdown(label), **query)}</div></div>"
    )


def _peak_region(found: BrainMap) -> str:
    return regions(np.array([found.volume.peak()]))[0]


@cached(8)
def _open(atlas: Atlas, model: str | Path, version: str) -> BrainModel:
    """`version` keeps a folder that was fitted again from getting its old model."""
    return BrainModel.open(model, atlas)


@cached(64)
def _strip(fingerprint: str, _model: BrainModel, word: str) -> tuple[BrainMap, go.Figure, str]:
    found = _model.map(word)
    return found, strip_figure(found.volume, found.units, faint=found.doubtful), _peak_region(found)
