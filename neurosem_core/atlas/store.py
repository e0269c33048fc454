"""An atlas on disk. `docs/formats.md` describes the files."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from neurosem_core import __version__
from neurosem_core.alignment.alignment import Alignment
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.spaces import nibbles
from neurosem_core.spaces.space import Space
from neurosem_core.storage import Folder, Format, write_json
from neurosem_core.topics.model import TopicModel

ATLAS = Format("atlas", 1)


@dataclass(frozen=True)
class Topic:
    """A topic's name, the size of its sub-corpus, and the titles of its most typical documents."""

    label: str
    n_tokens: int = 0
    titles: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Contents:
    """What an atlas holds. `space` has a row for every word, and `topics` and `topic_spaces` go together.

    `facts` go into the manifest: `source` ("lda", "labels" or "vectors"), `ordered`, `notes` on what is too thin to
    trust, `settings` and `corpus`. `extras` are further files, taken in as they are. `packed` stores topic vectors
    from `nibbles.coarsen` in half the room.
    """

    vocabulary: Vocabulary
    space: Space
    topics: Sequence[Topic] = ()
    topic_spaces: Sequence[Space] = ()
    alignment: Alignment | None = None
    topic_model: TopicModel | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)
    extras: Iterable[Path] = ()
    packed: bool = False


def write_atlas(contents: Contents, target: Path, replace: bool = False) -> None:
    libraries = {"neurosem": __version__, **{name: version(name) for name in ("numpy", "numba", "regex", "pyarrow")}}
    facts = {"source": "vectors", "ordered": False, "notes": [], **contents.facts, "libraries": libraries}
    with ATLAS.create(target, facts, replace) as folder:
        contents.vocabulary.save(folder)
        np.save(folder / "global_vectors.npy", contents.space.codes)
        spaces = contents.topic_spaces
        topics = [{**asdict(t), "n_words": len(s)} for t, s in zip(contents.topics, spaces, strict=True)]
        write_json(folder / "topics.json", topics)
        if spaces:
            codes = np.concatenate([space.codes for space in spaces])
            np.save(folder / "topic_vectors.npy", nibbles.pack(codes) if contents.packed else codes)
            np.save(folder / "topic_words.npy", np.concatenate([space.ids for space in spaces]).astype(np.int32))
            np.save(folder / "topic_counts.npy", np.concatenate([space.counts for space in spaces]).astype(np.uint32))
        for part in (contents.alignment, contents.topic_model):
            if part is not None:
                part.save(folder)
        for path in contents.extras:
            shutil.copyfile(path, folder / path.name)


def read_topic_vectors(folder: Folder) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The word ids, codes and counts of all topics, one topic after another. Packed codes are uint8."""
    if "topic_vectors.npy" not in folder:
        return np.zeros(0, np.int32), np.zeros((0, 0), np.int8), np.zeros(0, np.uint32)
    return folder.array("topic_words.npy"), folder.array("topic_vectors.npy"), folder.array("topic_counts.npy")
