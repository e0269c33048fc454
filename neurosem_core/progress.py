"""How long jobs report on themselves."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the name of the running stage and the fraction of it that is done, from 0 to 1."""


def silent(stage: str, fraction: float) -> None:
    """The `Progress` that reports nothing."""
