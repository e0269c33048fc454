"""Lesson 10: features, signatures, a prediction, and its test on unseen words."""

import streamlit as st

from neurosem_core import BrainModel, NeurosemError
from neurosem_core.brain.composition import decompose
from neurosem_core.brain.encoding.report import Report
from neurosem_core.figures.brain import slices_figure
from neurosem_core.figures.lessons.bars import lists_figure
from neurosem_core.figures.lessons.curves import sweep_figure
from neurosem_core.lessons.encoder import penalty_curves, signature, sum_of_parts
from pages.parts.lessons.controls import line_box, stops, switch
from pages.parts.lessons.frame import Step, View
from pages.shared.brain import FAINT_NOTE, open_model

_CODE = 'from neurosem_core import BrainModel\n\nbrain = BrainModel.open("nouns", atlas)\n'
_ROW_PX = 380


def features() -> View:
    model, noun = _noun()
    values = decompose(model, noun)[0].dropna().set_index("feature")["value"].sort_values(ascending=False)
    lists = {
        "More than the usual noun": values[values > 0].head(10),
        "Less than the usual noun": values[values < 0][::-1].head(10),
    }
    return View(
        lists_figure(lists, values.index[:1], longest=values.abs().max()),
        f"“{noun}” as {len(values)} numbers: how much it occurs near each verb",
        f"In standard deviations over the {len(model.stimuli.words)} scanned nouns. It stands out most on "
        f"“{values.index[0]}”.",
        "These are the verbs of Mitchell et al. (2008), counted in our corpus. This model also reads the word's "
        "vector.",
        f"from neurosem_core.brain.composition import decompose\n{_CODE}decompose(brain, {noun!r})[0]",
    )


def signatures() -> View:
    model = open_model("nouns")
    verbs = sorted(model.features.table.names)
    verb = st.selectbox("Feature", verbs, verbs.index("eat"), key="verb", bind="query-params")
    found = signature(model, verb)
    return View(
        slices_figure({f"“{verb}”": found.volume}, units=found.units, row_height=_ROW_PX),
        f"The learnt signature of “{verb}”",
        f"Weights, not a scan: red raises a prediction and blue lowers it. Pale patches are the {len(found.values)} "
        "voxels that it covers.",
        f"What one standard deviation more of the feature adds. {model.about} The voxels are spread out to be "
        "visible. Features overlap, so one signature alone is a weak guide to what a region does.",
        f"from neurosem_core.lessons.encoder import signature\n{_CODE}signature(brain, {verb!r}).image()",
    )


def prediction() -> View:
    model, noun = _noun()
    n_parts = len(model.features.table.names) + bool(model.features.n_dims)
    added = stops("Parts added: verbs first, the vector last", "parts", range(1, n_parts + 1), n_parts)
    whole, (found, names, correlation) = model.map(noun), sum_of_parts(model, noun, added)
    listed = ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
    title, reading = (
        f"The response to “{noun}”",
        "Red is above the average noun and blue below. Dim parts have no data.",
    )
    if added < n_parts:
        title = f"“{noun}” from {added} of {n_parts} parts"
        reading = f"Added: {listed}. The sum correlates at {correlation:.2f} with the whole prediction."
    at, faint = whole.volume.peak(), whole.doubtful
    return View(
        slices_figure({f"“{noun}”": found.volume}, at, whole.units, row_height=_ROW_PX, faint=faint),
        f"{title} ({whole.status})",
        reading + f" {FAINT_NOTE}" * faint,
        f"{whole.note} {whole.trust.reason if whole.trust else ''}",
        f"{_CODE}brain.predict({noun!r})",
    )


def test() -> View:
    report = Report.read(open_model("nouns").folder)
    shuffled = switch("Shuffle the nouns' labels", "shuffled")
    curves = penalty_curves(report, shuffled)
    penalty = stops("Penalty on large weights", "penalty", curves.index.tolist(), curves.index[-1])
    seen, unseen = curves.loc[penalty].iloc[:2]
    return View(
        sweep_figure(curves, penalty),
        f"It tells {seen:.0%} of trained-on pairs apart, and {unseen:.0%} of held-out pairs",
        "Each scan was given another noun's name, so there is nothing real to learn."
        if shuffled
        else f"Given two nouns and two scans, which is which? Measured on {len(report.pairs):,} pairs, averaged over "
        f"{len(report.counted)} people.",
        "For a held-out pair the model is fitted again without those two nouns. The scores were computed from the "
        "scans of Mitchell et al. (2008) when the model was fitted; the scans themselves are not part of neurosem.",
        f"from neurosem_core.brain.encoding.report import Report\n{_CODE}Report.read(brain.folder).penalty_sweep",
    )


def _noun() -> tuple[BrainModel, str]:
    typed, model = line_box("A concrete noun", "banana", "noun"), open_model("nouns")
    if not typed.strip():
        raise NeurosemError("Type the name of a thing that you can see or touch.")
    return model, model.features.spelling(typed)


QUESTION = "Can text predict a brain's response?"
STEPS = [
    Step(
        "Features",
        features,
        "First describe a noun by numbers that text can give: how much it keeps company with verbs of sensing and "
        "moving.",
        "Type “hammer”, then “truck”. Could a classmate guess the noun from its top verbs alone?",
    ),
    Step(
        "Signatures",
        signatures,
        "People were scanned while they thought of nouns. For each voxel, a small cube of brain, regression finds a "
        "weight for each feature. One feature's weights make a map.",
        "Compare “push” and “see”. Hover to name the regions. Would you expect the same maps from other people?",
    ),
    Step(
        "Prediction",
        prediction,
        "Scans of 60 nouns gave each feature a map, its signature. Weigh the maps by a noun's own features, and add "
        "them up: 25 verbs, and its word vector, which counts for most. That works for nouns that were never scanned.",
        "Start from one verb and add more. Then type “justice”: you still get a map. Should you believe it? Check "
        "under the ? mark.",
    ),
    Step(
        "The test",
        test,
        "With more features than nouns, a model can learn any scans by heart. Only nouns that it never saw can show "
        "that it found something.",
        "Shuffle the labels. Which score notices? Then find the penalty that is best for each line: are they the same?",
    ),
]
