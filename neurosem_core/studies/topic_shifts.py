"""The words whose meaning shifts: between a topic and the whole corpus, or between two topics (Table 5.4)."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.errors import NeurosemError, quoted
from neurosem_core.spaces.space import Space, best
from neurosem_core.studies.anchor_ranking import sense_counts, topic_cosines
from neurosem_core.studies.anchor_recipes import candidates_of

N_NEIGHBOURS = 5

_FEWEST_SHARED = 50
_MOST_SEARCHED = 500


def departures(atlas: Atlas, topic: int | str, k: int = 12, one_meaning: bool = False) -> pd.DataFrame:
    """word, uses, cosine, expected, shift, in_topic, overall: the words least like their global selves in a topic.

    `cosine` is between the aligned and the global vector. `expected` and `shift` are as in `frequency_corrected`, and
    the last two columns list neighbours. With `one_meaning`, only words of one induced sense count as neighbours.
    """
    topic = atlas.topic_id(topic)
    space, cosines = candidates_of(atlas).topic_spaces[topic], topic_cosines(atlas, topic)
    frequencies = [_frequency(space), _frequency(atlas.space)[space.ids]]
    expected, shifts = frequency_corrected(cosines, frequencies)
    rows = _most_shifted(atlas, space.ids, shifts, k)
    words, allowed = atlas.vocabulary.spell(space.ids[rows]), _allowed_neighbours(atlas, one_meaning)
    return pd.DataFrame(
        {
            "word": words,
            "uses": space.counts[rows].astype(np.int64),
            "cosine": cosines[rows],
            "expected": expected[rows],
            "shift": shifts[rows],
            "in_topic": _neighbours(atlas, atlas.topic_spaces[topic], space.ids[rows], allowed),
            "overall": _neighbours(atlas, atlas.space, space.ids[rows], allowed),
        }
    )


def differences(
    atlas: Atlas, first: int | str, second: int | str, k: int = 12, one_meaning: bool = False, words: Sequence[str] = ()
) -> pd.DataFrame:
    """word, first_uses, second_uses, cosine, expected, shift, in_first, in_second: the words that differ most.

    `cosine` is between the word's two aligned vectors; the rest is as in `departures`. Those of `words` that both
    topics have come first, however little they differ.
    """
    topics = atlas.topic_id(first), atlas.topic_id(second)
    if topics[0] == topics[1]:
        raise NeurosemError("Choose two different topics.")
    one, other = (atlas.topic_spaces[topic] for topic in topics)
    ids, rows_one, rows_other = np.intersect1d(one.ids, other.ids, assume_unique=True, return_indices=True)
    if len(ids) < _FEWEST_SHARED:
        names = " and ".join(quoted(atlas.labels[topic]) for topic in topics)
        raise NeurosemError(f"{names} share only {len(ids)} words, too few to compare. Choose another pair.")
    apply = atlas.alignment.apply
    cosines = np.einsum(
        "ij,ij->i", apply(topics[0], one.vectors(rows_one)), apply(topics[1], other.vectors(rows_other))
    )
    expected, shifts = frequency_corrected(cosines, [_frequency(one)[rows_one], _frequency(other)[rows_other]])
    asked = np.flatnonzero(np.isin(ids, [atlas.vocabulary.id(word) for word in words]))
    rows = pd.unique(np.concatenate([asked, _most_shifted(atlas, ids, shifts, k)]))
    allowed = _allowed_neighbours(atlas, one_meaning)
    return pd.DataFrame(
        {
            "word": atlas.vocabulary.spell(ids[rows]),
            "first_uses": one.counts[rows_one[rows]].astype(np.int64),
            "second_uses": other.counts[rows_other[rows]].astype(np.int64),
            "cosine": cosines[rows],
            "expected": expected[rows],
            "shift": shifts[rows],
            "in_first": _neighbours(atlas, one, ids[rows], allowed),
            "in_second": _neighbours(atlas, other, ids[rows], allowed),
        }
    )


def frequency_corrected(cosines: np.ndarray, frequencies: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The cosine `expected` of a word so frequent, and the `shift`: how many standard deviations short of it it falls.

    A rare word's vector is noisy, which lowers its cosines and scatters them. Both the mean and the spread are fitted
    as quadratics in the ranks of the `frequencies`.
    """
    ranks = [np.ones(len(cosines)), *(pd.Series(each).rank(pct=True).to_numpy() for each in frequencies)]
    design = np.column_stack([a * b for a, b in combinations_with_replacement(ranks, 2)])

    def fitted(values: np.ndarray) -> np.ndarray:
        return design @ np.linalg.lstsq(design, values, rcond=1e-8)[0]

    expected = fitted(cosines)
    gaps = expected - cosines
    # Of a normal variable, the standard deviation is √(π/2) mean absolute deviations.
    deviations = np.sqrt(np.pi / 2) * np.maximum(fitted(np.abs(gaps)), np.abs(gaps).mean() / 2 + 1e-3)
    return expected, gaps / deviations


def _frequency(space: Space) -> np.ndarray:
    """Imported vectors have no counts, but their files list the commonest words first."""
    return space.counts if space.counts.any() else -space.ids


def _most_shifted(atlas: Atlas, ids: np.ndarray, shifts: np.ndarray, k: int) -> np.ndarray:
    """Function words and numbers are left out: they follow a topic's style, and have little meaning to shift."""
    rows = np.flatnonzero(atlas.vocabulary.content[ids])
    return rows[best(shifts[rows], k)]


def _allowed_neighbours(atlas: Atlas, one_meaning: bool) -> set[str] | None:
    if not one_meaning:
        return None
    if not atlas.has_senses:
        raise NeurosemError("This atlas has no senses, so it cannot tell which neighbours have one meaning.")
    senses = sense_counts(atlas)["senses"]
    return set(senses.index[senses == 1].tolist())


def _neighbours(atlas: Atlas, space: Space, ids: np.ndarray, allowed: set[str] | None) -> list[list[str]]:
    reach = N_NEIGHBOURS if allowed is None else _MOST_SEARCHED
    lists = (atlas.vocabulary.spell(space.neighbours(row, reach)[0]) for row in space.rows(ids).tolist())
    return [[word for word in words if allowed is None or word in allowed][:N_NEIGHBOURS] for words in lists]
