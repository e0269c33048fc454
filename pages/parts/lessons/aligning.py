"""Lesson 8: two runs disagree on coordinates; turn one by hand, then by Procrustes."""

import numpy as np

from neurosem_core.figures.lessons.maps import overlay_figure, runs_figure
from neurosem_core.lessons.two_runs import Turn, gap, shape_agreement, train_flat
from pages.parts.lessons.controls import SAMPLE_CODE, sample, slider, source, switch
from pages.parts.lessons.frame import Step, View
from pages.shared.atlas import cached

_WORDS = ("song", "river", "king", "army", "guitar", "island", "war", "film", "ship", "church", "album", "coast")
_HAND_ANCHORS = 4


def runs() -> View:
    seed = _seed()
    first, second = _run(0), _run(seed)
    return View(
        runs_figure(_WORDS, first, second),
        "The same text and method, from two random starts",
        f"A word lies {gap(first, second):.2f} from itself in the other run. Yet the distances within the two runs "
        f"correlate at {shape_agreement(first, second):.2f}.",
        f"Skip-gram in two dimensions, fitted just now to these words' counts in {source()}. Its objective sees only "
        "dot products, which stay the same when the whole space is turned or mirrored.",
        _code(seed),
    )


def by_hand() -> View:
    seed = _seed()
    turn = Turn(slider("Turn run B, in degrees", "angle", -180, 180, 0), switch("Mirror it first", "mirror"))
    first, second = _run(0), _run(seed)
    anchors = first[:_HAND_ANCHORS], second[:_HAND_ANCHORS]
    least = gap(anchors[0], Turn.fitted(anchors[1], anchors[0])(anchors[1]))
    return View(
        overlay_figure(_WORDS, first, turn(second), _HAND_ANCHORS),
        f"The anchors are {gap(anchors[0], turn(anchors[1])):.2f} apart; the best turn gives {least:.2f}",
        f"Run A is blue circles, and run B orange squares. The {_HAND_ANCHORS} filled pairs are the anchors: shorten "
        "their lines.",
        "The gap is the root mean square distance between an anchor in run A and the same word in run B.",
        f"{_code(seed)}\ngap(a[:{_HAND_ANCHORS}], {turn!r}(b[:{_HAND_ANCHORS}]))",
    )


def procrustes() -> View:
    seed, n = _seed(), slider("Anchors", "anchors", 1, 8, _HAND_ANCHORS)
    first, second = _run(0), _run(seed)
    turn = Turn.fitted(second[:n], first[:n])
    angle = f"{turn.degrees:z.0f}°".replace("-", "−")
    return View(
        overlay_figure(_WORDS, first, turn(second), n),
        f"Procrustes {'mirrors run B and turns it' if turn.mirrored else 'turns run B'} by {angle}",
        f"The fair test is on the {len(_WORDS) - n} hollow pairs, which it never saw: their gap goes from "
        f"{gap(first[n:], second[n:]):.2f} to {gap(first[n:], turn(second)[n:]):.2f}.",
        "With the anchors as the rows of A and B, and U s Vᵀ the SVD of BᵀA, the best turn is U Vᵀ. An atlas does the "
        "same for each topic, in many more dimensions and with thousands of anchors.",
        f"{_code(seed)}\nTurn.fitted(b[:{n}], a[:{n}])",
    )


def _seed() -> int:
    return slider("Run B's random seed", "seed", 1, 12, 10)


def _code(seed: int) -> str:
    return (
        f"from neurosem_core.lessons.two_runs import Turn, gap, train_flat{SAMPLE_CODE}\nwords = {_WORDS!r}\n"
        f"a, b = (train_flat(sample.vocabulary, sample.counts, words, seed) for seed in (0, {seed}))"
    )


@cached(16)
def _run(seed: int) -> np.ndarray:
    return train_flat(sample().vocabulary, sample().counts, _WORDS, seed)


QUESTION = "Why must spaces be aligned?"
STEPS = [
    Step(
        "Two runs",
        runs,
        "Train twice on the same text, and every word gets new coordinates. Only the shape is learnt, not which way up "
        "it lies.",
        "Change the seed, and follow one word. What stays the same? Find a run that is a mirror image of run A.",
    ),
    Step(
        "By hand",
        by_hand,
        "Pick a few words that should not move: the anchors. Turn one space until they meet.",
        "Get as close to the best turn as you can. If no angle works, mirror it. What happened to the hollow words?",
    ),
    Step(
        "Procrustes",
        procrustes,
        "The Procrustes method finds the best turn at once, with one SVD, in any number of dimensions.",
        "Leave it a single anchor, and try several seeds. Why does it sometimes fail? How many would 100 dimensions "
        "need?",
    ),
]
