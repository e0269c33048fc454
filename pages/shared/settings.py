"""What the operator chose. `neurosem serve` passes its options in the environment."""

import os
from pathlib import Path

import streamlit as st


def served_atlas() -> Path | None:
    """The folder that `--atlas` named, or None for the embedded atlas."""
    folder = os.environ.get("NEUROSEM_ATLAS")
    return Path(folder) if folder else None


def in_classroom() -> bool:
    return os.environ.get("NEUROSEM_CLASSROOM") == "1"


def visitors_trusted() -> bool:
    """Whether visitors may name the server's paths, upload, build and save."""
    local = st.get_option("server.address") in ("127.0.0.1", "localhost", "::1")
    return not in_classroom() and (local or os.environ.get("NEUROSEM_TRUST_VISITORS") == "1")
