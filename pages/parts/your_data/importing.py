"""Files of vectors, into an atlas."""

from dataclasses import asdict

import streamlit as st

from neurosem_core.exchange.jobs import Request
from neurosem_core.exchange.vectors.options import FORMATS, VectorOptions
from pages.parts.your_data.jobs import start
from pages.shared.files import ENCODINGS, choose_files, name_box
from pages.shared.library import atlas_shelf


def show_importing() -> None:
    files = choose_files(
        "vectors",
        "word2vec text or binary, GloVe, or fastText .vec; plain or packed",
        "Or files on this machine, of any size",
        "~/vectors/news-*.vec",
    )
    st.caption(
        "One file gives a global space. Several give a space each, aligned through anchors. "
        "gensim's own files run code as they load, so only the command line takes them."
    )
    if files is None:
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = name_box("vectors", files)
        with st.popover("Reading", icon=":material/tune:", key="vectors-reading"):
            options = VectorOptions(
                encoding=st.selectbox("Encoding", ENCODINGS, accept_new_options=True, key="vectors-encoding")
                or "utf-8",
                format=st.selectbox("Format", FORMATS, None, placeholder="Binary for .bin, else text"),
                limit=st.number_input("Words to take from each file", 2, 10**9, None, placeholder="All"),
            )
        sent = st.button("Import", type="primary", icon=":material/play_arrow:")
    if sent:
        out = atlas_shelf().new_folder(name)
        start(Request("import", list(map(str, files.paths)), str(out), asdict(options), {}), files)
