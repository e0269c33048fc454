"""Files that a visitor uploads or names."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from neurosem_core import NeurosemError
from neurosem_core.errors import quoted
from neurosem_core.exchange.library import name_after
from pages.shared.library import atlas_shelf

ENCODINGS = ("utf-8", "cp1252", "latin-1", "utf-16", "cp1251", "shift_jis", "gb18030", "mac_roman")
_CLEARED = "files-cleared"


@dataclass(frozen=True)
class Files:
    """`uploads` is the temporary folder that holds `paths`, if they were uploaded."""

    paths: tuple[Path, ...]
    uploads: Path | None = None

    @property
    def corpus(self) -> list[str]:
        """Several uploads are read as the folder that they came from."""
        return [str(self.uploads)] if self.uploads and len(self.paths) > 1 else list(map(str, self.paths))

    @contextmanager
    def by_own_names(self) -> Iterator[None]:
        """Keep the temporary folder out of messages."""
        try:
            yield
        except (NeurosemError, OSError) as error:
            hidden = f"{self.uploads}{os.sep}" if self.uploads else ""
            raise NeurosemError(str(error).replace(hidden, "")) from None


def choose_files(key: str, label: str, path_label: str, example: str) -> Files | None:
    form = f"{key}-{st.session_state.get(_CLEARED, 0)}"
    uploaded = st.file_uploader(label, key=f"{form}-upload", accept_multiple_files=True)
    typed = st.text_input(path_label, key=f"{form}-path", placeholder=example, disabled=bool(uploaded)).strip()
    if uploaded:
        return _saved(key, uploaded)
    return Files(named_paths(typed)) if typed else None


def clear_files() -> None:
    """An uploader can be emptied only by giving it a new key."""
    st.session_state[_CLEARED] = st.session_state.get(_CLEARED, 0) + 1


def named_paths(typed: str) -> tuple[Path, ...]:
    """The path, or the paths that a `*` in its last part matches. File managers copy paths with quotation marks."""
    try:
        path = Path(typed.strip("\"'")).expanduser().absolute()
        found = (path,) if path.exists() else tuple(sorted(path.parent.glob(path.name)))
    except (OSError, RuntimeError, ValueError):
        found = ()
    if not found:
        raise NeurosemError(f"This machine has no file or folder {quoted(typed)}. Check the path.")
    return found


def name_box(key: str, files: Files) -> str:
    """A box for the new atlas's name, which starts as the first file's."""
    first = name_after(files.paths[0])
    return st.text_input("Name", atlas_shelf().free_name(first), key=f"{key}-name-{first}", max_chars=60).strip()


def _saved(key: str, uploaded: Sequence[UploadedFile]) -> Files:
    """Write the uploads once. Their folder goes when they change, or when the visitor's session ends."""
    ids = [file.file_id for file in uploaded]
    if st.session_state.get(f"{key}-saved", [None])[0] != ids:
        folder = tempfile.TemporaryDirectory(prefix="neurosem-")
        paths = tuple(Path(folder.name, Path(file.name).name) for file in uploaded)
        if len(set(paths)) < len(paths):
            raise NeurosemError("Two of the files have the same name. Rename one, or upload their folder as a zip.")
        files = Files(paths, Path(folder.name))
        with files.by_own_names():
            for path, file in zip(paths, uploaded, strict=True):
                path.write_bytes(file.getbuffer())
        st.session_state[f"{key}-saved"] = [ids, files, folder]
    return st.session_state[f"{key}-saved"][1]
