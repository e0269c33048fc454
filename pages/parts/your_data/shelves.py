"""The atlases and brain models that a visitor can switch between."""

from pathlib import Path

import streamlit as st

from neurosem_core import NeurosemError
from neurosem_core.atlas.store import ATLAS
from neurosem_core.brain.store import FORMAT as BRAIN_MODEL
from neurosem_core.exchange.library import Shelf
from neurosem_core.paths import ASSETS_DIR
from neurosem_core.storage import Format
from pages.parts.your_data.amounts import amount
from pages.shared.atlas import current_atlas
from pages.shared.files import named_paths
from pages.shared.library import (
    atlas_name,
    atlas_shelf,
    atlases,
    brain_shelf,
    choose_atlas,
    default_atlas,
    own_brain_models,
)
from pages.shared.page import friendly_errors
from pages.shared.settings import visitors_trusted
from pages.shared.text import amounts, as_html, as_markdown, heading, link


def show_atlases() -> None:
    st.html(heading("Atlases", "Every page shows the open one. Your choice is yours alone, and stays in the address."))
    for name, folder in atlases().items():
        is_open = name == atlas_name()
        with st.container(border=True, gap="xsmall", key="open-atlas-card" if is_open else None), friendly_errors():
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.html(_entry(name, _describe_atlas(folder or ASSETS_DIR / "atlas"), "open" if is_open else ""))
                if not is_open:
                    st.button("Open", key=f"open-{name}", on_click=choose_atlas, args=[name])
                if name not in atlas_shelf().reserved:
                    _removal(atlas_shelf(), ATLAS, name)
            if is_open:
                _show_open_atlas()
    _linking(atlas_shelf(), ATLAS, "Add an atlas from a folder", "What neurosem build or import wrote")


def show_brain_models() -> None:
    st.html(heading("Brain models", "Each carries over to the open atlas through shared words, or says why it cannot."))
    own = own_brain_models()
    for name, folder in {**{n: ASSETS_DIR / "brain" / n for n in sorted(brain_shelf().reserved)}, **own}.items():
        with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center"):
            st.html(_entry(name, _describe_brain_model(folder)))
            st.html(link("Show its maps →", "brain", model=name), width="content")
            if name in own:
                _removal(brain_shelf(), BRAIN_MODEL, name)
    _linking(brain_shelf(), BRAIN_MODEL, "Add a brain model from a folder", "What neurosem fit-brain wrote")


def _entry(name: str, about: str, badge: str = "") -> str:
    mark = f'<span class="badge">{badge}</span>' if badge else ""
    return f'<div class="entry"><b>{as_html(name)}</b>{mark}<p class="reading">{as_html(about)}</p></div>'


def _describe_atlas(folder: Path) -> str:
    try:
        manifest = ATLAS.open(folder).manifest
    except NeurosemError as error:
        return str(error)
    if manifest["source"] == "vectors":
        return f"Imported from {', '.join(manifest.get('files_imported', ['vectors']))}"
    settings, corpus = manifest["settings"], manifest["corpus"]
    spaces = f"by {settings['by']}" if manifest["source"] == "labels" else "by LDA topic"
    return f"{amount(corpus['tokens'])} words in {amount(corpus['documents'])} documents, {spaces}"


def _describe_brain_model(folder: Path) -> str:
    try:
        return BRAIN_MODEL.open(folder).manifest["about"].partition(". ")[0]
    except NeurosemError as error:
        return str(error)


def _show_open_atlas() -> None:
    atlas = current_atlas()
    figures = {"distinct words": amount(len(atlas)), "dimensions": str(atlas.space.n_dims)}
    if atlas.labels:
        figures["topics" if atlas.manifest["source"] == "lda" else "spaces"] = str(len(atlas.labels))
        figures["anchors"] = amount(int(atlas.alignment.used.sum()))
    st.html(amounts(figures))
    if notes := atlas.manifest["notes"]:
        st.html(f'<ul class="notes">{"".join(f"<li>{as_html(note)}</li>" for note in notes)}</ul>')


def _removal(shelf: Shelf, kind: Format, name: str) -> None:
    linked = shelf.is_link(name)
    with st.popover("Remove", type="tertiary", key=f"remove-{kind.kind}-{name}"), friendly_errors():
        fate = "Its folder stays where it is." if linked else "Its files are deleted for good."
        st.markdown(as_markdown(f"Remove “{name}”? {fate}"))
        if st.button("Remove from the list" if linked else "Delete", key=f"delete-{kind.kind}-{name}"):
            shelf.remove(name, kind)
            if atlas_name() not in atlases():
                choose_atlas(default_atlas())
            st.rerun()


def _linking(shelf: Shelf, kind: Format, label: str, placeholder: str) -> None:
    if not visitors_trusted():
        return
    with st.expander(label, icon=":material/add:", type="compact"), friendly_errors():
        with st.form(f"add-{kind.kind}", border=False, clear_on_submit=True), st.container(horizontal=True, wrap=False):
            typed = st.text_input("Folder", placeholder=placeholder, label_visibility="collapsed").strip()
            sent = st.form_submit_button("Add")
        if sent and typed:
            names = [shelf.link(kind.open(folder).path) for folder in named_paths(typed)]
            if kind == ATLAS:
                choose_atlas(names[0])
            st.rerun()
