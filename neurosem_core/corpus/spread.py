"""How widely words are spread over a corpus. This finds stop words with no list, so it holds in any language."""

import numpy as np

_WINDOW = 1000
_MOST_WINDOWS = 2000

# Too few windows prove nothing, so a short text counts as this many.
_FEWEST_WINDOWS = 10


def spread(tokens: np.ndarray, n_words: int) -> np.ndarray:
    """For each word, the share of stretches of a thousand tokens that hold it."""
    n_windows = min(len(tokens) // _WINDOW, _MOST_WINDOWS)
    found = np.zeros(n_words)
    for start in np.linspace(0, len(tokens) - _WINDOW, n_windows, dtype=np.int64):
        found[tokens[start : start + _WINDOW]] += 1
    return found / max(n_windows, _FEWEST_WINDOWS)


def find_stop_words(tokens: np.ndarray, n_words: int) -> np.ndarray:
    """Marks the words that are in over half of all stretches."""
    return spread(tokens, n_words) > 0.5
