"""The accuracy of each person, and how it depends on the settings."""

import plotly.graph_objects as go
import streamlit as st

from neurosem_core.brain.encoding.published import table_4_1
from neurosem_core.brain.encoding.report import Report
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
    "voxels or penalty, use the training words alone. The grey bars come from running it again with shuffled labels."
)


def show_accuracy(view: View) -> None:
    report, headline = view.report, view.report.headline()
    people = f"{len(report.counted)} people" if len(report.counted) > 1 else "one person"
    reading = f"{headline['accuracy']:.0%} of {len(report.pairs):,} pairs of words in {people}, where guessing gets 50%"
    reading += f" (p = {headline['p']:.2g})." if view.facts["settings"]["permutations"] else "."
    reading += " Click the legend for other features." * (len(report.features) > 2)
    show_figure(view.figure(_accuracy, view.of_mitchell), "encoding-accuracy", reading=reading, method=_METHOD)
    notes = []
    if view.of_mitchell and "in each fold" in set(report.scores["selection"]):
        notes.append("The papers counted verbs in web text, and the thesis tuned its penalty on the test pairs.")
    elif view.source == EMBEDDED:
        notes.append(
            "The papers' marks stand higher because they used each brain's 500 most stable voxels, of about 20,000. "
            f"Ours use about {report.scores['voxels'].median():,.0f} that nobody chose, most with no signal."
        )
        fair = report.scores[report.scores["person"].isin(report.counted[4:])].groupby("features")["accuracy"].mean()
        notes.append(
            f"Our features were chosen on P1 to P4. On P5 to P9 they get {fair[report.features[0]]:.0%}, and the "
            f"published ones {fair[report.features[-1]]:.0%}."
        )
    elif view.of_mitchell:
        notes.append("The papers used each brain's 500 most stable voxels. These scores use all voxels of your files.")
    if report.scores["ceiling"].notna().any():
        notes.append(
            "The ceiling matches half of the repetitions to the other half. It errs low, so a model can pass it."
        )
    if apart := [person for person in report.people if person not in report.counted]:
        notes.append(
            f"“{', '.join(apart)}” has voxels chosen with the test words in view"
            f"{', pooled from all nine' * (view.source == EMBEDDED)}: compare that score with no other."
        )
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
            show_table(view.report.scores.dropna(axis=1, how="all"), "encoding-scores", labels=labels, digits=3)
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


def _accuracy(report: Report, of_mitchell: bool) -> go.Figure:
    return accuracy_figure(report, table_4_1() if of_mitchell else None, height=470)
