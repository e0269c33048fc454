"""Lesson 3: the parallelogram, and the rule that makes it look better than it is."""

import pandas as pd

from neurosem_core import NeurosemError
from neurosem_core.figures.lessons.maps import analogy_figure
from neurosem_core.lessons.analogies import solve_analogy
from pages.parts.lessons.controls import line_box, switch, text_box
from pages.parts.lessons.frame import Step, View
from pages.shared.atlas import current_atlas

_QUESTIONS = """man king woman
france paris japan
walk walked swim
good better bad
cat cats mouse
hot cold fast
piano pianist guitar
cow calf horse"""
_MOST_QUESTIONS = 10
_CODE = "from neurosem_core.lessons.analogies import solve_analogy\n\n"


def parallelogram() -> View:
    question = line_box("A is to B as C is to what? Give A B C", "man king woman", "analogy")
    exclude = switch("Exclude the three given words", "exclude", True)
    analogy = solve_analogy(current_atlas(), question)
    answer, nearest = analogy.answers(exclude).iloc[0], analogy.answers(False).iloc[0]
    if nearest["given"]:
        verdict = f"The nearest word of all is “{nearest['word']}” itself, at {nearest['cosine']:.2f}."
    else:
        verdict = "It wins even against the given words."
    return View(
        analogy_figure(analogy, exclude),
        "{} is to {} as {} is to “{}”".format(*analogy.given, answer["word"]),
        f"Both arrows are the same step. The answer has a cosine of {answer['cosine']:.2f} to the star. {verdict}",
        "The vectors are the open atlas's, at length 1. The three given words fix a plane, so the parallelogram is "
        "exact. Other words are shadows on that plane: each lies farther from the star than it looks.",
        f"{_CODE}solve_analogy(atlas, {question!r}).answers(exclude_given={exclude})",
    )


def exclusion() -> View:
    lines = [line for line in text_box("One analogy a line", _QUESTIONS, "questions", 230).splitlines() if line.strip()]
    if not 1 <= len(lines) <= _MOST_QUESTIONS:
        raise NeurosemError(f"Write 1 to {_MOST_QUESTIONS} lines of three words each, such as “man king woman”.")
    solved = [solve_analogy(current_atlas(), line) for line in lines]
    table = pd.DataFrame(
        {
            "Question": ["{} : {} :: {} : ?".format(*analogy.given) for analogy in solved],
            "Given words excluded": [analogy.answers()["word"].iloc[0] for analogy in solved],
            "Any word allowed": [analogy.answers(False)["word"].iloc[0] for analogy in solved],
            "Only echoes the question": [bool(analogy.candidates["given"].iloc[0]) for analogy in solved],
        }
    )
    return View(
        table,
        "The same questions, with and without the rule",
        f"Without it, {table.iloc[:, 3].sum()} of {len(table)} answers are a word of the question.",
        "Published scores on analogies exclude the given words. When the step from A to B is short, the star stays "
        "beside C, and the answer is little more than C's nearest neighbour.",
        f"{_CODE}[solve_analogy(atlas, line).answers(exclude_given=False).head(1) for line in {lines!r}]",
        list(table)[1:3],
    )


QUESTION = "Can you do arithmetic with meaning?"
STEPS = [
    Step(
        "Parallelogram",
        parallelogram,
        "Take the step from A to B, and make the same step from C. The word nearest to where you land is the answer.",
        "Stop excluding the given words. Then try “france paris japan”, and an analogy of your own that you expect to "
        "fail.",
    ),
    Step(
        "The hidden rule",
        exclusion,
        "The famous results never allow A, B or C as the answer. How much of the work does that rule do?",
        "Write an analogy that holds without the rule. Are its A and B close together, or far apart?",
    ),
]
