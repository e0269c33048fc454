"""Brain models: linear maps from a word's features to voxels, and what can be asked of them."""

from neurosem_core.brain.model import BrainModel

__all__ = ["BrainModel"]
