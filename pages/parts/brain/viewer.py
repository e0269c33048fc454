"""The slices, with what the maps are, what lies at the crosshair, and the peaks."""

import gzip
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import streamlit as st

from neurosem_core.brain.anatomy import regions
from neurosem_core.brain.maps import BrainMap, Status
from neurosem_core.brain.slices import BOUNDS_MM, Point, within_bounds
from neurosem_core.figures.brain import slices_figure
from neurosem_core.figures.brain_scale import THRESHOLD_SHARE, Scale
from pages.parts.brain.choice import Choice
from pages.shared.brain import FAINT_NOTE, badges, map_title
from pages.shared.figures import show_figure
from pages.shared.page import friendly_errors
from pages.shared.tables import table_frame
from pages.shared.text import as_html, chips, heading, link, shown, view_link

_CLICK = f"<script>{Path(__file__).with_name('click.js').read_text('utf-8')}</script>"
_PLACE = re.compile(r"(-?\d{1,3}),(-?\d{1,3}),(-?\d{1,3})")
_ANATOMY = "Slices are over the ICBM 2009a MNI template, and regions are those of the AAL atlas."


@dataclass(frozen=True)
class View:
    """Where the crosshair is, and the magnitude from which values are coloured."""

    at: Point
    threshold: float


def show_viewer(choice: Choice) -> View:
    model, maps = choice.model, choice.maps
    main, side = st.columns([2.15, 1], gap="medium")
    with main:
        picture = st.container()
        view = _controls(choice)
    marks = model.located().mm if model.located().spread_mm else None
    volumes = {"first − second" if found.status is Status.DIFFERENCE else found.label: found.volume for found in maps}
    height, faint = 350 if len(maps) == 1 else 165, choice.doubtful
    figure = slices_figure(volumes, view.at, model.units, view.threshold, marks, height, faint)
    title, reading = map_title(model, maps[0]), "Warm is above average and cool below. Click a place to go there."
    if len(maps) > 1:
        kind = "Maps" if any(found.status is Status.MEASURED for found in maps) else "Predicted maps"
        title = f"{kind} of “{maps[0].label}” and “{maps[1].label}”, and their difference"
        reading = "One scale: warm is above average, and in the last row it is where the first is higher."
    if blank := [found.label for found in maps if found.volume.limit < view.threshold]:
        reading += f" All of “{blank[0]}” is under the threshold: lower it to see more."
    reading += f" {FAINT_NOTE}" * faint
    if marks is not None:
        reading += f" Dots are the scanned voxels, spread by {model.located().spread_mm:g} mm; dim parts have none."
    with picture:
        show_figure(figure, "brain-slices", title, reading, f"{model.about} {_ANATOMY}")
    with side:
        _verdicts(choice)
        with friendly_errors():
            _place(choice, view.at)
        _peaks(maps[-1], view.threshold)
        with st.container(horizontal=True):
            for number, found in enumerate(maps):
                _download(found, "NIfTI" if len(maps) == 1 else ("First map", "Second", "Difference")[number])
        st.container(key="brain-script").html(_CLICK, unsafe_allow_javascript=True)
    return view


def _controls(choice: Choice) -> View:
    """The threshold and the crosshair's three coordinates."""
    maps = choice.maps
    row, at = st.container(horizontal=True, gap="medium"), _crosshair(choice)
    for (axis, (low, high)), mm in zip(BOUNDS_MM.items(), at, strict=True):
        st.session_state[f"brain-{axis}"] = mm
        row.slider(f"{axis} (mm)", low, high, key=f"brain-{axis}", on_change=_move)
    percent = row.slider(
        "Threshold",
        0,
        95,
        round(100 * THRESHOLD_SHARE) if len(maps) == 1 else 20,  # lower for two, or the weaker would not show
        5,
        format="%d%%",
        key="threshold" if len(maps) == 1 else "shared_threshold",
        help="Values under this share of the largest stay uncoloured. It is no test of significance.",
        bind="query-params",
    )
    return View(at, percent / 100 * Scale.of([found.volume for found in maps]).limit)


def _crosshair(choice: Choice) -> Point:
    """What `?at=` holds, or the peak. A place that was chosen on other maps is dropped."""
    text = st.query_params.get("at", "")
    last_key, last_text = st.session_state.get("brain-crosshair", (choice.key, text))
    if last_key != choice.key and last_text == text:
        text = ""
        st.query_params.pop("at", None)
    st.session_state["brain-crosshair"] = (choice.key, text)
    if place := _PLACE.fullmatch(text):
        return within_bounds((int(place[1]), int(place[2]), int(place[3])))
    return within_bounds(choice.maps[0].volume.peak())


def _move() -> None:
    st.query_params["at"] = ",".join(str(st.session_state[f"brain-{axis}"]) for axis in "xyz")


def _verdicts(choice: Choice) -> None:
    blocks, maps = [], [one.map for one in choice.shown]
    for found in maps:
        name = f"<b>{as_html(found.label)}</b>" if len(maps) > 1 else ""
        reason = found.trust.reason if found.trust and not name else ""
        repeated = found is not maps[-1] and found.note == maps[-1].note
        said = "" if repeated else f'<p class="reading">{as_html(f"{found.note} {reason}")}</p>'
        blocks.append(f'<div class="verdict"><div class="badges">{name} {badges(found)}</div>{said}</div>')
    st.html("".join(blocks))


def _place(choice: Choice, at: Point) -> None:
    words = choice.model.words_at(at, k=8)["word"]
    reading = "Words predicted to be highest at" if len(words) else "The model has no voxel at"
    links = (link(word, "brain", "", word=word, model=st.session_state["model"]) for word in words)
    title = heading(regions(np.array([at]))[0], f"{reading} {at[0]}, {at[1]}, {at[2]} mm".replace("-", "−"))
    st.html(f'{title}<div id="place-words" style="margin-top: 0.35rem">{chips(links)}</div>')


def _peaks(found: BrainMap, threshold: float) -> None:
    """Each region is a link that moves the crosshair there."""
    peaks = found.peaks(threshold, k=6)
    rows = "".join(
        f"<tr><td>{view_link(peak.region, 'brain', at=f'{peak.x},{peak.y},{peak.z}')}</td>"
        + "".join(
            f'<td class="number">{n:.4g}</td>'.replace(">-", ">−")
            for n in (peak.x, peak.y, peak.z, float(f"{peak.value:.3g}"))
        )
        for peak in peaks.itertuples()
    )
    head = "<th>region</th>" + "".join(f'<th class="number">{name}</th>' for name in peaks.columns[1:])
    title = "Peaks of the difference" if found.status is Status.DIFFERENCE else "Peaks"
    with table_frame(peaks, "brain-peaks", title, "" if len(peaks) else "Nothing passes the threshold."):
        st.html(f'<table class="listing"><thead><tr>{head}</tr></thead><tbody>{rows}</table>')


def _download(found: BrainMap, label: str) -> None:
    name = re.sub(r"\W+", "_", shown(found.label).replace("−", "minus")).strip("_")[:80]
    st.download_button(
        label,
        lambda: gzip.compress(found.image().to_bytes()),
        f"{name}.nii.gz",
        "application/gzip",
        help="Download the map as NIfTI, in MNI space and with no threshold.",
        on_click="ignore",
        icon=":material/download:",
        type="tertiary",
    )
