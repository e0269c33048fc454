"""Strategies side by side, and maps side by side."""

import threading
from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import streamlit as st

from neurosem_core import Atlas
from neurosem_core.alignment.recipe import MAPS, STRATEGIES
from neurosem_core.figures.anchors import curves_figure, maps_figure
from neurosem_core.progress import Progress
from neurosem_core.storage import digest
from neurosem_core.studies import anchor_comparison as study
from neurosem_core.studies.anchor_comparison import ALL, FULL, MEASURES, QUICK, Sample
from pages.parts.anchors.own_list import own_list
from pages.shared.atlas import cached, current_atlas
from pages.shared.code import show_code
from pages.shared.figures import show_figure
from pages.shared.page import friendly_errors
from pages.shared.recipe import recipe_code, recipe_link
from pages.shared.tables import show_table
from pages.shared.text import chips, finding

_QUALITY = (
    "Every tenth word of the vocabulary is held out: no strategy may use it. Cosine is between such a word's aligned "
    "topic vector and its global one. Precision at k is how often that global vector is among the k nearest, of all "
    "the topic's words."
)
_MAP_NOTES = {
    "orthogonal": "A rotation, as in the paper. Every cosine inside a topic stays as it was.",
    "ridge": "Least squares with a ridge. It may stretch, and shrinks what the global space cannot explain.",
    "cca": "Whitens both spaces, rotates, and gives the result the global space's shape.",
    "nonlinear": "Ridge on the vector and a hidden layer: its squared positive cosines to 256 anchors.",
}
_LABELS = {**MEASURES, "p_at_1": "P@1", "p_at_10": "P@10", "distortion": "neighbours replaced"}


def show_strategies(atlas: Atlas) -> None:
    base, n_dims = current_atlas(), atlas.space.n_dims  # The curves do not depend on the visitor's recipe.
    curves = shipped_curves(base)
    controls = st.container(horizontal=True, vertical_alignment="center")
    measure = controls.segmented_control(
        "Measure",
        list(MEASURES),
        default="cosine",
        required=True,
        format_func=MEASURES.__getitem__,
        key="measure",
        label_visibility="collapsed",
        bind="query-params",
    )
    sample = FULL
    if curves is None:
        with controls:
            sample = _choose_sample(atlas)
        curves = _with_progress(base, sample, "curves", lambda progress: study.strategy_curves(base, sample, progress))
    with friendly_errors():
        with controls.popover("Add your own list", icon=":material/playlist_add:"):
            words = own_list(atlas)
        if words:
            own = _with_progress(
                base, sample, digest(words), lambda progress: study.own_curve(base, words, sample, progress)
            )
            curves = pd.concat([curves, own], ignore_index=True)

    verdict = st.container()
    plotted, listed = st.columns([3, 2], gap="large")
    with plotted:
        reading = f"Orthogonal maps, judged on {sample.describe(atlas)}."
        show_figure(curves_figure(curves, n_dims, measure, 370), "strategies", reading=reading, method=_QUALITY)
    with listed:
        count = st.select_slider(
            "Compare at this many anchors a topic",
            curves["anchors"].unique().tolist(),
            study.telling_count(curves, n_dims),
            key="at",
            bind="query-params",
        )
        table = study.summary(curves, count, measure)
        show_table(
            table.assign(strategy=table["strategy"].map(STRATEGIES)),
            "strategy-scores",
            "With every word allowed" if count == ALL else f"With {int(count):,} anchors a topic",
            "Best first. Spread is the range of the ten random draws.",
            "Refinement aligns on each topic's better half, ranks words by the spread of their aligned topic vectors "
            "(narrowest first), and repeats. The worst-scoring are the end of the scaled score's ranking.",
            labels=_LABELS,
            digits=3,
        )
    verdict.html(finding(study.verdict(curves, count, measure)))
    fold = st.expander("Every point of the curves", key="points", on_change="rerun", type="compact")
    if fold.open:
        with fold:
            show_table(curves, "strategy-curves", labels=_LABELS, digits=3)
    show_code(
        "from neurosem_core.figures.anchors import curves_figure\n"
        "from neurosem_core.studies.anchor_comparison import Sample, strategy_curves\n\n"
        f"curves = strategy_curves(atlas, {sample!r})\ncurves_figure(curves, atlas.space.n_dims, {measure!r})"
    )


def show_maps(atlas: Atlas) -> None:
    base, recipe = current_atlas(), atlas.alignment.recipe
    verdict = st.container()
    sample = _choose_sample(atlas)
    key = digest(vars(replace(recipe, map="orthogonal")))
    maps = _with_progress(base, sample, key, lambda progress: study.compare_maps(base, recipe, sample, progress))
    verdict.html(finding(study.maps_verdict(maps)))
    distortion = (
        "Neighbours replaced, or distortion, is the share of such a word's 10 nearest in its own topic that change."
    )
    reading = f"Arrows point the better way. Judged on {sample.describe(atlas)}."
    show_figure(maps_figure(maps, 220), "maps", reading=reading, method=f"{_QUALITY} {distortion}")
    table = maps.assign(map=maps["map"].map(MAPS))
    table.insert(1, "what it does", maps["map"].map(_MAP_NOTES))
    show_table(table, "map-scores", "The maps", labels=_LABELS, digits=3)
    st.html(chips((recipe_link(name, replace(recipe, map=kind)) for kind, name in MAPS.items()), "Try"))
    show_code(
        f"{recipe_code(atlas)}from neurosem_core.figures.anchors import maps_figure\n"
        "from neurosem_core.studies.anchor_comparison import Sample, compare_maps\n\n"
        f"maps_figure(compare_maps(atlas, atlas.alignment.recipe, {sample!r}))"
    )


@cached(4)
def shipped_curves(atlas: Atlas) -> pd.DataFrame | None:
    return study.stored_curves(atlas)


def _choose_sample(atlas: Atlas) -> Sample:
    more_topics = QUICK.n_topics is not None and len(atlas.labels) > QUICK.n_topics
    label = f"Judge on {f'all {len(atlas.labels)} topics, and ' * more_topics}more words (slower)"
    return FULL if st.toggle(label, key="thorough", bind="query-params") else QUICK


def _with_progress(atlas: Atlas, sample: Sample, key: str, job: Callable[[Progress], pd.DataFrame]) -> pd.DataFrame:
    """The job's result, kept for all visitors. A cached function cannot draw on a bar outside it, hence the slot."""
    lock, slot = _slot(atlas, repr(sample), key)
    place = st.container(key=f"progress-{key}")  # Drawn on every run, so that what follows keeps its place.
    if not slot:
        bar = place.progress(0.0, "Starting…")

        def report(stage: str, fraction: float) -> None:
            bar.progress(fraction, f"{stage}…")

        try:
            with lock:  # A class that asks all at once waits for one answer.
                if not slot:
                    slot.append(job(report))
        finally:
            bar.empty()
    return slot[0]


@cached(64)
def _slot(atlas: Atlas, sample: str, key: str) -> tuple[threading.Lock, list[pd.DataFrame]]:
    return threading.Lock(), []
