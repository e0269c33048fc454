"""Naming games: two agents who see the same things in different spaces, and share nothing but the names they say."""

from dataclasses import dataclass

import numpy as np

from neurosem_core.errors import NeurosemError
from neurosem_core.spaces.space import unit


@dataclass(frozen=True, eq=False)
class Games:
    """`names[g, agent, thing]` is what the agent would call the thing after g games; `played[g]` was game g's thing."""

    names: np.ndarray
    played: np.ndarray

    def agreement(self, things: np.ndarray) -> np.ndarray:
        """After each game, the share of these things that both agents call by the same name."""
        return (self.names[:, 0, things] == self.names[:, 1, things]).mean(1)

    def chance(self, things: np.ndarray) -> np.ndarray:
        """After each game, the agreement of agents who use each name as often as these do, but at random."""
        names = self.names[:, :, things]
        return sum((names == name).mean(2).prod(1) for name in np.unique(names)) + np.zeros(len(names))


def play_naming_games(
    first: np.ndarray,
    second: np.ndarray,
    things: np.ndarray,
    n_names: int,
    n_games: int,
    rate: float = 0.1,
    seed: int = 0,
) -> Games:
    """Play about the rows `things` of two spaces, which may differ in dimension. The other rows are never shown.

    Each agent has a prototype for each name, at first a thing drawn at random, and calls a thing by the name of the
    nearest one. The agents take turns to name a thing that both see; then each moves its prototype of that name
    towards its own view of the thing.
    """
    if len(things) < n_names:
        raise NeurosemError(
            f"{n_names} names need {n_names} things or more to talk about, and there are {len(things)}."
        )
    rng = np.random.default_rng(seed)
    views = [_standardised(first), _standardised(second)]
    prototypes = [view[rng.choice(things, n_names, replace=False)] for view in views]
    played = rng.choice(things, n_games)
    names = np.empty((n_games + 1, 2, len(first)), np.int16)
    names[0] = [_names(view, own) for view, own in zip(views, prototypes, strict=True)]
    for game, thing in enumerate(played):
        said = names[game, game % 2, thing]
        for agent, (view, own) in enumerate(zip(views, prototypes, strict=True)):
            own[said] += rate * (view[thing] - own[said])
            names[game + 1, agent] = _names(view, own)
    return Games(names, played)


def _standardised(vectors: np.ndarray) -> np.ndarray:
    return unit(vectors - vectors.mean(0))


def _names(view: np.ndarray, prototypes: np.ndarray) -> np.ndarray:
    return (view @ unit(prototypes).T).argmax(1)
