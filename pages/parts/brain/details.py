"""What is folded under the slices: papers, similar maps, signatures, the surface, and a figure for print."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from neurosem_core.brain.composition import decompose
from neurosem_core.brain.literature.evidence import Evidence
from neurosem_core.figures.brain import slices_figure
from neurosem_core.figures.brain_print import publication_figure
from neurosem_core.figures.brain_surface import surface_figure
from pages.parts.brain.choice import Choice
from pages.parts.brain.viewer import View
from pages.shared.atlas import cached
from pages.shared.brain import FAINT_NOTE
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.page import friendly_errors
from pages.shared.settings import visitors_trusted
from pages.shared.tables import show_table, table_frame
from pages.shared.text import as_html, heading, shown

_FORMATS = {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}


def show_details(choice: Choice, view: View) -> None:
    sections: dict[str, Callable[[Choice, View], None]] = {}
    if choice.shown[0].word and isinstance(choice.model.source, Evidence):
        sections["Papers"] = partial(_papers, choice.model.source)
    if choice.shown[0].word and choice.model.features.table.names:
        sections["Signatures"] = _signatures
    sections |= {"Similar maps": _similar, "Surface": _surface, "Publication figure": _publication}
    tabs = st.tabs(list(sections), key="more", on_change="rerun", bind="query-params")
    for tab, section in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab, friendly_errors():
                section(choice, view)
    show_code(_code(choice, view))


def _papers(evidence: Evidence, choice: Choice, view: View) -> None:
    words = list(dict.fromkeys(one.word for one in choice.shown if one.word))
    for number, (column, word) in enumerate(zip(st.columns(len(words), gap="medium"), words, strict=True)):
        papers, n = evidence.papers(word), evidence.n_papers(word)
        reading = f"The {len(papers)} of {n:,} in which the word weighs most."
        if n < len(papers):
            reading = f"The word itself is in {n or 'none'} of them. The rest use words near it in meaning."
        rows = "".join(
            f'<tr><td><a class="paper" href="{paper.link}" target="_blank" rel="noreferrer">{as_html(paper.title)}</a>'
            f'</td><td class="muted">{as_html(paper.uses)}</td><td class="number muted">{paper.pmid}</td></tr>'
            for paper in papers.itertuples()
        )
        head = '<thead><tr><th>title</th><th>uses</th><th class="number">PubMed</th></tr></thead>'
        with column, table_frame(papers, f"brain-papers-{number + 1}", f"Papers behind “{word}”", reading):
            st.html(f'<table class="listing">{head}<tbody>{rows}</table>')


def _signatures(choice: Choice, view: View) -> None:
    word = choice.shown[0].word or ""
    sizes, parts = decompose(choice.model, word)
    named = sizes[sizes["value"] > 0].head(3)
    volumes = {f"{row.value:+.1f} × {row.feature}": parts[row.feature].volume for row in named.itertuples()}
    picture, listing = st.columns([2.15, 1], gap="medium")
    if volumes:
        with picture:
            show_figure(
                slices_figure(volumes, units=choice.model.units, row_height=180),
                "brain-signatures",
                f"“{word}” as {', '.join(named['feature'])} and the rest",
                "Each row is a feature's signature, times how much more of it the word has than the average word. "
                f"The largest part of all is {sizes['feature'][0].strip('()')}.",
                "The prediction is the sum of all the parts in the table. A feature's value is in standard deviations "
                "from the mean of the trained words, and a part's size is its root mean square over the voxels.",
            )
    with listing:
        show_table(sizes, "brain-parts", "All parts of the sum", "Largest first.", digits=3, grid=True)


def _similar(choice: Choice, view: View) -> None:
    model, found = choice.model, choice.shown[0].map
    similar = model.similar(replace(found, label=choice.shown[0].word or ""))
    picture, listing = st.columns([2.15, 1], gap="medium")
    with listing:
        reading = "Correlation over the voxels. Predictions follow word features, so this is no new evidence."
        show_table(similar, "brain-similar", f"Maps most like “{found.label}”", reading)
    if len(similar):
        nearest = model.map(similar["word"].iloc[0])
        volumes = {found.label: found.volume, nearest.label: nearest.volume}
        with picture:
            figure = slices_figure(volumes, view.at, model.units, row_height=190)
            title = f"“{found.label}” beside the nearest prediction, “{nearest.label}”"
            show_figure(figure, "brain-nearest", title, "The same cuts, on one scale.")


def _surface(choice: Choice, view: View) -> None:
    found = choice.maps[-1]
    with st.spinner("Laying the map on the cortex"):
        figure = surface_figure(found.volume, found.units, view.threshold, faint=choice.doubtful)
    reading = "Drag a hemisphere to turn it. Deep structures, such as the striatum, are not on this surface."
    reading += f" {FAINT_NOTE}" * choice.doubtful
    method = "FreeSurfer's inflated fsaverage5 surface. Its match to MNI space is good to a few millimetres."
    show_figure(figure, "brain-surface", f"“{found.label}” on the cortex ({found.status})", reading, method)


def _publication(choice: Choice, view: View) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(heading("This view, drawn by nilearn", "Cuts through the crosshair and a glass brain, on one scale."))
        for kind, mime in _FORMATS.items():
            file = partial(_printed, choice.key, choice, view, kind)
            st.download_button(kind.upper(), file, f"brain.{kind}", mime, on_click="ignore", icon=":material/download:")
    with st.spinner("Drawing with nilearn"):
        st.image(_printed(choice.key, choice, view, "png"), width=1100)


@cached(8)
def _printed(key: tuple[str, ...], _choice: Choice, view: View, kind: str) -> bytes:
    maps = [replace(found, label=shown(found.label)) for found in _choice.maps]
    return publication_figure(maps, view.at, view.threshold, kind)


def _code(choice: Choice, view: View) -> str:
    made = [one.code for one in choice.shown]
    lines = [
        "from neurosem_core import BrainModel",
        *(["from neurosem_core.brain.composition import map_of_text"] if "map_of_text" in "".join(made) else []),
        "from neurosem_core.figures.brain import slices_figure",
        "",
        f"brain = BrainModel.open({choice.source if visitors_trusted() else choice.model.name!r}, atlas)",
        f"maps = [{', '.join(made)}]",
        *(["maps.append(maps[0] - maps[1])"] if len(made) == 2 else []),
        'volumes = {f"{found.label} ({found.status})": found.volume for found in maps}',
        f"slices_figure(volumes, at={view.at}, units=brain.units, threshold={view.threshold:.3g}).show()",
        'maps[-1].image().to_filename("map.nii.gz")',
    ]
    return "\n".join(lines)
