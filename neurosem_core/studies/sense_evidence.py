"""What is said and shown beside a word's senses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.senses.results import Sense, SenseTree

if TYPE_CHECKING:
    from pandas import DataFrame

CONCORDANCE_ORDERS = ("surest first", "least sure first", "words before", "words after", "sense", "topic", "document")
_EXAMPLE_LENGTH = 90


def stability_level(stability: float) -> str:
    return "stable" if stability >= 0.75 else "fairly stable" if stability >= 0.5 else "unstable"


def one_sense_statement(tree: SenseTree) -> str:
    """Why a word has a single sense by default, and what that leaves open."""
    if not tree.induced:
        return tree.reason
    return (
        f"One sense was found in the {tree.sampled:,} uses that were examined. A sense with under {tree.rarest:.1%} of "
        "the uses would be missed, and so would one that keeps the same company as this one."
    )


def best_examples(concordance: DataFrame, senses: Sequence[Sense] = (), k: int = 3) -> DataFrame:
    """For each sense, `k` sure uses. Those of a handy length with its collocates or neighbours in them come first."""
    texts = concordance["left"] + " " + concordance["right"]
    telling = {position: {*sense.collocates, *sense.neighbours} for position, sense in enumerate(senses)}
    found = [
        len(telling.get(own, set()) & {*tokenise(text)}) for own, text in zip(concordance["sense"], texts, strict=True)
    ]
    merit = np.minimum(found, 3) - (texts.str.len() - _EXAMPLE_LENGTH).abs() / 40 + 10 * concordance["probability"]
    ranked = concordance.loc[merit.sort_values(ascending=False).index]
    return ranked.drop_duplicates(["left", "right"]).groupby("sense").head(k)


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
