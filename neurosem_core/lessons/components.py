"""WordICA (Honkela and Hyvärinen 2004): turn a space until each axis belongs to a few words, which then name it."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError
from neurosem_core.spaces.space import best

_N_WORDS = 4000
_NAME_WORDS = 4


@dataclass(frozen=True, eq=False)
class Components:
    """`(vector - centre) @ axes` places a word on each component, in standard deviations.

    `kurtosis` is their mean excess kurtosis: 0 for a bell curve, and high if a few words stand far out.
    """

    names: list[str]
    centre: np.ndarray
    axes: np.ndarray
    kurtosis: float

    def loadings(self, vector: np.ndarray) -> pd.Series:
        """The vector's value on each component, by name, highest first."""
        return pd.Series((vector - self.centre) @ self.axes, self.names).sort_values(ascending=False)


def word_components(atlas: Atlas, n_components: int = 40, independent: bool = True, seed: int = 0) -> Components:
    """FastICA of the atlas's commonest content words; or, if not `independent`, the SVD that it starts from."""
    from scipy.stats import kurtosis, skew
    from sklearn.decomposition import PCA, FastICA
    from sklearn.exceptions import ConvergenceWarning

    ids = np.flatnonzero(atlas.vocabulary.content)[:_N_WORDS]
    if len(ids) <= 2 * n_components:
        raise NeurosemError(f"{len(ids)} words are too few for {n_components} components. Open a larger atlas.")
    vectors = atlas.space.vectors(ids)
    svd = PCA(min(n_components, vectors.shape[1]), svd_solver="covariance_eigh").fit(vectors)
    axes = svd.components_.T / np.sqrt(svd.explained_variance_ + 1e-12)
    if independent:
        # The sharp components settle in a few dozen steps. Nearly Gaussian ones never do, and name nothing anyway.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            ica = FastICA(whiten=False, max_iter=60, tol=1e-3, random_state=seed).fit((vectors - svd.mean_) @ axes)
        axes = axes @ ica.components_.T
    # A component's sign is arbitrary: its long tail is made the positive one.
    axes = axes * np.where(skew((vectors - svd.mean_) @ axes) < 0, -1, 1)
    values = (vectors - svd.mean_) @ axes
    names = [" · ".join(atlas.vocabulary.spell(ids[best(column, _NAME_WORDS)])) for column in values.T]
    return Components(names, svd.mean_, axes, float(kurtosis(values).mean()))
