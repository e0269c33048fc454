"""The options that say how to align."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from neurosem_core.alignment.recipe import MAPS, N_ANCHORS, STRATEGIES, Recipe, read_words
from neurosem_core.errors import NeurosemError, quoted

_ALL = "all"
_DEFAULT = Recipe()

list_option = click.option(
    "--anchor-list",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Your own anchors, best first: a text file of words, or a CSV file with a column 'word'.",
)
_OPTIONS = (
    click.option(
        "--anchors",
        type=click.Choice([name for name in STRATEGIES if name != "own"]),
        help=f"How to choose anchors. The paper's recipe is --anchors paper.  [default: {_DEFAULT.anchors}]",
    ),
    list_option,
    click.option(
        "--n-anchors",
        metavar="N",
        help=f"The most words that a topic takes from the ranking, or '{_ALL}'.  [default: {N_ANCHORS}]",
    ),
    click.option(
        "--map",
        "kind",
        type=click.Choice(list(MAPS)),
        default=_DEFAULT.map,
        show_default=True,
        help="The kind of map from each topic into the global space.",
    ),
)


def recipe_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, and pass them to the command as `recipe: Recipe`. Its own --seed draws random anchors."""

    @wraps(command)
    def gathered(
        *args: Any, anchors: str | None, anchor_list: Path | None, n_anchors: str | None, kind: str, **rest: Any
    ) -> Any:
        if anchors and anchor_list:
            raise NeurosemError("--anchor-list gives the anchors. Leave out --anchors.")
        if n_anchors is not None and n_anchors != _ALL and not n_anchors.isdecimal():
            raise NeurosemError(f"--n-anchors takes a whole number or '{_ALL}', not {quoted(n_anchors)}.")
        recipe = Recipe(
            anchors="own" if anchor_list else anchors or _DEFAULT.anchors,
            n_anchors=None if n_anchors == _ALL else int(n_anchors or N_ANCHORS),
            map=kind,
            words=read_words(anchor_list.read_bytes()) if anchor_list else (),
            seed=rest["seed"] if anchors == "random" else 0,
        )
        # A recipe cannot tell a number that was asked for from its own default.
        if recipe.n_anchors is None and n_anchors not in (None, _ALL):
            raise NeurosemError("--n-anchors cuts a ranking short. Choose one, as in --anchors scaled.")
        return command(*args, recipe=recipe, **rest)

    for option in reversed(_OPTIONS):
        option(gathered)
    return gathered
