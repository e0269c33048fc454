"""The accuracy of each person, and how it depends on the settings."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from neurosem_core.brain.encoding.published import table_4_1
from neurosem_core.brain.encoding.report import CEILING, Report
from neurosem_core.figures.encoding import accuracy_figure, penalty_figure, similarity_figure, voxels_figure
from pages.parts.encoding.view import EMBEDDED, View
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.page import fragment
from pages.shared.tables import show_table
from pages.shared.text import as_markdown, shown

_METHOD = (
    "Leave-two-out: the model learns from all words but two, predicts a scan for each of those, and is right if the "
    "predictions fit the true pairing with the measured scans better than the swapped one. Centring, and any choice of "
    "voxels or penalty, use the training words alone. A bar is pale if over 5% of runs with shuffled labels do as well."
)


@fragment
def show_accuracy(view: View) -> None:
    report, yardsticks = view.report, _yardsticks(view.report, view.of_mitchell)
    reading = f"A bar is one person's score on {len(report.pairs):,} pairs of words. Guessing gets 50%."
    if view.facts["settings"]["permutations"]:
        reading += f" Against shuffled labels, p = {report.headline()['p']:.2g}."
    figure, beside = st.container(), None
    if len(yardsticks.columns):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption("The lines show", width="content")
            beside = st.selectbox(
                "The lines show",
                list(yardsticks),
                format_func=shown,
                key="beside",
                bind="query-params",
                label_visibility="collapsed",
                width=300,
            )
    with figure:
        drawn = view.figure(_accuracy, view.of_mitchell, beside)
        show_figure(drawn, "encoding-accuracy", reading=reading, method=_METHOD)
    notes = []
    if view.of_mitchell and beside in table_4_1():
        notes.append(f"The table is from Athanasiou's thesis (2019). {_unlike_the_papers(report)}")
    elif beside == CEILING:
        notes.append("It matches half of the repetitions to the other half. It errs low, so a model can pass it.")
    if view.source == EMBEDDED:
        fair = report.scores[report.scores["person"].isin(report.counted[4:])].groupby("features")["accuracy"].mean()
        notes.append(
            f"Our features were chosen on P1 to P4. On P5 to P9 they get {fair[report.features[0]]:.0%}, and the "
            f"published 25 verbs {fair[report.features[-1]]:.0%}."
        )
    if "on all words" in set(report.scores["selection"][report.scores["person"].isin(report.counted)]):
        notes.append("These voxels were chosen with the test words in view, which flatters the scores.")
    if notes:
        st.caption(as_markdown(" ".join(notes)))


@fragment
def show_sweeps(view: View) -> None:
    report = view.report
    first, second, third = st.columns(3, gap="large")
    with first:
        figure = st.container()
        features = st.selectbox(
            "Features",
            report.features,
            format_func=shown,
            key="swept",
            disabled=len(report.features) == 1,
            bind="query-params",
            label_visibility="collapsed",
            width=200,
        )
        with figure:
            method = "The best point of a sweep flatters. The scores above do not pick it: see their method."
            reading = "Thin lines are people; the bold one is their mean."
            show_figure(view.figure(penalty_figure, features), "encoding-penalty", reading=reading, method=method)
    with second:
        if len(report.voxel_sweep):
            stable = "stable" in set(report.voxel_sweep["chosen"])
            reading = "The most stable, chosen in each fold." if stable else "Drawn at random, ten times over."
            method = "A stable voxel responds alike whenever a word is repeated. Finding one takes single trials."
            show_figure(view.figure(voxels_figure), "encoding-voxels", reading=reading, method=method)
    with third:
        method = (
            "Representational similarity, which fits no model: the cosine between two words' features, against the "
            "cosine between their scans. p comes from shuffling the words."
        )
        reading = "A mark a person, filled where p < 0.05."
        show_figure(view.figure(similarity_figure), "encoding-similarity", reading=reading, method=method)


@fragment
def show_details(view: View) -> None:
    fold = st.expander("All scores", icon=":material/table:", key="encoding-all", on_change="rerun", type="compact")
    if fold.open:
        with fold:
            labels = {"chance": "shuffled", "chance_95": "shuffled, 95th percentile", "rsa": "RSA", "rsa_p": "RSA p"}
            scores = view.report.scores.dropna(axis=1, how="all")
            reading = "Voxels selected on all words flatter a score: compare it with no other."
            reading *= "on all words" in set(scores["selection"])
            show_table(scores, "encoding-scores", reading=reading, labels=labels, digits=3)
    show_code(
        f"""
        from neurosem_core import BrainModel
        from neurosem_core.brain.encoding.report import Report
        from neurosem_core.figures.encoding import accuracy_figure

        report = Report.read(BrainModel.open({str(view.source)!r}).folder)
        report.scores, report.pair_scores(), report.penalty_sweep, report.voxel_sweep
        report.duel{view.report.words[:2]!r}
        accuracy_figure(report).show()
        """,
        opens_atlas=False,
    )


def _yardsticks(report: Report, of_mitchell: bool) -> pd.DataFrame:
    return table_4_1().join(report.yardsticks(), how="outer") if of_mitchell else report.yardsticks()


def _accuracy(report: Report, of_mitchell: bool, beside: str | None) -> go.Figure:
    return accuracy_figure(report, _yardsticks(report, of_mitchell)[beside] if beside else None, height=400)


def _unlike_the_papers(report: Report) -> str:
    if "in each fold" in set(report.scores["selection"]):
        return "The papers counted verbs in web text, and the thesis tuned its penalty on the test pairs."
    return (
        "The papers used each brain's 500 most stable voxels, of about 20,000. These scores use about "
        f"{round(report.scores['voxels'].median(), -1):,.0f} with no such choice, and most of those carry no signal."
    )
