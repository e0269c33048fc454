"""t-SNE and UMAP for a picture's worth of points, in plain NumPy.

At this size the libraries spend far longer on importing and compiling than on the layout. These need neither, and hold
no lock, so one visitor's picture never waits for another's.
"""

import numpy as np

from neurosem_core.geometry.neighbour_graphs import tsne_affinities, umap_edges

PERPLEXITY = 30
N_NEIGHBOURS = 15
MIN_DIST = 0.5
# 1 / (1 + a r^2b) is the curve that umap-learn fits for this `min_dist`.
_A, _B = 0.583, 1.334
_NEGATIVES = 5


def tsne_layout(points: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Exact t-SNE of (n, d) points from an (n, 2) `start`, with early exaggeration, momentum and adaptive gains."""
    n_points = len(points)
    affinities = tsne_affinities(points, min(PERPLEXITY, (n_points - 1) / 3)).astype(np.float32)
    layout = (1e-4 * start / (start[:, 0].std() + 1e-12)).astype(np.float32)
    ones = np.ones((n_points, 1), np.float32)
    kernel, forces = np.empty_like(affinities), np.empty_like(affinities)
    for exaggeration, momentum, n_steps in ((12, 0.5, 60), (1, 0.8, 240)):
        attraction = exaggeration * affinities
        velocity, gains = np.zeros_like(layout), np.ones_like(layout)
        for _ in range(n_steps):
            # 1 + |x - y|² for all pairs, as one product.
            lengths = (layout**2).sum(axis=1, keepdims=True)
            np.matmul(np.hstack([-2 * layout, lengths + 1, ones]), np.hstack([layout, ones, lengths]).T, out=kernel)
            np.reciprocal(kernel, out=kernel)
            np.fill_diagonal(kernel, 0)
            np.multiply(kernel, -1 / (kernel @ ones).sum(), out=forces)
            forces += attraction
            forces *= kernel
            sums = forces @ np.hstack([layout, ones])
            gradient = sums[:, 2:] * layout - sums[:, :2]
            gains = np.maximum(np.where(gradient * velocity < 0, gains + 0.2, gains * 0.8), 0.01)
            velocity = momentum * velocity - (n_points / exaggeration) * gains * gradient
            layout += velocity
    return layout


def umap_layout(points: np.ndarray, start: np.ndarray, seed: int, n_epochs: int = 300) -> np.ndarray:
    """UMAP of (n, d) points from an (n, 2) `start`. An epoch moves along all its sampled edges at once."""
    n_points = len(points)
    heads, tails, weights = umap_edges(points, min(N_NEIGHBOURS, n_points - 1))
    random = np.random.default_rng(seed)
    # As complex numbers, the points are gathered and subtracted in one pass.
    layout = (10 * start / (np.ptp(start) + 1e-12) + random.normal(0, 1e-3, start.shape)) @ np.array([1, 1j])
    for rate in np.linspace(0.5, 0, n_epochs, endpoint=False):
        sampled = random.random(len(weights)) < weights
        movers = heads[sampled]
        offsets = layout[movers] - layout[tails[sampled]]
        squares = (offsets.real**2 + offsets.imag**2).astype(np.float32) + 1e-9
        # Doubled, since each edge also pulls on its tail and the graph is symmetric.
        pulls = 2 * offsets * (-2 * _A * _B * squares ** (_B - 1) / (1 + _A * squares**_B))
        offsets = layout[movers] - layout[random.integers(n_points, size=(_NEGATIVES, len(movers)))]
        squares = (offsets.real**2 + offsets.imag**2).astype(np.float32) + 1e-9
        pushes = offsets * np.minimum(2 * _B / ((0.001 + squares) * (1 + _A * squares**_B)), 4 / np.sqrt(squares))
        moves = rate * (pulls + pushes.sum(axis=0))
        layout += np.bincount(movers, moves.real, n_points) + 1j * np.bincount(movers, moves.imag, n_points)
    return np.column_stack([layout.real, layout.imag])
