"""The choice of a ridge penalty inside each fold, by leaving out each of its training words in closed form."""

import numpy as np

from neurosem_core.kernels import kernel


def choose_penalties(makers: np.ndarray, grams: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """For each pair, the index of the penalty with the least leave-one-out error over the other words.

    `makers` is (n_penalties, n_words, n_words), and `grams` as `Folds.grams` gives them.
    """
    pairs, errors = np.ascontiguousarray(pairs), []
    for maker in makers:
        half = (grams.reshape(-1, len(maker)) @ maker).reshape(grams.shape)
        diagonals = np.einsum("fak,ak->fk", half, maker)
        if len(grams) == 1:
            rows, places = maker @ half[0], pairs
        else:
            rows, places = (maker[pairs] @ half).reshape(pairs.size, -1), np.arange(pairs.size).reshape(-1, 2)
        errors.append(_inner_errors(maker, pairs, diagonals, rows, places))
    return np.argmin(errors, axis=0)


@kernel
def _inner_errors(
    maker: np.ndarray, pairs: np.ndarray, diagonals: np.ndarray, rows: np.ndarray, places: np.ndarray
) -> np.ndarray:
    """Each fold's leave-one-out squared error, from G and from G K G: its diagonal, and `rows[places]` for the pair.

    Without the pair S the residual maker is G' = G - G[:, S] inv(G[S, S]) G[S, :], whose rows and columns for S are
    zero, so the pair's scans cannot reach the choice. Word k's error is (G' K G')[k, k] / G'[k, k]^2.
    """
    errors = np.zeros(len(pairs))
    diagonal = np.diag(maker)
    for fold in range(len(pairs)):
        i, j = pairs[fold, 0], pairs[fold, 1]
        own = diagonals[min(fold, len(diagonals) - 1)]
        gi, gj, mi, mj = maker[i], maker[j], rows[places[fold, 0]], rows[places[fold, 1]]
        determinant = gi[i] * gj[j] - gi[j] * gi[j]
        a, b, d = gj[j] / determinant, -gi[j] / determinant, gi[i] / determinant
        mii, mij, mjj = mi[i], mi[j], mj[j]
        total = 0.0
        for k in range(len(maker)):
            p, q = a * gi[k] + b * gj[k], b * gi[k] + d * gj[k]
            square = own[k] - 2 * (p * mi[k] + q * mj[k]) + p * p * mii + 2 * p * q * mij + q * q * mjj
            left = diagonal[k] - p * gi[k] - q * gj[k]
            total += 0.0 if k == i or k == j else square / (left * left)  # noqa: SIM109
        errors[fold] = total
    return errors
