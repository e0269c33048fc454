"""A sense's vector in the global space."""

import numpy as np

from neurosem_core.senses.inventory import Entry
from neurosem_core.spaces.space import unit


def shifted(overall: np.ndarray, own: np.ndarray, usual: np.ndarray, lift: np.ndarray) -> np.ndarray:
    """The unit vector of each sense with the mean context `own`, of a word whose mean context is `usual`.

    It keeps the word's `overall` vector as far as the two agree, and adds what the rest of its context says. So a sense
    with all the word's uses has the word's vector.
    """
    own, usual = unit(own), unit(usual)
    kept = (own @ usual)[..., None]
    return unit(kept * overall + (own - kept * usual) @ lift)


def sense_vectors(entry: Entry, lift: np.ndarray, overall: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(n, n_dims) for mixtures of the word's leaves with (n, n_leaves) `weights`."""
    means = entry.directions * entry.leaves["length"][:, None]
    return shifted(overall, weights @ means, entry.tree.sizes @ means, lift)
