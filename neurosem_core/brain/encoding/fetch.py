"""Download Mitchell et al.'s nine original files into the user's cache."""

import http.client
import os
import tempfile
import urllib.request
from pathlib import Path

import platformdirs

from neurosem_core.brain.encoding.matlab import load_matlab
from neurosem_core.errors import NeurosemError
from neurosem_core.progress import Progress, silent

MITCHELL_URL = "https://www.cs.cmu.edu/afs/cs/project/theo-73/www/science2008/"
MITCHELL_FILES = tuple(f"data-science-P{person}.mat" for person in range(1, 10))
_TIMEOUT_SECONDS = 20
_CHUNK_BYTES = 1 << 18


def mitchell_folder() -> Path:
    """Where the files are kept: under $NEUROSEM_DATA, or else in the user's cache."""
    return Path(os.environ.get("NEUROSEM_DATA") or platformdirs.user_cache_path("neurosem")) / "mitchell"


def fetched_mitchell() -> list[Path]:
    """Those of the nine files that are in place."""
    return [path for name in MITCHELL_FILES if (path := mitchell_folder() / name).is_file()]


def fetch_mitchell(url: str = MITCHELL_URL, progress: Progress = silent) -> list[Path]:
    """Download the files that are missing or unreadable. A file gets its name only once it is whole and loads."""
    if not url.startswith(("http://", "https://")):
        raise NeurosemError(f"{url} is no web address. Give one that starts with https://.")
    folder = mitchell_folder()
    folder.mkdir(parents=True, exist_ok=True)
    for name in MITCHELL_FILES:
        if _loads(folder / name):
            continue
        source = f"{url.rstrip('/')}/{name}"
        with tempfile.TemporaryDirectory(dir=folder, prefix=".download-") as scratch:
            partial = Path(scratch) / name
            try:
                _download(source, partial, progress)
            except (OSError, ValueError, http.client.HTTPException) as error:
                raise NeurosemError(
                    f"Could not download {source}: {getattr(error, 'reason', error)}. Run the command again, or get "
                    f"{MITCHELL_FILES[0]} to {MITCHELL_FILES[-1]} from {MITCHELL_URL}data.html "
                    f"and put them in {folder}."
                ) from None
            partial.replace(folder / name)
    return fetched_mitchell()


def _download(source: str, target: Path, progress: Progress) -> None:
    with urllib.request.urlopen(source, timeout=_TIMEOUT_SECONDS) as response, target.open("wb") as file:
        expected = int(response.headers.get("Content-Length", 0))
        while chunk := response.read(_CHUNK_BYTES):
            file.write(chunk)
            progress(target.name, file.tell() / expected if expected else 0)
        if file.tell() < expected:
            raise ValueError(f"the download was cut off at {file.tell():,} of {expected:,} bytes")
    # The makers publish no checksums, so loading is the test of a whole file.
    if not _loads(target):
        raise ValueError("what arrived is cut off, or is not a file of scans")
    progress(target.name, 1)


def _loads(path: Path) -> bool:
    try:
        load_matlab(path)
    except NeurosemError:
        return False
    return True
