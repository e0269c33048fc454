"""How far a word's map can be trusted.

A word's score is the chance that a new paper that uses it fits the word's map better than a paper that does not: the
area under the ROC curve, 0.5 for noise. It is measured on held-out papers, and then predicted for any word.
"""

from typing import Literal

import numpy as np

_MODERATE, _HIGH = 0.6, 0.7


def cues(n_papers: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """(n_words, n_cues), from each word's number of training papers and its map's code (n_words, rank)."""
    strength, support = np.log(np.linalg.norm(codes, axis=1).clip(1e-9)), np.log1p(n_papers)
    return np.column_stack([np.ones(len(codes)), strength, support])


def expected_score(found: np.ndarray, calibration: np.ndarray) -> np.ndarray:
    """0.5 + 0.5 * logistic(cues @ calibration)."""
    return 0.75 + 0.25 * np.tanh(found @ calibration / 2)


def level(score: float) -> Literal["low", "moderate", "high"]:
    return "high" if score >= _HIGH else "moderate" if score >= _MODERATE else "low"
