"""The dashboard's style sheet and script."""

import functools
from pathlib import Path

import streamlit as st

from neurosem_core.figures import style

_HERE = Path(__file__).parent
_GLYPHS = dict(zip(style.SYMBOLS, "●■◆▲✚▼⬢✖", strict=True))
_NAMES = {
    "paper": style.PAPER,
    "panel": style.PANEL,
    "grid": style.GRID,
    "faint": style.FAINT,
    "muted": style.MUTED,
    "ink": style.INK,
    **{f"c{index}": colour for index, colour in enumerate(style.COLOURS)},
}


def css_colour(index: int) -> str:
    """`style.colour(index)` for HTML, following the theme."""
    return f"var(--c{index % len(style.COLOURS)})"


def glyph(index: int) -> str:
    """`style.symbol(index)` as a character."""
    return _GLYPHS[style.symbol(index)]


def apply_theme() -> None:
    with st.container(key="theme"):
        st.html(_page_head(), unsafe_allow_javascript=True)


@functools.cache
def _page_head() -> str:
    """Plotly writes colours into `style` attributes, so a selector on each finds the marks to repaint in the dark."""
    variables = "".join(f"--{name}: light-dark({light}, {style.DARK[light]});" for name, light in _NAMES.items())
    swaps = "".join(
        f'.dark .main-svg :is([style*="{paint}: rgb{style.channels(light)}"], [style*="{paint}:{light}"])'
        f"{{{paint}: var(--{name}) !important}}"
        for name, light in _NAMES.items()
        for paint in ("fill", "stroke")
    )
    sheet = "".join(path.read_text("utf-8") for path in sorted(_HERE.glob("*.css")))
    script = (_HERE / "dashboard.js").read_text("utf-8")
    return f"<div><style>:root {{{variables}}} {swaps} {sheet}</style><script>{script}</script></div>"
