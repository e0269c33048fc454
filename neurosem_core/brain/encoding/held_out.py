"""Held-out predictions as images, and how well each voxel is predicted."""

from collections.abc import Sequence

import numpy as np

from neurosem_core.brain.encoding.folds import PENALTIES, HeldOut
from neurosem_core.brain.encoding.ridge import Ridge


def held_out_images(images: np.ndarray, features: np.ndarray, penalties: Sequence[float] = PENALTIES) -> np.ndarray:
    """(n_words, n_voxels): each word's image as predicted by a model fitted, and tuned, on the other words."""
    centred = images - images.mean(axis=0)
    gram = centred @ centred.T
    makers = Ridge.of(features).residual_makers(penalties)
    errors = []
    for maker in makers:
        # Row w is the fit without word w; column k is then left out as well. See `tuning`.
        products, diagonal = maker @ gram @ maker, np.diagonal(maker)
        shares = maker / diagonal[:, None]
        squares = np.diagonal(products) - 2 * shares * products + shares**2 * np.diagonal(products)[:, None]
        left = diagonal - shares * maker
        np.fill_diagonal(left, np.inf)
        errors.append((squares / left**2).sum(axis=1))
    rows = makers[np.argmin(errors, axis=0), np.arange(len(images))]
    return images - rows / np.diagonal(rows)[:, None] @ centred


def voxel_scores(outcome: HeldOut, features: np.ndarray) -> np.ndarray:
    """Each voxel's correlation between the predicted and the measured difference of a held-out pair, over all folds.

    Correlating held-out predictions themselves is biased below zero, since a high value that is left out lowers the
    training mean. That mean cancels in a difference.
    """
    pairs, images = outcome.folds.pairs, outcome.folds.study.images
    penalties, choice = np.unique(outcome.penalties, return_inverse=True)
    makers = Ridge.of(features).residual_makers(penalties.tolist())
    contrast = np.array([1.0, -1.0])
    mixtures = contrast @ np.linalg.inv(makers[choice[:, None, None], pairs[:, :, None], pairs[:, None, :]])
    measured = np.zeros((len(pairs), len(images)))
    measured[np.arange(len(pairs))[:, None], pairs] = contrast
    predicted = measured - sum(mixtures[:, [side]] * makers[choice, pairs[:, side]] for side in (0, 1))
    centred = images - images.mean(axis=0)

    def summed(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return ((left.T @ right @ centred) * centred).sum(axis=0)

    return summed(predicted, measured) / np.sqrt(summed(predicted, predicted) * summed(measured, measured)).clip(1e-100)
