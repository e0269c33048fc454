"""From a corpus to an atlas."""

from neurosem_core.build.pipeline import build_atlas
from neurosem_core.build.settings import BuildSettings

__all__ = ["BuildSettings", "build_atlas"]
