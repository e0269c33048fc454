"""The visitor's own names, merges and notes. They live in their session, and in a file that they save and load."""

from collections.abc import Callable, Sequence

import streamlit as st

from neurosem_core import Atlas, NeurosemError
from neurosem_core.senses.results import Sense
from neurosem_core.studies.notes import LARGEST_FILE_MB, LONGEST_NAME, LONGEST_NOTE, Notes
from pages.shared.tables import show_table
from pages.shared.text import as_markdown, shown
from pages.shared.theme import glyph

_NOTES, _SAVED, _OUTCOME = "visitor-notes", "saved-notes", "notes-outcome"


def visitor_notes(atlas: Atlas) -> Notes:
    return st.session_state.setdefault(_NOTES, {}).get(atlas.senses_fingerprint) or Notes.on(atlas)


def edit_senses(atlas: Atlas, senses: Sequence[Sense]) -> None:
    """Boxes for each sense's name and note, and the means to merge them. `senses` have the atlas's own labels."""
    notes, word = visitor_notes(atlas), senses[0].word
    for sense in senses:
        _edit_sense(atlas, sense)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(senses) > 1:
            key, named = f"merge-{word}-{[sense.leaves for sense in senses]}", notes.named(senses)
            chosen = st.pills(
                "Choose the senses that you take for one",
                range(len(senses)),
                selection_mode="multi",
                format_func=lambda i: as_markdown(f"{glyph(named[i].colour)} {named[i].label}"),
                key=key,
            )
            st.button(
                "Merge these",
                icon=":material/merge:",
                disabled=len(chosen) < 2,
                on_click=_change,
                args=(atlas, lambda notes: notes.merge(*(senses[i] for i in chosen))),
            )
        if notes.has_merges(word):
            undo = (atlas, lambda notes: notes.unmerge(word))
            st.button("Undo my merges", icon=":material/undo:", type="tertiary", on_click=_change, args=undo)


def anchor_note(atlas: Atlas, word: str) -> None:
    """A box for the visitor's note on an anchor. Put `show_notebook` near it, so that they can save it."""
    note = visitor_notes(atlas).on_anchors.get(word, "")
    label = as_markdown(f"Your note on “{word}” as an anchor")
    _box(atlas, f"anchor-note-{word}", note, lambda notes, text: notes.annotate_anchor(word, text), label)


def show_notebook(atlas: Atlas) -> None:
    """Saving and loading, and a list of all the visitor's notes on this atlas."""
    notes = visitor_notes(atlas)
    unsaved = len(notes) > 0 and notes != st.session_state.get(_SAVED)
    with st.container(horizontal=True, vertical_alignment="center", key="notebook"):
        st.download_button(
            "Save notes",
            notes.to_json(),
            "neurosem-notes.json",
            "application/json",
            icon=":material/download:",
            type="primary" if unsaved else "secondary",
            disabled=not notes,
            on_click=lambda: st.session_state.update({_SAVED: notes}),
        )
        with st.popover("Load notes", icon=":material/upload:"):
            st.file_uploader(
                "A file that you saved here. It is added to your present notes.",
                "json",
                key="notes-file",
                max_upload_size=LARGEST_FILE_MB,
                on_change=_load,
                args=(atlas,),
            )
        warning = "**Not saved yet.** " if unsaved else ""
        st.caption(f"{warning}Only you see your notes, until this tab is closed or reloaded. The atlas is not changed.")
    with st.container(key="leave-warning"):
        handler = "(event) => event.preventDefault()" if unsaved else "null"
        st.html(f"<div><script>window.onbeforeunload = {handler}</script></div>", unsafe_allow_javascript=True)
    if outcome := st.session_state.pop(_OUTCOME, None):
        st.info(as_markdown(outcome))
    if notes:
        show_table(notes.table(atlas), "notes", "All your notes on this atlas")


def _edit_sense(atlas: Atlas, sense: Sense) -> None:
    notes, key = visitor_notes(atlas), f"{sense.word}-{sense.leaves}"
    name, note = st.columns([1, 2])
    with name:
        label = as_markdown(f"Name for {glyph(sense.colour)} {sense.label}")
        _box(atlas, f"name-{key}", notes.name_of(sense), lambda n, text: n.rename(sense, text), label, LONGEST_NAME)
    with note:
        _box(atlas, f"note-{key}", notes.note_on(sense), lambda n, text: n.annotate(sense, text), "Note")


def _box(
    atlas: Atlas, key: str, text: str, write: Callable[[Notes, str], Notes], label: str, longest: int = LONGEST_NOTE
) -> None:
    st.session_state[key] = shown(text)
    st.text_input(
        label,
        key=key,
        max_chars=longest,
        autocomplete="off",
        on_change=_change,
        args=(atlas, lambda notes: write(notes, st.session_state[key])),
    )


def _change(atlas: Atlas, change: Callable[[Notes], Notes]) -> None:
    """Callbacks run outside the page's error boundary, so a refusal is kept for `show_notebook`."""
    try:
        notes = change(visitor_notes(atlas))
    except NeurosemError as error:
        st.session_state[_OUTCOME] = str(error)
    else:
        st.session_state[_NOTES][atlas.senses_fingerprint] = notes


def _load(atlas: Atlas) -> None:
    def add(notes: Notes) -> Notes:
        st.session_state[_SAVED] = loaded = Notes.from_json(atlas, file.getvalue())
        st.session_state[_OUTCOME] = f"Loaded {file.name}."
        return notes | loaded

    if file := st.session_state["notes-file"]:
        _change(atlas, add)
