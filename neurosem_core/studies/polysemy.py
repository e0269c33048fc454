"""Browsing `atlas.polysemy()`: a part of the ranking, and a list of one's own."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError
from neurosem_core.studies.notes import Notes

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_WORDS = 2000
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")


def choose_words(
    scores: DataFrame, fewest: float = 0, most: float = float("inf"), topic: int | None = None, short: bool = True
) -> DataFrame:
    """The rows of the words with that many uses and, if one is given, that main topic.

    Without `short`, words of one or two plain letters are left out: most are abbreviations.
    """
    chosen = scores["count"].between(fewest, most) & (short | ~scores["word"].str.fullmatch("[a-z]{1,2}"))
    return scores[chosen if topic is None else chosen & (scores["topic"] == topic)]


def words_in(atlas: Atlas, text: str) -> list[str]:
    """The words of a pasted list, each once. Spaces part words too, unless the atlas has the whole phrase."""
    entries = (_BULLET.sub("", entry.strip()) for entry in re.split(r"[,;\t\r\n]", text.replace("\ufeff", "")))
    words = (word for entry in entries for word in ([entry] if entry in atlas else entry.split()))
    found = list(dict.fromkeys(word if word in atlas else word.strip("\"'“”‘’[](){}.") for word in words))
    return [word for word in found if word]


def word_list_table(atlas: Atlas, words: Iterable[str], notes: Notes | None = None) -> DataFrame:
    """word, score, raw, floor, count, senses, labels, remark: a row for each word, in order, known or not."""
    from pandas import DataFrame

    if len(words := list(words)) > MOST_WORDS:
        raise NeurosemError(f"The list has {len(words):,} words. Cut it to {MOST_WORDS:,}, or download the ranking.")
    notes = notes or Notes.on(atlas)
    rows = []
    for word in words:
        if (found := atlas.vocabulary.find(word)) is None:
            rows.append({"word": word, "labels": "", "remark": "Not in this atlas."})
            continue
        tree = atlas.sense_tree(word)
        row = {"word": atlas.vocabulary.words[found], "count": atlas.vocabulary.counts[found], "labels": ""}
        row["remark"] = tree.reason
        if tree.induced:
            senses = notes.senses(atlas, word)
            row |= {"senses": len(senses), "labels": "; ".join(f"{s.label} ({s.share:.0%})" for s in senses)}
        rows.append(row)
    table = DataFrame(rows, columns=["word", "count", "senses", "labels", "remark"])
    table = table.astype({"word": "str", "count": "Int64", "senses": "Int64"})
    scored = table.merge(atlas.polysemy()[["word", "score", "raw", "floor"]], how="left", on="word")
    return scored[["word", "score", "raw", "floor", "count", "senses", "labels", "remark"]]
