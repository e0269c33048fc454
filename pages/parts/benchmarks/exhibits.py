"""The neural tasks' own pictures, which the Benchmarks page shows under their scores."""

from pathlib import Path

import pandas as pd
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.evaluation.neural.modalities import modality_profile
from neurosem_core.evaluation.task import Score
from neurosem_core.figures.neural import clusters_figure, profile_figure
from pages.shared.atlas import cached, current_atlas
from pages.shared.figures import show_figure
from pages.shared.files import named_paths
from pages.shared.page import friendly_errors
from pages.shared.settings import visitors_trusted
from pages.shared.text import heading
from pages.shared.words import example_words, search_box


def show_exhibit(task: str, scores: list[Score]) -> None:
    """`scores` are those of one part of the task."""
    if task == "taxonomy":
        _show_clusters({score.method: score for score in scores})
    elif task == "modality-strength":
        with friendly_errors():
            _show_profile()


def _show_clusters(scores: dict[str, Score]) -> None:
    methods = list(scores)
    method = st.segmented_control(
        "Clusters from", methods, default=methods[0], required=True, key="clusters", bind="query-params"
    )
    reading = "A box is a cluster, found without the labels. Are its nouns of one kind? Purity is the share that are."
    show_figure(clusters_figure(**scores[method].details), "taxonomy-clusters", f"The clusters: {method}", reading)


def _show_profile() -> None:
    reading = "It is fitted on Sensicon, whose licence is unknown, so nothing fitted on it ships with neurosem."
    st.html(heading("The five modalities of any word", reading))
    if not visitors_trusted():
        return
    atlas = current_atlas()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "Your folder with Sensicon, MEN and nouns.txt", key="sets", persist_state="session", width=420
        )
        if not typed.strip():
            return
        word = search_box(example_words(atlas, ["lemon"])[0])
    method = "Eq 4.6 on the similarity of predicted scans, with the word's own rating left out. It is meant for nouns."
    figure = profile_figure(_profile(atlas, named_paths(typed.strip())[0], word))
    show_figure(figure, "modality-profile", reading="The scores above say how far to trust each bar.", method=method)


@cached(32)
def _profile(atlas: Atlas, data: Path, word: str) -> pd.DataFrame:
    return modality_profile(atlas, data, [word])
