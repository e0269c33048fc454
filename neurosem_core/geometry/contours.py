"""Outlines of Gaussians fitted to plotted points."""

import numpy as np

FEWEST_POINTS = 3
_ANGLES = np.linspace(0, 2 * np.pi, 49)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def contour(points: np.ndarray, sigmas: float, least_width: float = 0.0) -> np.ndarray:
    """The closed (49, 2) ellipse at `sigmas` standard deviations of three or more (n, 2) points.

    It holds 1 - exp(-sigmas² / 2) of the Gaussian: 39% at 1, 86% at 2. No standard deviation is drawn below
    `least_width`, so that points on a line still get an outline.
    """
    variances, axes = np.linalg.eigh(np.cov(points, rowvar=False, dtype=np.float64))
    widths = np.sqrt(np.maximum(variances, least_width**2))
    # The symmetric square root keeps each corner near its angle, so one outline can glide into another.
    return points.mean(axis=0) + sigmas * _CIRCLE @ (axes * widths) @ axes.T
