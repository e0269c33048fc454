"""From text to a build: choose, preview, estimate, start."""

import shlex
from dataclasses import asdict, replace

import pandas as pd
import psutil
import streamlit as st

from neurosem_core.build.settings import ADVISED_TOKENS, MOST_DIMS, BuildSettings
from neurosem_core.corpus.readers.fields import PLACES, find_text_field
from neurosem_core.corpus.readers.options import FORMATS, SPLITS, ReadOptions
from neurosem_core.exchange.estimate import estimate_build
from neurosem_core.exchange.jobs import Request
from neurosem_core.exchange.preview import Preview, default_split, field_names, preview_corpus
from neurosem_core.topics.subcorpora import MOST_TOPICS
from pages.parts.your_data.amounts import amount, duration, size
from pages.parts.your_data.jobs import start
from pages.shared.files import ENCODINGS, Files, choose_files, name_box
from pages.shared.library import atlas_shelf
from pages.shared.tables import show_table
from pages.shared.text import amounts, as_markdown, heading

_FORMAT_NAMES = {"text": "plain text", "jsonl": "JSON Lines", "csv": "CSV", "tsv": "TSV", "mediawiki": "MediaWiki dump"}
_SHORT_DOCUMENT = 15
_MOST_LABELS_NAMED = 6


def show_building() -> None:
    files = choose_files(
        "corpus",
        "Text, JSON Lines, CSV, TSV or a MediaWiki dump; plain, packed or in a zip",
        "Or a file or folder on this machine, of any size",
        "~/corpora/speeches.csv",
    )
    if files is None:
        st.caption("A few million words give a useful atlas, in any language that is written with spaces.")
        return
    with files.by_own_names():
        options = _reading_options(files)
        preview = _preview(files.corpus, asdict(options), [path.stat().st_mtime_ns for path in files.paths])
    _show_preview(preview, options)

    estimate, row = st.container(gap="xsmall"), st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        name = name_box("corpus", files)
        settings = _settings(by_label=bool(options.by))
    with estimate:
        _show_estimate(preview, settings, by_label=bool(options.by))
    if row.button("Build", type="primary", icon=":material/play_arrow:"):
        out = atlas_shelf().new_folder(name)
        chosen = {field: getattr(settings, field) for field in ("n_topics", "n_dims", "seed", "phrases", "sentences")}
        start(Request("build", files.corpus, str(out), asdict(options), chosen), files)
    with st.expander("Do this on the command line", icon=":material/terminal:", type="compact"):
        st.code(_command(files, name, options, settings), language=None, wrap_lines=True)


def _reading_options(files: Files) -> ReadOptions:
    fields, more = st.columns([3, 1], vertical_alignment="bottom")
    with more.popover("Reading", icon=":material/tune:", width="stretch"):
        options = ReadOptions(
            encoding=st.selectbox("Encoding", ENCODINGS, accept_new_options=True) or ENCODINGS[0],
            format=st.selectbox(
                "Format", FORMATS, None, format_func=_FORMAT_NAMES.__getitem__, placeholder="By the extension"
            ),
        )
    names = field_names(files.corpus, options)
    with fields.container(horizontal=True):
        if names:
            found = find_text_field(names, options)
            index = None if found is None else names.index(found)
            options = replace(options, text_field=st.selectbox("Field of text", names, index))
        else:
            split = st.selectbox("A document is a", SPLITS, None, placeholder=default_split(files.corpus, options))
            options = replace(options, split=split)
        labels = [name for name in dict.fromkeys([*names, *PLACES]) if name != options.text_field]
        return replace(options, by=st.selectbox("A space for each", labels, None, placeholder="topic that LDA finds"))


@st.cache_data(max_entries=16, ttl=600, show_spinner="Reading a sample")
def _preview(paths: list[str], options: dict[str, str], changed: list[int]) -> Preview:
    """`changed` is there to make an edited file miss the cache."""
    return preview_corpus(paths, ReadOptions(**options))


def _show_preview(preview: Preview, options: ReadOptions) -> None:
    table = pd.DataFrame(preview.openings)[["title", "label", "text"]]
    formats = " and ".join(_FORMAT_NAMES[name] for name in preview.formats)
    reading = f"Some documents, from {preview.n_files:,} file{'s' * (preview.n_files > 1)} of {formats}."
    with st.container(key="openings"):
        show_table(table.loc[:, table.ne("").any()], "preview", "How it was read", reading, words=())
    if options.by:
        named = ", ".join(f"{label} ({n:,})" for label, n in list(preview.labels.items())[:_MOST_LABELS_NAMED])
        where = "" if preview.exact else " in the sample"
        more = ", …" if len(preview.labels) > _MOST_LABELS_NAMED else ""
        st.caption(
            as_markdown(
                f"{len(preview.labels):,} label{'s' * (len(preview.labels) != 1)}{where}: {named or 'none'}{more}"
            )
        )
    if preview.skipped:
        _warn(f"Skipped, as not plain text: {len(preview.skipped):,} file(s), such as {preview.skipped[0]}.")
    if preview.formats == ["text"] and preview.n_words < _SHORT_DOCUMENT * preview.n_documents:
        _warn("These documents are only a few words long. If the lines are wrapped, make a document a paragraph.")


def _settings(by_label: bool) -> BuildSettings:
    with st.popover("Settings", icon=":material/tune:"):
        n_topics = st.number_input("Topics", 2, MOST_TOPICS, None, placeholder="By size", disabled=by_label)
        n_dims = st.number_input("Dimensions", 2, MOST_DIMS, None, placeholder="By size")
        seed = st.number_input("Seed", 0, 2**32 - 1, 0)
        phrases = st.checkbox("Join common terms, such as new\\_york")
        sentences = st.checkbox("Keep the sentences, for examples", True, help="Whoever gets the atlas can read them.")
    return BuildSettings(None if by_label else n_topics, n_dims, seed, phrases=phrases, sentences=sentences)


def _show_estimate(preview: Preview, settings: BuildSettings, by_label: bool) -> None:
    estimate = estimate_build(preview.n_words, settings)
    st.html(heading("What it will take", "An estimate for this machine's cores. It may be out by a factor of two."))
    figures = {
        "words": amount(preview.n_words, preview.exact),
        "documents": amount(preview.n_documents, preview.exact),
        **({} if by_label else {"topics": str(estimate.n_topics)}),
        "dimensions": str(estimate.n_dims),
        "time": duration(estimate.seconds),
        "memory": size(estimate.memory_bytes),
        "disk": size(estimate.disk_bytes),
    }
    st.html(amounts(figures))
    if preview.n_words < ADVISED_TOKENS:
        _warn("With under a million words, only the vectors of common words can be trusted.")
    if estimate.memory_bytes > (free := psutil.virtual_memory().available):
        _warn(f"This machine has {size(free)} of memory free. Close other programs, or ask for fewer dimensions.")


def _warn(text: str) -> None:
    st.warning(as_markdown(text), icon=":material/warning:")


def _command(files: Files, name: str, options: ReadOptions, settings: BuildSettings) -> str:
    paths = (
        [str(path) for path in files.paths]
        if files.uploads is None
        else [files.paths[0].name if len(files.paths) == 1 else "FOLDER"]
    )
    values = {
        **{field.replace("_", "-"): value for field, value in asdict(options).items() if value != "utf-8"},
        "topics": settings.n_topics,
        "dim": settings.n_dims,
        "seed": settings.seed,
    }
    flags = [f"--{flag}={value}" for flag, value in values.items() if value]
    flags += ["--phrases"] * settings.phrases + ["--no-sentences"] * (not settings.sentences)
    return shlex.join(["neurosem", "build", *paths, "--out", name, *flags])
