"""Leave-two-out (Mitchell et al. 2008): can a model that saw neither of two words tell which scan is which?

Voxels are selected, images centred and the penalty tuned on each fold's training words alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from neurosem_core.brain.encoding.ridge import Ridge
from neurosem_core.brain.encoding.study import Study
from neurosem_core.errors import NeurosemError

PENALTIES = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
"""What tuning chooses among. They suit feature vectors of about unit length."""
FEWEST_WORDS = 6
MOST_WORDS = 2_000
_MOST_PAIRS = 20_000
_BLOCK_VALUES = 1 << 20


@dataclass(frozen=True, eq=False)
class Folds:
    """The held-out `pairs` (n_pairs, 2) of a study's words, and each fold's `voxels`, most stable first (None: all)."""

    study: Study
    pairs: np.ndarray
    voxels: np.ndarray | None

    @classmethod
    def of(cls, study: Study, n_voxels: int | None = None, seed: int = 0) -> "Folds":
        """Every pair, or 20,000 drawn with `seed` if there are more, with `n_voxels` stable voxels in each fold."""
        n_words = len(study.words)
        if not FEWEST_WORDS <= n_words <= MOST_WORDS:
            raise NeurosemError(
                f"{study.name} has {n_words:,} different stimuli, and leave-two-out takes {FEWEST_WORDS} to "
                f"{MOST_WORDS:,}. Check that the table of words names each image."
            )
        pairs = np.column_stack(np.triu_indices(n_words, 1))
        if len(pairs) > _MOST_PAIRS:
            pairs = pairs[np.sort(np.random.default_rng(seed).choice(len(pairs), _MOST_PAIRS, replace=False))]
        if n_voxels is None or n_voxels >= study.n_voxels:
            return cls(study, pairs, None)
        if study.n_repetitions < 2:
            raise NeurosemError(
                f"Stable voxels are found by comparing repetitions, and {study.name} shows some word only once. "
                "Leave out --voxels to use them all."
            )
        from neurosem_core.brain.encoding.stability import stable_voxels_without

        return cls(study, pairs, stable_voxels_without(study.repetitions, pairs, n_voxels))

    def most_stable(self, n_voxels: int) -> "Folds":
        """The same folds with fewer of their selected voxels."""
        assert self.voxels is not None
        return replace(self, voxels=self.voxels[:, :n_voxels])

    def grams(self, images: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        """Blocks of folds, with the products between `images` (n_images, n_voxels) over each fold's voxels.

        Those are (n_folds, n_images, n_images), or (1, n_images, n_images) when all folds have the same voxels.
        """
        if self.voxels is None:
            yield slice(None), (images @ images.T)[None]
            return
        columns = np.ascontiguousarray(images.T)
        step = max(1, _BLOCK_VALUES // (len(images) * max(len(images), self.voxels.shape[1])))
        for start in range(0, len(self.pairs), step):
            values = columns[self.voxels[start : start + step]]
            yield slice(start, start + step), values.transpose(0, 2, 1) @ values

    def cosines(self, models: Sequence[np.ndarray], held_out: bool = True) -> tuple[np.ndarray, np.ndarray]:
        """Test several models at once, each given by its residual makers (n_penalties, n_words, n_words).

        Returns each fold's `HeldOut.cosines` (n_models, n_pairs, 2, 2), and the index of the penalty that it chose.
        Without `held_out` the predictions come from the fit on all words, which shows what testing on them would claim.
        """
        cosines = np.empty((len(models), len(self.pairs), 2, 2))
        choices = np.zeros(cosines.shape[:2], dtype=int)
        images = self.study.images
        for block, grams in self.grams(images - images.mean(axis=0)):
            pairs = self.pairs[block]
            for model, makers in enumerate(models):
                if len(makers) > 1:
                    from neurosem_core.brain.encoding.tuning import choose_penalties

                    choices[model, block] = choose_penalties(makers, grams, pairs)
                cosines[model, block] = _ridge_cosines(makers, choices[model, block], grams, pairs, held_out)
        return cosines, choices


def centring(n_words: int) -> np.ndarray:
    """The 2 x 2 matrix that takes a pair's images, centred on all words, to those centred on the other words."""
    return np.eye(2) + 1 / (n_words - 2)


def crossed_cosines(products: np.ndarray) -> np.ndarray:
    """The cosines of p1 and p2 with m1 and m2, from the (n_pairs, 4, 4) products of p1, p2, m1, m2."""
    squares = np.diagonal(products, axis1=1, axis2=2)
    # A word with the training words' mean features is predicted as zero, which has no direction: its cosines are 0.
    lengths = np.sqrt(np.where(squares > 1e-12 * squares.max(axis=1, keepdims=True), squares, np.inf))
    return products[:, :2, 2:] / (lengths[:, :2, None] * lengths[:, None, 2:])


def _ridge_cosines(
    makers: np.ndarray, choice: np.ndarray, grams: np.ndarray, pairs: np.ndarray, held_out: bool
) -> np.ndarray:
    """A fold's four images are mixtures of the pair's scans Y[S] and of their residuals (G Y)[S]."""
    rows, columns, chosen = pairs[:, :, None], pairs[:, None, :], choice[:, None, None]
    if len(grams) == 1:
        mixed = makers @ grams
        scans, crossed = grams[0, rows, columns], mixed[chosen, rows, columns]
        residuals = (mixed @ makers)[chosen, rows, columns]
    else:
        own = makers[choice[:, None], pairs]
        mixed = own @ grams
        scans, crossed = (
            grams[np.arange(len(pairs))[:, None, None], rows, columns],
            np.take_along_axis(mixed, columns, 2),
        )
        residuals = mixed @ own.transpose(0, 2, 1)
    products = np.block([[scans, crossed.transpose(0, 2, 1)], [crossed, residuals]])
    mixtures = np.zeros_like(products)
    mixtures[:, :2, :2] = mixtures[:, 2:, :2] = centring(makers.shape[1]) if held_out else np.eye(2)
    mixtures[:, :2, 2:] = -_inverses(makers[chosen, rows, columns]) if held_out else -np.eye(2)
    return crossed_cosines(mixtures @ products @ mixtures.transpose(0, 2, 1))


def _inverses(matrices: np.ndarray) -> np.ndarray:
    """Of (n, 2, 2) matrices, by their adjugates: LAPACK would be called once for each."""
    (a, b), (c, d) = matrices.transpose(1, 2, 0)
    return (np.array([[d, -b], [-c, a]]) / (a * d - b * c)).transpose(2, 0, 1)


def margins(cosines: np.ndarray) -> np.ndarray:
    """Eq 4.3 for cosines (..., 2, 2): the sum for the true pairing, less that for the swapped one."""
    lead = cosines[..., 0, 0] + cosines[..., 1, 1] - cosines[..., 0, 1] - cosines[..., 1, 0]
    # Words with the same features get the same prediction: a tie, whatever the rounding says.
    return np.where(np.abs(lead) > 1e-9, lead, 0)


def accuracy(cosines: np.ndarray) -> np.ndarray:
    """The share of pairs told apart, for cosines (..., n_pairs, 2, 2). A tie counts half."""
    return (np.sign(margins(cosines)).mean(axis=-1) + 1) / 2


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The outcome of each fold. `cosines[fold, a, b]` compares the prediction for word a with the scan of word b."""

    folds: Folds
    cosines: np.ndarray
    penalties: np.ndarray

    @property
    def margins(self) -> np.ndarray:
        """Positive for the pairs that were told apart."""
        return margins(self.cosines)

    @property
    def accuracy(self) -> float:
        return float(accuracy(self.cosines))


def leave_two_out(folds: Folds, features: np.ndarray, penalties: Sequence[float] = PENALTIES) -> HeldOut:
    """Test ridge from `features` (n_words, n_features). Several `penalties` are tuned per fold; 0 is least squares."""
    if len(features) != len(folds.study.words):
        raise NeurosemError(
            f"{folds.study.name} has {len(folds.study.words):,} words, but there are {len(features):,} rows of "
            "features. Give a row for each of `study.words`."
        )
    cosines, choices = folds.cosines([Ridge.of(features).residual_makers(penalties)])
    return HeldOut(folds, cosines[0], np.asarray(penalties)[choices[0]])
