"""A word as a distribution: a mixture of spherical Gaussians over its topic vectors (thesis, section 5.4.3)."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.errors import NeurosemError

MOST_COMPONENTS = 5
"""The most that BIC may choose. A caller may ask for more."""
_MOST_STEPS = 50
_LEAST_VARIANCE = 1e-10


@dataclass(frozen=True, eq=False)
class Mixture:
    """k components over n points in d dimensions, heaviest first.

    `means` is (k, d). `variances` (k,) are per dimension, `weights` (k,) sum to 1, and `responsibilities` (n, k) is
    each component's share of each point. A lower `bic` is better.
    """

    means: np.ndarray
    variances: np.ndarray
    weights: np.ndarray
    responsibilities: np.ndarray
    bic: float

    def __len__(self) -> int:
        return len(self.means)

    @property
    def assignment(self) -> np.ndarray:
        return self.responsibilities.argmax(axis=1)


def fit_mixture(points: np.ndarray, n_components: int | None = None) -> Mixture:
    """Fit (n, d) points by EM from Ward's clusters, so with no randomness. `n_components` is cut to n.

    With None it is chosen by BIC, up to one for every two points. A word has fewer topic vectors than dimensions, so
    a full covariance would be singular.
    """
    from scipy.cluster.hierarchy import fcluster, ward

    if n_components is not None and n_components < 1:
        raise NeurosemError(f"A mixture cannot have {n_components} components. Ask for 1 or more.")
    points = np.asarray(points, np.float64)
    n_distinct = len({point.tobytes() for point in points})
    if n_distinct == 1:
        return _refine(points, np.zeros(len(points), int))
    tree = ward(points)
    sizes = [min(n_components, n_distinct)] if n_components else range(1, min(MOST_COMPONENTS, n_distinct // 2) + 1)
    return min((_refine(points, fcluster(tree, k, "maxclust") - 1) for k in sizes), key=lambda mixture: mixture.bic)


def semantic_range(points: np.ndarray) -> float:
    """The trace of the (n, d) points' unbiased covariance; 0 for one point.

    For unit vectors this is 1 minus the mean cosine between two of them.
    """
    return float(np.var(points, axis=0, ddof=1, dtype=np.float64).sum()) if len(points) > 1 else 0.0


def mixture_distance(first: Mixture, second: Mixture) -> float:
    """The 2-Wasserstein distance between mixtures, moving whole components. It is a metric.

    The cheapest plan that turns one set of weights into the other, where moving weight between two Gaussians costs
    |m1 - m2|² + d (s1 - s2)².
    """
    from scipy.optimize import linprog

    spreads = np.sqrt(first.variances)[:, None] - np.sqrt(second.variances)
    costs = ((first.means[:, None] - second.means) ** 2).sum(axis=2) + first.means.shape[1] * spreads**2
    rows, columns = costs.shape
    margins = np.vstack([np.kron(np.eye(rows), np.ones(columns)), np.kron(np.ones(rows), np.eye(columns))])
    plan = linprog(costs.ravel(), A_eq=margins, b_eq=np.concatenate([first.weights, second.weights]))
    return float(np.sqrt(max(plan.fun, 0)))


def _refine(points: np.ndarray, clusters: np.ndarray) -> Mixture:
    """EM. Each variance counts one extra point at the pooled variance, or a lone point would have infinite density."""
    n_points, n_dims = points.shape
    shares = np.eye(clusters.max() + 1)[clusters]
    for _ in range(_MOST_STEPS):
        sizes = shares.sum(axis=0) + 1e-12
        means = shares.T @ points / sizes[:, None]
        squares = ((points[:, None] - means) ** 2).sum(axis=2)
        scatter = (shares * squares).sum(axis=0) / n_dims
        # Each mean uses up one point's worth of freedom.
        pooled = scatter.sum() / max(n_points - len(means), 1)
        variances = np.maximum((scatter + pooled) / np.maximum(sizes, 1), _LEAST_VARIANCE)
        logs = np.log(sizes / n_points) - 0.5 * (squares / variances + n_dims * np.log(2 * np.pi * variances))
        likelihoods = np.logaddexp.reduce(logs, axis=1)
        previous, shares = shares, np.exp(logs - likelihoods[:, None])
        if np.abs(shares - previous).max() < 1e-6:
            break
    bic = (len(means) * (n_dims + 2) - 1) * np.log(n_points) - 2 * likelihoods.sum()
    order = np.argsort(-sizes, kind="stable")
    return Mixture(means[order], variances[order], sizes[order] / sizes.sum(), shares[:, order], float(bic))
