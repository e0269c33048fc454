"""What a word means, in text and in the brain."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from neurosem_core.errors import NeurosemError, UnknownWord

if TYPE_CHECKING:
    from neurosem_core.atlas import Atlas
    from neurosem_core.brain import BrainModel

__version__ = "0.1.0"
__all__ = ["Atlas", "BrainModel", "NeurosemError", "UnknownWord"]

# Imported on first use, so that `neurosem --help` does not pay for NumPy.
_HOMES = {"Atlas": "atlas", "BrainModel": "brain"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
