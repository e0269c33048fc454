"""The sections that show brains: where predictions hold, and a prediction beside its scan."""

from dataclasses import replace
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.brain.encoding.assess import shared_words
from neurosem_core.brain.encoding.comparison import Comparison, compare_in_model, compare_in_study
from neurosem_core.brain.encoding.features import FeatureSet, choose_features
from neurosem_core.brain.encoding.fetch import fetched_mitchell
from neurosem_core.brain.encoding.fit import UNITS
from neurosem_core.brain.encoding.placing import SPREAD_MM
from neurosem_core.brain.encoding.readers import load_study
from neurosem_core.brain.encoding.report import Report
from neurosem_core.brain.encoding.study import Study
from neurosem_core.brain.scans import selection_caveat
from neurosem_core.brain.slices import Point
from neurosem_core.figures.brain import slices_figure
from neurosem_core.figures.encoding_pairs import agreement_figure
from pages.parts.encoding.view import View
from pages.shared.atlas import cached
from pages.shared.brain import open_model
from pages.shared.figures import show_figure
from pages.shared.files import choose_files
from pages.shared.page import fragment
from pages.shared.settings import visitors_trusted
from pages.shared.text import as_markdown, heading, shown
from pages.shared.words import selected_text

_TITLE = "Predicted beside measured"
_RANGES_MM = {"x": (-72, 72), "y": (-106, 72), "z": (-60, 80)}


@fragment
def show_voxel_map(view: View) -> None:
    if not view.report.maps:
        st.html(heading("How well each voxel is predicted", "These scans have no coordinates, so there is no map."))
        return
    figure, controls = st.columns([5, 2], gap="large", vertical_alignment="center")
    peak = next(iter(view.report.maps.values())).peak()
    with controls:
        x, y, z = (
            st.slider(f"{axis} (mm)", min(low, mm), max(high, mm), mm, key=f"cut-{axis}", bind="query-params")
            for (axis, (low, high)), mm in zip(_RANGES_MM.items(), peak, strict=True)
        )
    reading = "Correlation between predicted and measured, on words left out."
    if view.report.marks is not None:
        reading += f" Dots are the measured voxels, spread over {SPREAD_MM:g} mm; dim parts were not measured."
    method = (
        "For every held-out pair, the predicted difference between the two scans is set against the measured one. "
        "Values under 0 are noise, not deactivation. The noise ceiling, given repetitions, is what a perfect model "
        "would reach. Where voxels were preselected, they are the best of the brain and the map is optimistic."
    )
    with figure:
        show_figure(
            view.figure(_voxel_figure, (x, y, z)),
            "encoding-voxel-map",
            "How well each voxel is predicted",
            reading,
            method,
        )


@fragment
def show_measured(view: View) -> None:
    if view.facts["keeps_scans"]:
        word = _choose_word(view.report.words)
        comparison = compare_in_model(open_model(view.source), word)
        _show_comparison(comparison, view.facts["mapped"], selection_caveat(view.facts))
        return
    place = st.container()
    paths = {path.stem.removeprefix("data-science-"): path for path in fetched_mitchell()}
    files = None
    if visitors_trusted():
        with st.expander("Open a file of scans", icon=":material/folder_open:", type="compact"):
            files = choose_files("scans", "A .mat file, or an .npz with images and words", "Or its path", "P1.npz")
    with place:
        if files:
            with files.by_own_names():
                _show_study({path.name: path for path in files.paths})
        elif paths:
            _show_study(paths)
        else:
            st.html(
                heading(_TITLE, "This needs scans. Mitchell's are not ours to pass on, but one command brings them:")
            )
            st.html('<pre class="command">neurosem fetch mitchell</pre>')


def _show_study(paths: dict[str, Path]) -> None:
    with st.container(horizontal=True):
        name = st.selectbox("Scans", list(paths), format_func=shown, key="scanned", bind="query-params", width=200)
        study, features = _load(paths[name], paths[name].stat().st_mtime_ns)
        word = _choose_word(study.words)
    if study.notes:
        st.caption(as_markdown(" ".join(study.notes)))
    _show_comparison(compare_in_study(study, features, word), [study.name])


def _choose_word(words: tuple[str, ...]) -> str:
    """At first the dashboard's selected word, if it was scanned."""
    options, selected = sorted(words), selected_text().lower()
    first = options.index(selected) if selected in options else 0
    return st.selectbox(
        "Word left out", options, first, format_func=shown, key="unseen", bind="query-params", width=200
    )


def _show_comparison(comparison: Comparison, people: list[str], caveat: str = "") -> None:
    title = f"{_TITLE}: “{comparison.word}”"
    reading = f"The scans of {', '.join(people)}. The model was fitted without this word.{caveat}"
    method = "A prediction is weaker than a scan, which is largely noise. Amplifying it shows its pattern."
    if (voxels := comparison.voxels) is None:
        st.html(heading(title, f"{reading} These voxels have no coordinates to draw."))
        dots = st.container(width=640)
    else:
        maps, dots = st.columns([5, 3], gap="large")
        figure = maps.container()
        gain = comparison.shrinkage if maps.toggle("Amplify the prediction", key="amplify", bind="query-params") else 1
        label = "predicted, held-out word" + f", times {gain:.1f}" * (gain != 1)
        volumes = {label: voxels.volume(gain * comparison.predicted), "measured": voxels.volume(comparison.measured)}
        threshold = 0.3 * min(volume.limit for volume in volumes.values())
        drawn = slices_figure(volumes, units=UNITS, threshold=threshold, marks=voxels.mm if voxels.spread_mm else None)
        with figure:
            show_figure(drawn, "encoding-comparison", title, f"{reading} Both maps share one scale.", method)
    with dots:
        show_figure(
            agreement_figure(comparison, 460),
            "encoding-agreement",
            reading="A dot is a voxel. The axes differ in range. One word's r is no test.",
            method="Voxels rise and fall together, so one word's r can be far from 0 by luck. The test is the accuracy "
            "over all pairs of words, against shuffled labels, which neurosem fit-brain gives.",
        )


@cached(3)
def _load(path: Path, version: int) -> tuple[Study, FeatureSet]:
    """With the nouns model's own features, whichever atlas is open."""
    study = load_study(path)
    features = choose_features("both", Atlas.open(), study.words)
    (study,), notes = shared_words([study], [features])
    return replace(study, notes=(*study.notes, *notes)), features


def _voxel_figure(report: Report, at: Point) -> go.Figure:
    return slices_figure(report.maps, at, "correlation", threshold=0.2, marks=report.marks, row_height=270)
