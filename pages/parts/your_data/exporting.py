"""The open atlas, as a download."""

import shlex

import streamlit as st

from neurosem_core import Atlas
from neurosem_core.exchange.parts import PARTS
from pages.shared.atlas import current_atlas
from pages.shared.code import show_code
from pages.shared.library import atlas_name, chosen_atlas
from pages.shared.text import heading

_MOST_NUMBERS = 120_000_000  # A download is made in memory.


def show_exporting() -> None:
    atlas, folder = current_atlas(), chosen_atlas()
    reading = "Vectors in word2vec format, which gensim reads back; TSV for the Embedding Projector; tables as CSV."
    st.html(heading(f"Export “{atlas_name()}”", reading))
    lacking = {"topics": not atlas.labels, "senses": not atlas.has_senses}
    offered = [part for part in PARTS if not lacking.get(part)]
    parts = st.pills(
        "Parts", offered, selection_mode="multi", default=["global", "tables"], format_func=PARTS.__getitem__
    )
    binary = st.toggle("Binary vectors, at half the size of text")
    n_vectors = len(atlas) + ("topics" in parts) * sum(map(len, atlas.topic_spaces))
    if too_large := n_vectors * atlas.space.n_dims > _MOST_NUMBERS:
        st.caption("That is too much for one download. Use the command below.")
    st.download_button(
        "Download as zip",
        lambda: _zip(atlas, parts, binary),
        f"{atlas_name()}.zip",
        "application/zip",
        on_click="ignore",
        type="primary",
        icon=":material/download:",
        disabled=too_large or not parts,
    )
    flags = [f"--atlas={folder}"] * bool(folder) + [f"--only={part}" for part in parts] + ["--binary"] * binary
    st.code(shlex.join(["neurosem", "export", "--out", "export", *flags]), language=None, wrap_lines=True)
    call = f'export_atlas(atlas, "export", {parts!r}, binary={binary})'
    show_code(f"\nfrom neurosem_core.exchange.exporting import export_atlas\n\n{call}")


def _zip(atlas: Atlas, parts: list[str], binary: bool) -> bytes:
    from neurosem_core.exchange.exporting import export_zip

    return export_zip(atlas, parts, binary)
