"""A researcher's own names, merges and notes. They lie in a file of their own, and no atlas is ever changed."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.senses.results import Sense
from neurosem_core.senses.tree import Leaves
from neurosem_core.storage import replace_file

if TYPE_CHECKING:
    from pandas import DataFrame

LONGEST_NAME = 60
LONGEST_NOTE = 5000
LARGEST_FILE_MB = 2
_KIND, _VERSION = "neurosem notes", 1

SenseKey = tuple[str, Leaves]
"""A word, and the leaves of its merge tree that make up one sense."""


@dataclass(frozen=True)
class Notes:
    """Notes on the atlas with this `senses_fingerprint`, so they outlast a new alignment. Every change gives new notes.

    `merges` are sets of leaves that stay in one sense at every granularity.
    """

    fingerprint: str
    names: Mapping[SenseKey, str] = field(default_factory=dict)
    on_senses: Mapping[SenseKey, str] = field(default_factory=dict)
    on_anchors: Mapping[str, str] = field(default_factory=dict)
    merges: frozenset[SenseKey] = frozenset()

    @classmethod
    def on(cls, atlas: Atlas) -> Notes:
        return cls(atlas.senses_fingerprint)

    def __len__(self) -> int:
        return len(self.names) + len(self.on_senses) + len(self.on_anchors) + len(self.merges)

    def rename(self, sense: Sense, name: str) -> Notes:
        """An empty name brings back the atlas's label."""
        return replace(self, names=_with(self.names, _key(sense), _line(name)))

    def annotate(self, sense: Sense, note: str) -> Notes:
        return replace(self, on_senses=_with(self.on_senses, _key(sense), _text(note)))

    def annotate_anchor(self, word: str, note: str) -> Notes:
        return replace(self, on_anchors=_with(self.on_anchors, word, _text(note)))

    def merge(self, *senses: Sense) -> Notes:
        if len({_key(sense) for sense in senses}) < 2 or len({sense.word for sense in senses}) > 1:
            raise NeurosemError("A merge takes two or more senses of one word.")
        leaves = tuple(sorted({leaf for sense in senses for leaf in sense.leaves}))
        return replace(self, merges=self.merges | {(senses[0].word, leaves)})

    def unmerge(self, word: str) -> Notes:
        """Undo all of the word's merges."""
        return replace(self, merges=frozenset(key for key in self.merges if key[0] != word))

    def has_merges(self, word: str) -> bool:
        return any(own == word for own, _ in self.merges)

    def name_of(self, sense: Sense) -> str:
        """The researcher's name for the sense, or "" if they gave none."""
        return self.names.get(_key(sense), "")

    def note_on(self, sense: Sense) -> str:
        return self.on_senses.get(_key(sense), "")

    def granularity(self, atlas: Atlas, word: str, n_senses: int | None = None) -> int | tuple[Leaves, ...] | None:
        """What to pass to `atlas.senses` for `n_senses` senses, less those that were merged."""
        word = _spelt(atlas, word)
        if not self.has_merges(word):
            return n_senses
        groups = [set(leaves) for leaves in atlas.sense_tree(word).cut(n_senses)]
        for merged in (leaves for own, leaves in self.merges if own == word):
            joined = set[int]().union(*(group for group in groups if not group.isdisjoint(merged)))
            groups = [joined, *(group for group in groups if group.isdisjoint(merged))]
        return tuple(sorted(tuple(sorted(group)) for group in groups))

    def named(self, senses: Iterable[Sense]) -> list[Sense]:
        return [replace(sense, label=self.name_of(sense) or sense.label) for sense in senses]

    def senses(self, atlas: Atlas, word: str, n_senses: int | None = None) -> list[Sense]:
        """`atlas.senses`, merged and renamed."""
        return self.named(atlas.senses(word, self.granularity(atlas, word, n_senses)))

    def __or__(self, newer: Notes) -> Notes:
        """Both sets of notes. Where they speak of one thing, `newer` wins."""
        texts = ({**vars(self)[part], **vars(newer)[part]} for part in ("names", "on_senses", "on_anchors"))
        names, on_senses, on_anchors = texts
        return Notes(self.fingerprint, names, on_senses, on_anchors, self.merges | newer.merges)

    def table(self, atlas: Atlas) -> DataFrame:
        """word, about, name, note: a row for each sense and anchor that has any. `about` has the atlas's label."""
        from pandas import DataFrame

        rows = [
            (key[0], self._about(atlas, key), self.names.get(key, ""), self.on_senses.get(key, ""))
            for key in self._sense_keys()
        ]
        rows += [(word, "anchor", "", note) for word, note in sorted(self.on_anchors.items())]
        return DataFrame(rows, columns=["word", "about", "name", "note"])

    def to_json(self) -> str:
        senses = [
            {
                "word": key[0],
                "leaves": key[1],
                "merged": key in self.merges,
                "name": self.names.get(key, ""),
                "note": self.on_senses.get(key, ""),
            }
            for key in self._sense_keys()
        ]
        head = {"kind": _KIND, "format_version": _VERSION, "atlas": self.fingerprint}
        return json.dumps({**head, "senses": senses, "anchors": dict(self.on_anchors)}, ensure_ascii=False, indent=1)

    @classmethod
    def from_json(cls, atlas: Atlas, content: str | bytes) -> Notes:
        """Notes as `to_json` wrote them, checked against the atlas."""
        if len(content) > LARGEST_FILE_MB * 10**6:
            raise NeurosemError(f"A file of notes may have up to {LARGEST_FILE_MB} MB. Check that it is the right one.")
        try:
            return cls._parse(atlas, json.loads(content))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise NeurosemError("This is no file of notes, or it is damaged. Choose one that neurosem saved.") from None

    def save(self, path: str | PathLike[str]) -> None:
        replace_file(Path(path), self.to_json().encode())

    @classmethod
    def load(cls, atlas: Atlas, path: str | PathLike[str]) -> Notes:
        return cls.from_json(atlas, Path(path).read_bytes())

    @classmethod
    def _parse(cls, atlas: Atlas, stored: dict[str, Any]) -> Notes:
        if stored["kind"] != _KIND:
            raise ValueError(stored["kind"])
        if stored["format_version"] > _VERSION:
            raise NeurosemError("These notes were saved by a newer neurosem. Upgrade it.")
        if stored["atlas"] != atlas.senses_fingerprint:
            raise NeurosemError("These notes are on another atlas, whose senses differ. Open that atlas to load them.")
        entries = {(_spelt(atlas, entry["word"]), tuple(sorted(entry["leaves"]))): entry for entry in stored["senses"]}
        for word, leaves in entries:
            known = range(atlas.sense_tree(word).finest)
            if (
                not leaves
                or len(set(leaves)) < len(leaves)
                or any(type(n) is not int or n not in known for n in leaves)
            ):
                raise NeurosemError(f"The notes name a sense that {quoted(word)} does not have in this atlas.")
        anchors = (
            (_spelt(atlas, word) if word in atlas else _text(word), text) for word, text in stored["anchors"].items()
        )
        return cls(
            stored["atlas"],
            {key: name for key, entry in entries.items() if (name := _line(entry["name"]))},
            {key: note for key, entry in entries.items() if (note := _text(entry["note"]))},
            {word: note for word, text in anchors if (note := _text(text))},
            frozenset(key for key, entry in entries.items() if entry["merged"]),
        )

    def _sense_keys(self) -> list[SenseKey]:
        return sorted({*self.names, *self.on_senses, *self.merges})

    def _about(self, atlas: Atlas, key: SenseKey) -> str:
        word, leaves = key
        others = [(leaf,) for leaf in range(atlas.sense_tree(word).finest) if leaf not in leaves]
        label = next(sense.label for sense in atlas.senses(word, (leaves, *others)) if _key(sense) == key)
        return f"{'merged ' if key in self.merges else ''}sense: {label}"


def _key(sense: Sense) -> SenseKey:
    return sense.word, tuple(sorted(sense.leaves))


def _spelt(atlas: Atlas, word: str) -> str:
    return atlas.vocabulary.words[atlas.vocabulary.id(word)]


def _with(texts: Mapping[Any, str], key: Any, text: str) -> dict[Any, str]:
    return {own: kept for own, kept in {**texts, key: text}.items() if kept}


def _line(name: str) -> str:
    return _text(" ".join(name.split()), LONGEST_NAME)


def _text(text: str, longest: int = LONGEST_NOTE) -> str:
    if len(text := text.strip()) > longest:
        raise NeurosemError(f"{quoted(text)} has {len(text):,} characters. Cut it to {longest:,} or fewer.")
    # JSON can spell half a surrogate pair, which nothing can show or save.
    return text.encode(errors="replace").decode()
