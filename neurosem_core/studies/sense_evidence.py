"""What is said and shown beside a word's senses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.senses.results import Sense, SenseTree

if TYPE_CHECKING:
    from pandas import DataFrame

CONCORDANCE_ORDERS = ("surest first", "least sure first", "words before", "words after", "sense", "topic", "document")
_EXAMPLE_LENGTH = 110


def stability_level(stability: float) -> str:
    return "stable" if stability >= 0.75 else "fairly stable" if stability >= 0.5 else "unstable"


def one_sense_statement(tree: SenseTree) -> str:
    """Why a word has a single sense by default, and what that leaves open."""
    if not tree.induced:
        return tree.reason
    return (
        f"One sense was found in the {tree.sampled:,} uses that were examined. A sense with under {tree.rarest:.0%} of "
        "the uses would be missed, and so would one that keeps the same company as this one."
    )


def best_examples(concordance: DataFrame, k: int = 3) -> DataFrame:
    """For each sense, its `k` surest uses. Among the equally sure, those of a handy length come first."""
    length = concordance["left"].str.len() + concordance["right"].str.len()
    ranked = concordance.assign(doubt=(1 - concordance["probability"]).round(1), off=(length - _EXAMPLE_LENGTH).abs())
    return ranked.sort_values(["doubt", "off"]).groupby("sense").head(k)[concordance.columns]


def sort_concordance(concordance: DataFrame, order: str) -> DataFrame:
    """By one of `CONCORDANCE_ORDERS`. The words before a use are read from the use outwards."""
    if order in ("words before", "words after"):
        column, step = ("left", -1) if order == "words before" else ("right", 1)
        return concordance.sort_values(column, key=lambda texts: texts.map(lambda t: " ".join(tokenise(t)[::step])))
    column = {"sense": "sense", "topic": "topic_label", "document": "title"}.get(order, "probability")
    return concordance.sort_values(column, ascending=order != "surest first", kind="stable")


def evidence_table(atlas: Atlas, senses: Sequence[Sense]) -> DataFrame:
    """A row for each sense, with all that its card rests on."""
    from pandas import DataFrame

    return DataFrame(
        {
            "word": sense.word,
            "label": sense.label,
            "share": sense.share,
            "uses": sense.uses,
            "stability": sense.stability,
            "neighbours": list(sense.neighbours),
            "collocates": list(sense.collocates),
            "topics": [f"{atlas.labels[topic]} ({share:.0%})" for topic, share in sense.topics],
            "titles": "; ".join(sense.titles),
        }
        for sense in senses
    )
