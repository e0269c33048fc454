"""A naming game between an agent who learnt words by counting and one who has an atlas's vectors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from neurosem_core.atlas import Atlas
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.lessons.naming import play_naming_games
from neurosem_core.lessons.sample import word_id
from neurosem_core.spaces.counts import positive_pmi, svd_vectors
from neurosem_core.spaces.space import unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_COUNTING_DIMS = 20


@dataclass(frozen=True, eq=False)
class Meeting:
    """The things played about, each agent's `views` of them, and its `names[game, agent, thing]` for them.

    `curves` has, for each number of games, the agreement on those things (played), on others (unseen), and by chance.
    """

    things: Sequence[str]
    views: list[np.ndarray]
    names: np.ndarray
    curves: pd.DataFrame


def meet(
    vocabulary: Vocabulary,
    counts: csr_array,
    atlas: Atlas,
    played: Sequence[str],
    unseen: Sequence[str],
    n_names: int,
    n_games: int,
    seed: int = 0,
) -> Meeting:
    words = [*played, *unseen]
    rows = positive_pmi(counts, smoothing=0.75)[[word_id(vocabulary, word) for word in words]]
    views = [unit(svd_vectors(rows, _COUNTING_DIMS, 0.5)), np.array([atlas.vector(word) for word in words])]
    shown, hidden = np.split(np.arange(len(words)), [len(played)])
    games = play_naming_games(views[0], views[1], shown, n_names, n_games, seed=seed)
    curves = {"played": games.agreement(shown), "unseen": games.agreement(hidden), "chance": games.chance(shown)}
    table = pd.DataFrame(curves).rename_axis("games")
    return Meeting(played, [view[shown] for view in views], games.names[:, :, shown], table)
