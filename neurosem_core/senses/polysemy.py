"""The noise floor of the polysemy score."""

import numpy as np

FLOOR_QUANTILE = 0.25
_WORDS_A_BAND = 500


def noise_floor(raw: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each word, the raw score of a word as frequent that has one meaning.

    Most words have one, so that is taken to be the lower quartile in each band of frequency, joined up over log count.
    """
    logs = np.log(counts)
    bands = np.array_split(np.argsort(logs, kind="stable"), max(len(raw) // _WORDS_A_BAND, min(len(raw), 4)))
    middles = [np.median(logs[band]) for band in bands]
    return np.interp(logs, middles, [np.quantile(raw[band], FLOOR_QUANTILE) for band in bands])
