"""Pairs of words: one that the visitor picks, and those that get confused."""

import streamlit as st

from neurosem_core.figures.encoding_pairs import confusion_figure, duel_figure
from pages.parts.encoding.view import View
from pages.shared.figures import show_figure
from pages.shared.page import fragment
from pages.shared.tables import show_table
from pages.shared.text import amounts, heading, shown

_EXAMPLE = ("hammer", "house")
_EVERYONE = "everyone"
_LISTED = 10


@fragment
def show_duel(view: View) -> None:
    report = view.report
    words = sorted(report.words)
    example = _EXAMPLE if set(_EXAMPLE) <= set(words) else [report.words[row] for row in report.pairs[0]]
    reading = "The model saw neither word. It predicts a scan for each, and matches them to the two measured scans."
    st.html(heading("Try it: which scan is which?", reading))
    with st.container(horizontal=True, wrap=False):
        first, second = (
            st.selectbox(
                f"{key.capitalize()} word",
                words,
                words.index(word),
                format_func=shown,
                key=key,
                bind="query-params",
                label_visibility="collapsed",
            )
            for key, word in zip(("first", "second"), example, strict=True)
        )
    duel = report.duel(first, second)
    duel = duel[duel["person"].isin(report.counted)]
    right = int((duel["told_apart"] == 1).sum())
    verdict = (
        f"Right for {right} of {len(duel)} people" if len(duel) > 1 else "Told apart" if right else "Not told apart"
    )
    show_figure(
        duel_figure(duel, height=min(90 + 36 * len(duel), 370)),
        "encoding-duel",
        verdict,
        f"Guessing between “{first}” and “{second}” is right half of the time.",
        "A bar is the sum of the cosines between predictions and scans in the true pairing, less that in the swapped "
        "one. The cosines were stored when the model was tested with these two words left out.",
    )
    if any(report.categories):
        st.caption("Now try two things of one kind. Is that harder?")


@fragment
def show_confusions(view: View) -> None:
    report = view.report
    left, right = st.columns([5, 3], gap="large")
    with right:
        choice = st.selectbox(
            "Whose scans", [_EVERYONE, *report.people], format_func=shown, key="person", bind="query-params", width=200
        )
        person = None if choice == _EVERYONE else choice
        if len(kinds := report.category_scores(person)):
            shares = {f"{kind} categories, {n:,} pairs": f"{share:.0%}" for kind, n, share in kinds.itertuples(False)}
            st.html(heading("Pairs told apart") + amounts(shares))
        pairs = report.pair_scores(person).sort_values(["told_apart", "margin"])
        show_table(
            pairs.head(_LISTED)[["first", "second", "told_apart", "margin"]],
            "encoding-confused",
            "The most confused pairs",
            "Among so many pairs, some come last by bad luck.",
            "Told apart is the share of people. The margin is the mean lead of the true pairing, in cosines.",
            words=("first", "second"),
        )
    with left:
        reading = "A cell is a pair of words: blue if told apart, orange if swapped."
        reading += " Boxes hold the pairs within a category." * any(report.categories)
        show_figure(view.figure(confusion_figure, person), "encoding-confusions", reading=reading)
