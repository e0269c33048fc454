"""One file of input, on disk or inside a zip, as a stream of unpacked bytes or of decoded lines."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Any

from neurosem_core.corpus.readers.options import FREE_UNPACKED_BYTES, MAX_LINE_CHARS, MAX_UNPACKED_RATIO
from neurosem_core.errors import NeurosemError

_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BLOCK = 1 << 18
_NULS = re.compile("\0+")
_MOST_NUL_RUNS = 3


def unpacked_name(path: PurePath) -> PurePath:
    """The path without the extension of its compression: `a.csv` for `a.csv.gz`."""
    return path.with_suffix("") if path.suffix.lower() in _UNPACKERS else path


def check_unpacked_size(name: PurePath, unpacked: int, packed: int) -> None:
    if unpacked > max(FREE_UNPACKED_BYTES, MAX_UNPACKED_RATIO * packed):
        raise NeurosemError(
            f"{name} unpacks to over {FREE_UNPACKED_BYTES // 10**6} MB and over {MAX_UNPACKED_RATIO} times its size, "
            "which is the limit. If it really holds what you want, unpack it first."
        )


@dataclass
class Source:
    """A file's name for messages, its stored size, and how to open it. `position` is how much of that size is read."""

    name: PurePath
    size: int
    open_stored: Callable[[], IO[bytes]]
    found: bool = False
    """True if the user named only the folder or zip around it."""
    position: int = 0

    @classmethod
    def of(cls, path: Path, found: bool = False) -> "Source":
        return cls(path, path.stat().st_size, lambda: path.open("rb"), found)

    @property
    def suffix(self) -> str:
        return unpacked_name(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return unpacked_name(self.name).stem

    def error(self, line: int, message: str) -> NeurosemError:
        return NeurosemError(f"{self.name}, line {line}: {message}")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes. Damage that shows while they are read is reported under the file's name."""
        try:
            with ExitStack() as stack:
                stored = stack.enter_context(self.open_stored())
                unpack = _UNPACKERS.get(self.name.suffix.lower())
                unpacked = stack.enter_context(unpack(stored, "rb")) if unpack else stored
                yield io.BufferedReader(_Meter(self, stored, unpacked), _BLOCK)
        except (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, NotImplementedError) as error:
            raise NeurosemError(
                f"{self.name} cannot be read ({error}). If it is damaged or cut off, copy or download it again."
            ) from None

    def lines(self, encoding: str) -> Iterator[str]:
        """The decoded lines, each with its end as a line feed, and no byte-order mark."""
        self._look_ahead()
        number = 0
        with self.open() as stream:
            text = io.TextIOWrapper(stream, encoding)
            try:
                for number, line in enumerate(iter(partial(text.readline, MAX_LINE_CHARS + 1), ""), 1):
                    if "\0" in line:
                        line = self._without_padding(line, number)
                    if len(line) > MAX_LINE_CHARS:
                        raise self.error(
                            number, f"longer than the limit of {MAX_LINE_CHARS:,} characters. Break it into lines."
                        )
                    # Files that were joined end to end keep their marks in the middle.
                    yield line.removeprefix("\ufeff")
            except UnicodeError as error:
                raise self.error(
                    number + 1 + _lines_before(error, encoding),
                    f"this is not {encoding} text. Save the file as UTF-8, or name its encoding, "
                    "as in --encoding cp1252 or --encoding utf-16.",
                ) from None

    def _look_ahead(self) -> None:
        """Unpack the start of a packed file and throw it away: bytes reach the limit far sooner than lines would."""
        if unpacked_name(self.name) != self.name:
            with self.open() as stream:
                while stream.read(_BLOCK) and self.position < FREE_UNPACKED_BYTES // MAX_UNPACKED_RATIO:
                    pass

    def _without_padding(self, line: str, number: int) -> str:
        """Exports from databases leave a run of NULs here and there. A line that is strewn with them is not text."""
        line, runs = _NULS.subn(" ", line, count=_MOST_NUL_RUNS + 1)
        if runs > _MOST_NUL_RUNS:
            raise self.error(number, "this is binary data, not text. If it is UTF-16, pass --encoding utf-16-le.")
        return line


def _lines_before(error: UnicodeError, encoding: str) -> int:
    """Text is decoded a block at a time: how many lines of that block precede the fault."""
    if not isinstance(error, UnicodeDecodeError):
        return 0
    return io.StringIO(error.object[: error.start].decode(encoding, "ignore"), newline=None).read().count("\n")


class _Meter(io.RawIOBase):
    """Passes unpacked bytes on, keeps the source's position, and stops a file that unpacks without end."""

    def __init__(self, source: Source, stored: IO[bytes], unpacked: Any) -> None:
        self._source, self._stored, self._unpacked = source, stored, unpacked
        self._total = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count: int = self._unpacked.readinto(buffer)
        self._total += count
        self._source.position = self._stored.tell()
        check_unpacked_size(self._source.name, self._total, self._source.position)
        return count
