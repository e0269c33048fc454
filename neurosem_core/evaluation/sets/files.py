"""Finding a data set's files under the folder that a user names, and reading their records."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from neurosem_core.corpus.readers.sources import Source, unpacked_name
from neurosem_core.errors import NeurosemError, quoted

T = TypeVar("T")

_DEEPEST = 3
_MOST_FOLDERS = 2000


class MissingData(NeurosemError):
    """A data set that is not where the user pointed."""


@dataclass(frozen=True)
class DataSet:
    """A public data set: who made it, and where it can be had."""

    name: str
    credit: str
    source: str

    def find(self, data: Path, *names: str) -> Path:
        """The shallowest file or folder under `data` with one of these names, compressed or not, in any case.

        So `data` may be the set's own folder, a folder of sets, or the file itself.
        """
        wanted = {name.lower() for name in names}
        level = [data] if data.exists() else []
        for _ in range(_DEEPEST + 2):
            if found := [path for path in level if unpacked_name(path).name.lower() in wanted]:
                return found[0]
            folders = [path for path in level if path.is_dir()][:_MOST_FOLDERS]
            level = [path for folder in folders for path in sorted(folder.glob("[!.]*"))]
        raise MissingData(
            f"{self.name} is not in {data}: there is no {' or '.join(names)}. "
            f"Get it ({self.credit}) from {self.source} and unpack it there."
        )


def read_records(
    path: Path, parse: Callable[[list[str]], T], layout: str, separator: str | None = "\t", header: str = ""
) -> list[T]:
    """`parse(fields)` for each line that is not blank. `layout` tells the user what a line should hold.

    A first line that starts with `header`, in any case, is skipped. With no `separator`, any white space parts fields.
    """
    source, records = Source.of(path), list[T]()
    for number, line in _filled_lines(source):
        if header and not records and line.lower().startswith(header.lower()):
            continue
        try:
            fields = [field.strip() for field in line.rstrip("\n").split(separator)]
            if "" in fields[:2]:
                raise ValueError(line)
            records.append(parse(fields))
        except (ValueError, LookupError, TypeError):
            raise source.error(number, f"expected {layout}, but found {quoted(line)}. Use the original file.") from None
    if not records:
        raise NeurosemError(f"{path} holds no records. Download it again.")
    return records


def read_labelled(items: Path, labels: Path, parse: Callable[[list[str]], T], layout: str) -> list[tuple[T, str]]:
    """The records of one file, each with the label on the same line of another."""
    records = read_records(items, parse, layout)
    gold = read_records(labels, lambda fields: fields[0], "a label")
    if len(records) != len(gold):
        raise NeurosemError(
            f"{items} has {len(records):,} records, but {labels.name} has {len(gold):,} labels. Download both again."
        )
    return list(zip(records, gold, strict=True))


def rating(field: str) -> float:
    if not math.isfinite(value := float(field)):
        raise ValueError(field)
    return value


def _filled_lines(source: Source) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(source.lines("utf-8"), 1) if line.strip().strip(","))
