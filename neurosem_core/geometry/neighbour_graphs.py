"""The weighted graphs of neighbours that t-SNE and UMAP lay out."""

from collections.abc import Callable

import numpy as np

from neurosem_core.geometry.distances import nearest_points


def tsne_affinities(points: np.ndarray, perplexity: float) -> np.ndarray:
    """The (n, n) joint probabilities, from a Gaussian of the given perplexity over each point's nearest others."""
    indices, squares = nearest_points(points, min(len(points) - 1, int(3 * perplexity + 1)))

    def entropy(weights: np.ndarray) -> np.ndarray:
        shares = weights / weights.sum(axis=1, keepdims=True)
        return -(shares * np.log(shares + 1e-300)).sum(axis=1)

    weights = _calibrate(squares, entropy, np.log(perplexity))
    graph = np.zeros((len(points), len(points)))
    np.put_along_axis(graph, indices, weights / weights.sum(axis=1, keepdims=True), axis=1)
    return (graph + graph.T) / (2 * len(points))


def umap_edges(points: np.ndarray, n_neighbours: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The heads, tails and weights of the fuzzy union of the points' neighbourhoods, with each edge in both directions.

    As in umap-learn, `n_neighbours` counts the point itself.
    """
    indices, squares = nearest_points(points, n_neighbours - 1)
    weights = _calibrate(np.sqrt(squares), lambda weights: weights.sum(axis=1), np.log2(n_neighbours))
    n_points, rows = len(points), np.arange(len(points))[:, None]
    pairs, edges = np.unique([rows * n_points + indices, indices * n_points + rows], return_inverse=True)
    absent = np.ones(len(pairs))
    np.multiply.at(absent, edges.ravel(), np.tile(1 - weights.ravel(), 2))
    return pairs // n_points, pairs % n_points, 1 - absent


def _calibrate(distances: np.ndarray, size: Callable[[np.ndarray], np.ndarray], target: float) -> np.ndarray:
    """exp(-(distance - nearest) / width), with each row's width bisected until its `size` is `target`."""
    gaps = distances - distances.min(axis=1, keepdims=True)
    gaps /= gaps.mean(axis=1, keepdims=True) + 1e-300
    log_widths = np.zeros((len(gaps), 1))
    for step in 8 * 0.5 ** np.arange(20):
        weights = np.exp(-gaps / np.exp(log_widths))
        log_widths += np.where(size(weights) < target, step, -step)[:, None]
    return weights
