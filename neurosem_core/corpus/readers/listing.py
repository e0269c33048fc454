"""Which files a corpus consists of: folders and zips are opened, and what is no part of the text is left out."""

import logging
import os
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePath, PurePosixPath

from neurosem_core.corpus.readers.sources import Source, check_unpacked_size, unpacked_name
from neurosem_core.errors import NeurosemError

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
_NOTES = {"readme", "license", "licence"}
_REMEDIES = {
    "Unpack it, and name the folder.": ".7z .rar .tar .tgz .zip .zst",
    "Save it as CSV.": ".arrow .db .numbers .ods .parquet .sqlite .xls .xlsx",
    "Save it as plain text.": ".doc .docx .epub .htm .html .odt .pages .pdf .ppt .pptx .rtf",
    "Name files of text.": ".bin .gif .jpeg .jpg .mp3 .mp4 .npy .npz .pkl .png .pyc .svg .tif .tiff .wav .webp",
}
_NOT_TEXT = {suffix: remedy for remedy, suffixes in _REMEDIES.items() for suffix in suffixes.split()}
_ENCRYPTED = 0x1


def list_files(paths: Paths) -> list[Path]:
    """The files on disk that hold the corpus, in reading order. A zip is one file."""
    return [file for file, found in _walk(paths) if not (found and _is_foreign(file) and not _is_zip(file))]


@contextmanager
def open_sources(paths: Paths) -> Iterator[tuple[list[Source], list[PurePath]]]:
    """The files to read, and the names of those in folders and zips that are skipped as they are not plain text."""
    with ExitStack() as stack:
        sources: list[Source] = []
        for file, found in _walk(paths):
            sources += _members(file, stack) if _is_zip(file) else [Source.of(file, found)]
        foreign = [source for source in sources if _is_foreign(source.name)]
        readable = [source for source in sources if not _is_foreign(source.name)]
        for source in foreign:
            if not (source.found and readable):
                raise NeurosemError(f"{source.name} is not a format that neurosem reads. {_NOT_TEXT[source.suffix]}")
        if not readable:
            raise NeurosemError(
                "No files of text were found. Name text, JSON Lines, CSV or TSV files, or their folder."
            )
        yield readable, [source.name for source in foreign]


def warn_skipped(skipped: list[PurePath]) -> None:
    if skipped:
        logging.getLogger(__name__).warning(
            "Skipped, as not plain text: %d file(s), such as %s.", len(skipped), skipped[0]
        )


def _walk(paths: Paths) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was found in a folder."""
    from neurosem_core.storage import MANIFEST, is_stored  # It brings NumPy, which `neurosem --help` does without.

    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if path.is_dir():
            inside = sorted(path.rglob("*"))
            # `--out` may lie in the corpus's folder, and what a build wrote there is not text to read.
            ours = {file.parent for file in inside if file.name == MANIFEST and is_stored(file.parent)}
            wanted = (file for file in inside if not (_is_clutter(file.relative_to(path)) or file.parent in ours))
            yield from ((file, True) for file in wanted if file.is_file())
        elif path.is_file():
            yield path, False
        else:
            raise NeurosemError(f"{path} is no file or folder. Check the name.")


def _members(path: Path, stack: ExitStack) -> list[Source]:
    try:
        archive = stack.enter_context(zipfile.ZipFile(path))
    except zipfile.BadZipFile:
        raise NeurosemError(f"{path} is no zip file, or is cut off. Copy or download it again.") from None
    # Some Windows programs part folders with backslashes.
    names = {info: PurePosixPath(info.filename.replace("\\", "/").lstrip("/")) for info in archive.infolist()}
    members = sorted((i for i in names if not i.is_dir() and not _is_clutter(names[i])), key=names.__getitem__)
    check_unpacked_size(path, sum(info.file_size for info in members), path.stat().st_size)
    if any(info.flag_bits & _ENCRYPTED for info in members):
        raise NeurosemError(f"{path} has a password. Unpack it, and name the folder.")
    return [Source(path / names[info], info.file_size, partial(archive.open, info), found=True) for info in members]


def _is_clutter(relative: PurePath) -> bool:
    """Hidden files, what file managers, editors and stopped builds leave behind, and notes about the corpus."""
    return (
        any(
            part.startswith((".", "~$")) or part.endswith(".building") or part.lower() in _CLUTTER
            for part in relative.parts
        )
        or relative.name.endswith("~")
        or relative.stem.lower() in _NOTES
    )


def _is_zip(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip"


def _is_foreign(path: PurePath) -> bool:
    return unpacked_name(path).suffix.lower() in _NOT_TEXT
