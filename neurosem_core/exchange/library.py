"""The user's own atlases and brain models, by name, in their data folder."""

import re
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.storage import MANIFEST, Format

_NAME = re.compile(r"[^\W_][\w -]{0,59}")
_LINK = ".link"


def name_after(path: Path) -> str:
    """A valid name that recalls a file or folder."""
    return re.sub(r"[^\w -]+", "-", path.name.lstrip(".").split(".")[0]).strip("-_ ")[:50].strip() or "untitled"


@dataclass(frozen=True)
class Shelf:
    """A folder of stored folders. One that lies elsewhere is a text file `<name>.link` that holds its path.

    `reserved` are names that stand for what ships with neurosem.
    """

    folder: Path
    reserved: tuple[str, ...] = ()

    def entries(self) -> dict[str, Path]:
        """Each name with its folder, in alphabetical order."""
        found = {path.name: path for path in self.folder.glob("[!.]*") if _NAME.fullmatch(path.name)}
        found |= {link.stem: Path(link.read_text("utf-8")) for link in self.folder.glob(f"*{_LINK}")}
        return {name: found[name] for name in sorted(found, key=str.casefold) if (found[name] / MANIFEST).is_file()}

    def new_folder(self, name: str) -> Path:
        """Where a new entry of this name goes."""
        if not _NAME.fullmatch(name):
            raise NeurosemError(f"{quoted(name)} cannot be a name. Use up to 60 letters, digits, spaces and hyphens.")
        if self.free_name(name) != name:
            raise NeurosemError(f"The name {quoted(name)} is taken. Choose another, such as {self.free_name(name)}.")
        return self.folder / name

    def free_name(self, wanted: str) -> str:
        """`wanted`, with a number after it if it is taken."""
        taken = {name.casefold() for name in (*self.entries(), *self.reserved)}
        names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def link(self, folder: Path) -> str:
        """List a folder that lies elsewhere, and return its name."""
        folder = folder.resolve()
        for name, listed in self.entries().items():
            if listed.resolve() == folder:
                return name
        name = self.free_name(name_after(folder))
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / f"{name}{_LINK}").write_text(str(folder), "utf-8")
        return name

    def is_link(self, name: str) -> bool:
        return (self.folder / f"{name}{_LINK}").is_file()

    def remove(self, name: str, kind: Format) -> None:
        """Delete an entry. Of a linked one only the link goes, and a folder with other files in it is refused."""
        if self.is_link(name):
            (self.folder / f"{name}{_LINK}").unlink()
        elif name in self.entries():
            kind.check_target(self.folder / name, replace=True)
            shutil.rmtree(self.folder / name)
