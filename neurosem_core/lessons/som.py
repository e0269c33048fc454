"""A self-organising map of words (Ritter and Kohonen 1989), trained by MiniSom."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from neurosem_core.errors import NeurosemError
from neurosem_core.spaces.space import unit


@dataclass(frozen=True, eq=False)
class WordMap:
    """`cells` (n_words, 2) is each word's column and row. `ridges` (columns, rows) is the U-matrix, from 0 to 1.

    `together` is the share of words that lie in or beside the cell of their nearest word.
    """

    words: Sequence[str]
    cells: np.ndarray
    ridges: np.ndarray
    together: float


def organise(
    words: Sequence[str], vectors: np.ndarray, n_steps: int = 1000, shape: tuple[int, int] = (9, 6), seed: int = 0
) -> WordMap:
    """Each step shows one word, and moves the nearest cell and those around it towards the word's vector."""
    from minisom import MiniSom

    if len(words) < 2:
        raise NeurosemError("A map arranges words by likeness. Give several, of a few different kinds.")
    points = unit(vectors - vectors.mean(0))
    som = MiniSom(*shape, points.shape[1], sigma=min(shape) / 3, learning_rate=0.5, random_seed=seed)
    if n_steps:
        som.train(points, n_steps, random_order=True)
    cells = np.array([som.winner(point) for point in points])
    nearest = (points @ points.T - 2 * np.eye(len(points))).argmax(1)
    together = (np.abs(cells - cells[nearest]).max(1) <= 1).mean()
    return WordMap(words, cells, som.distance_map(scaling="mean"), float(together))
