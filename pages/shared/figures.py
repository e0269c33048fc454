"""How every figure is shown: under its title, masked in a classroom, with SVG and PNG exports."""

import html
from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from neurosem_core.figures.style import plain
from pages.shared.masking import mask_figure
from pages.shared.settings import in_classroom
from pages.shared.text import as_html, heading, shown

_CONFIG = {
    "displaylogo": False,
    "modeBarButtonsToRemove": ["toImage", "select2d", "lasso2d", "autoScale2d", "zoomIn2d", "zoomOut2d"],
}


class _Ready(go.Figure):
    """A specification in the guise of a figure. Streamlit would validate a dict, and copy a real figure once more."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self._spec = spec

    def to_dict(self) -> dict[str, Any]:
        return self._spec


def show_figure(
    figure: go.Figure,
    key: str,
    title: str = "",
    reading: str = "",
    method: str = "",
    *,
    onward: str = "",
    controls: Callable[[], object] | None = None,
    selectable: bool = False,
    on_select: Callable[[list[dict[str, Any]]], None] | None = None,
    scroll_zoom: bool = False,
) -> list[dict[str, Any]]:
    """Draw `figure`, which is not changed and so may come from a cache. `key` also names the exported file.

    `title` (by default the figure's own), `reading` and `method` are plain text. `onward` is a `link` beside them,
    and `controls` draws widgets under them.

    A `selectable` figure reruns the page when a point is clicked, and returns the selected points. `on_select` gets
    them once, before that rerun, when it can still set other controls.
    """
    spec = (mask_figure(figure) if in_classroom() else figure).to_dict()
    own_title = spec["layout"].pop("title", {}).get("text", "")
    title = title or html.unescape(own_title)
    buttons = "".join(
        f'<button class="export" data-format="{kind}" data-name="{html.escape(key)}" '
        f'data-title="{as_html(plain(title))}" aria-label="Download as {kind.upper()}">{kind.upper()}</button>'
        for kind in ("svg", "png")
    )
    with st.container(key=f"figure-{key}", gap="xsmall"):
        st.html(heading(title, reading, method, f'<span class="exports">{onward}{buttons}</span>'))
        if controls:
            controls()
        event: Any = st.plotly_chart(
            _Ready(spec),
            key=key,
            theme=None,
            config=_CONFIG | {"scrollZoom": scroll_zoom},
            on_select=(lambda: on_select(st.session_state[key].selection.points))
            if on_select
            else ("rerun" if selectable else "ignore"),
            selection_mode="points",
            alt=shown(f"{title}. {reading}"),
        )
    return list(event.selection.points) if selectable else []
