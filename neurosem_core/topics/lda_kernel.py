"""The E-step of LDA, which training, the split into sub-corpora and queries all share."""

import numpy as np

from neurosem_core.kernels import kernel
from neurosem_core.simd import add_scaled, load, multiply, store, total, zero


@kernel
def infer(
    tokens: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    rows: np.ndarray,
    phi: np.ndarray,
    lanes: tuple[int, ...],
    priors: np.ndarray,
    uses: np.ndarray,
    n_steps: int,
    word_uses: np.ndarray,
) -> None:
    """Share out the words of each text `tokens[starts[i]:stops[i]]` among the topics.

    Word `w` has the probabilities `phi[rows[w]]`, or is skipped if its row is -1. Each step gives a word to topic `k`
    in proportion to `phi[w, k] * (uses[i, k] + priors[i, k])` and sums the shares anew into `uses[i]`. The last
    step's shares are also added to `word_uses`, unless that is empty.
    """
    longest = 0
    for i in range(len(starts)):
        longest = max(longest, stops[i] - starts[i])
    bag, repeats = np.empty(longest, np.int32), np.empty(longest, np.float32)
    tally = np.zeros(len(phi), np.float32)
    one = np.float32(1)

    for i in range(len(starts)):
        n = 0
        for place in range(starts[i], stops[i]):
            row = rows[tokens[place]]
            if row >= 0:
                bag[n] = row
                n += tally[row] == 0
                tally[row] += 1
        for j in range(n):
            repeats[j], tally[bag[j]] = tally[bag[j]], 0

        prior, shares = load(priors, i, lanes), load(uses, i, lanes)
        for step in range(n_steps):
            theta, shares = add_scaled(prior, one, shares), zero(lanes)
            collect = step == n_steps - 1 and len(word_uses) > 0
            for j in range(n):
                joint = multiply(load(phi, bag[j], lanes), theta)
                weight = repeats[j] / total(joint)
                shares = add_scaled(shares, weight, joint)
                if collect:
                    store(word_uses, bag[j], add_scaled(load(word_uses, bag[j], lanes), weight, joint))
        store(uses, i, shares)
