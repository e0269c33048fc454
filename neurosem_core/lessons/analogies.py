"""Analogies by the vector offset: a is to b as c is to the word nearest b − a + c."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.spaces.space import unit


@dataclass(frozen=True, eq=False)
class Analogy:
    """`corners` (4, 2) are a, b, c and b − a + c, in their own plane, so their distances are exact.

    `candidates` has word, cosine, given (it is a, b or c), and x and y, the word's shadow on that plane.
    """

    given: tuple[str, ...]
    corners: np.ndarray
    candidates: pd.DataFrame

    def answers(self, exclude_given: bool = True) -> pd.DataFrame:
        """The candidates, best first."""
        return self.candidates[~self.candidates["given"]] if exclude_given else self.candidates


def solve_analogy(atlas: Atlas, question: str, k: int = 10) -> Analogy:
    """Solve a question of three words, such as "man king woman"."""
    typed = tokenise(question[:200])
    if len(typed) != 3 or len(set(typed)) != 3:
        raise NeurosemError(
            f"An analogy takes three different words, such as “man king woman”, not {quoted(question)}."
        )
    given = tuple(atlas.vocabulary.words[atlas.vocabulary.id(word)] for word in typed)
    a, b, c = (atlas.vector(word) for word in given)
    across = unit(b - a)
    plane = np.column_stack([across, unit(c - a - (c - a) @ across * across)])
    candidates = atlas.neighbours_of(b - a + c, k=k + len(given))
    x, y = ((np.array([atlas.vector(word) for word in candidates["word"]]) - a) @ plane).T
    candidates = candidates.assign(given=candidates["word"].isin(given), x=x, y=y)
    if candidates["given"].all():
        raise NeurosemError("This atlas has no fourth word to answer with. Open a larger one.")
    return Analogy(given, (np.array([a, b, c, b - a + c]) - a) @ plane, candidates)
