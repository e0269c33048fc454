"""Lesson 2: word2vec update by update, GloVe, what skip-gram converges to, and six methods side by side."""

import pandas as pd
import streamlit as st

from neurosem_core.figures.lessons.curves import fit_figure
from neurosem_core.figures.lessons.maps import update_figure
from neurosem_core.lessons.fits import N_WORDS, glove_fit, skip_gram_fit
from neurosem_core.lessons.updates import Trace, trace_word2vec
from pages.parts.lessons.controls import SAMPLE_CODE, choice, sample, slider, source, stops, word_box
from pages.parts.lessons.counting import read_sentences
from pages.parts.lessons.frame import Step, View
from pages.shared.atlas import cached

_SENTENCES = """Hungry cats eat fish.
Hungry dogs eat meat.
Cooks bake fresh bread.
Bakers bake fresh cakes.
Pilots fly fast planes.
Crews fly fast jets."""
_UPDATES = 2000
_DIMS = (1, 2, 4, 8, 16, 32, 64, 100)


def updates() -> View:
    text, code = read_sentences(_SENTENCES)
    skip_gram = choice("Method", "model", ["skip-gram", "CBOW"]) == "skip-gram"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        number = slider("Update", "update", 1, _UPDATES, 1)
        st.button(
            "+1", help="One more update", on_click=lambda: st.session_state.update(update=min(number + 1, _UPDATES))
        )
    trace = _trace(text.sentences, skip_gram)
    given = ", ".join(f"“{text.words[word]}”" for word in trace.given[number - 1])
    return View(
        update_figure(text.words, trace, number - 1),
        f"Update {number:,}: from {given}, predict “{text.words[trace.asked[number - 1, 0]]}”",
        f"The orange vectors move so that the real word gains and {trace.asked.shape[1] - 1} random ones lose. Grey "
        "lines are recent paths.",
        f"Each word has an input vector, drawn here, and an output vector, both of {trace.inputs.shape[2]} dimensions. "
        "A belief is the sigmoid of their dot product. Skip-gram predicts each neighbour from the word; CBOW predicts "
        "the word from the mean of its neighbours. The random words are the negative samples.",
        f"from neurosem_core.lessons.updates import trace_word2vec\n{code}\n"
        f"trace_word2vec(text.sentences, skip_gram={skip_gram}, n_updates={_UPDATES}).inputs[{number}]",
    )


def glove() -> View:
    epochs, n_dims = (
        stops("Passes over the counts", "epochs", (1, 2, 5, 10, 20, 50, 100), 20),
        stops("Dimensions", "dims", _DIMS, 16),
    )
    pairs = _fit(True, n_dims, epochs)
    return View(
        fit_figure(pairs, "log count", "dot product + both biases", (-0.5, 8)),
        "GloVe's dot products against the logarithms of the counts",
        _fit_reading(pairs),
        f"GloVe, trained just now on the {N_WORDS} commonest content words of {source()}. Each word also has a bias, "
        "which takes up its frequency. Rare pairs count for less in the loss, and pairs that never met for nothing.",
        f"from neurosem_core.lessons.fits import glove_fit{SAMPLE_CODE}\nglove_fit(sample.vocabulary, sample.counts, "
        f"{n_dims}, {epochs})",
    )


def pmi() -> View:
    negatives, n_dims = (
        stops("Negative samples k", "negatives", (1, 2, 5, 15), 5),
        stops("Dimensions", "dims", _DIMS, 32),
    )
    pairs = _fit(False, n_dims, negatives)
    return View(
        fit_figure(pairs, "PMI − log k", "dot product", (-7, 5)),
        "Skip-gram's dot products against shifted PMI",
        _fit_reading(pairs),
        f"Skip-gram's objective, summed over all pairs of the {N_WORDS} commonest content words of {source()}, and "
        "maximised just now. Negatives are drawn by plain frequency. The fit is never shown a PMI: Levy and Goldberg "
        "(2014) proved that this is where it ends, given enough dimensions.",
        f"from neurosem_core.lessons.fits import skip_gram_fit{SAMPLE_CODE}\n"
        f"skip_gram_fit(sample.vocabulary, sample.counts, {n_dims}, {negatives})",
    )


def methods() -> View:
    word = word_box("river")
    table = sample().neighbours(word)
    votes = table.melt()["value"].value_counts()
    return View(
        table,
        f"The nearest words to “{word}”, by {table.shape[1]} methods",
        f"“{votes.index[0]}” is in {votes.iloc[0]} of the lists; {(votes == 1).sum()} of the {len(votes)} words are in "
        "one alone.",
        f"All were trained on the same {source()}, with the same number of dimensions, and ranked by cosine.",
        f"{SAMPLE_CODE}\nsample.neighbours({word!r})",
        list(table),
    )


def _fit_reading(pairs: pd.DataFrame) -> str:
    correlation = pairs["target"].corr(pairs["fitted"])
    return f"A dot is a pair of words, larger if they meet more. The correlation is {correlation:.2f}."


@cached(32)
def _trace(sentences: list[list[int]], skip_gram: bool) -> Trace:
    return trace_word2vec(sentences, skip_gram, _UPDATES)


@cached(80)
def _fit(is_glove: bool, n_dims: int, setting: int) -> pd.DataFrame:
    return (glove_fit if is_glove else skip_gram_fit)(sample().vocabulary, sample().counts, n_dims, setting)


QUESTION = "Is predicting different from counting?"
STEPS = [
    Step(
        "One update",
        updates,
        "word2vec starts from random vectors, and nudges them each time that it guesses a neighbour.",
        "Press +1 a few times, then drag to the end. Which words end up together, though they never share a sentence?",
    ),
    Step(
        "GloVe",
        glove,
        "GloVe counts first. Then it nudges vectors until their dot products give back the logarithms of the counts.",
        "Go back to one pass, and add passes. Then take dimensions away. What is left to fit the counts with?",
    ),
    Step(
        "Skip-gram and PMI",
        pmi,
        "Skip-gram only learns to tell real neighbours from random ones. Yet its dot products drift towards a table "
        "that we have met.",
        "Raise the dimensions until the cloud is a line. Then change k: which way does the cloud slide, and why?",
    ),
    Step(
        "Six methods",
        methods,
        "LSA counts documents. HAL, PPMI-SVD and GloVe count neighbours. CBOW and skip-gram predict them.",
        "Type “doctor”, then “slowly”. Which method finds words on the same subject, and which finds stand-ins?",
    ),
]
