"""Everything learnt from one corpus: how it is stored, and what can be asked of it."""

from neurosem_core.atlas.atlas import Atlas

__all__ = ["Atlas"]
