"""How every table is shown: words as links, masked in a classroom, with a CSV download."""

from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from neurosem_core.exchange.tables import safe_csv
from pages.shared.masking import mask_table
from pages.shared.settings import in_classroom
from pages.shared.text import as_html, heading, shown, word_link

_LONGEST_LISTING = 30


def show_table(
    table: pd.DataFrame,
    key: str,
    title: str = "",
    reading: str = "",
    method: str = "",
    *,
    words: Collection[str] = ("word",),
    labels: Mapping[str, str] | None = None,
    digits: int = 2,
    grid: bool = False,
) -> None:
    """Draw `table`. Cells in the columns `words` hold a word or a list of words, and a click opens one.

    `labels` renames columns on the screen; the download keeps their names, and is called after `key`. A long table,
    or one with `grid`, scrolls and can be sorted and searched.
    """
    with table_frame(table, key, title, reading, method):
        names = {column: (labels or {}).get(column, str(column).replace("_", " ")) for column in table.columns}
        if grid or len(table) > _LONGEST_LISTING:
            _show_grid(table, key, words, names, digits)
        else:
            st.html(_listing(table, words, names, digits))


def table_frame(table: pd.DataFrame, key: str, title: str = "", reading: str = "", method: str = "") -> Any:
    """A container with a heading and the download of `table`, for a page that draws the rows in its own way."""
    frame = st.container(key=f"table-{key}", gap="xsmall")
    with frame.container(horizontal=True, wrap=False):
        st.html(heading(title, reading, method))
        st.download_button(
            "CSV",
            lambda: safe_csv(_as_text(table)),
            f"{key}.csv",
            "text/csv",
            key=f"csv-{key}",
            on_click="ignore",
            type="tertiary",
        )
    return frame


def _listing(table: pd.DataFrame, words: Collection[str], names: Mapping[str, str], digits: int) -> str:
    def cell(column: str, value: Any) -> str:
        render = word_link if column in words else as_html
        if isinstance(value, list | tuple):
            return ", ".join(render(str(item)) for item in value)
        if pd.isna(value):
            return "–"
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int | float):
            return f"{value:z,.{0 if isinstance(value, int) else digits}f}"
        return render(str(value))

    kinds = {column: "number" if table[column].dtype.kind in "iuf" else "" for column in table.columns}
    head = "".join(f'<th class="{kinds[column]}">{as_html(name)}</th>' for column, name in names.items())
    rows = "".join(
        "<tr>" + "".join(f'<td class="{kinds[c]}">{cell(c, value)}</td>' for c, value in row.items()) + "</tr>"
        for row in table.to_dict("records")
    )
    return f'<div class="scrolls"><table class="listing"><thead><tr>{head}</tr></thead><tbody>{rows}</table></div>'


def _show_grid(table: pd.DataFrame, key: str, words: Collection[str], names: Mapping[str, str], digits: int) -> None:
    config = {
        column: st.column_config.NumberColumn(name, format=f"%.{digits}f") if table[column].dtype.kind == "f" else name
        for column, name in names.items()
    }
    event = st.dataframe(
        _as_text(table),
        key=key,
        hide_index=True,
        column_config=config,
        placeholder="–",
        on_select="rerun",
        selection_mode="single-cell",
    )
    for row, column in event.selection.cells:
        if column in words and row < len(table) and isinstance(word := table[column].iloc[row], str):
            del st.session_state[key]
            if shown(word) == word:  # The address would spell out a masked word.
                st.switch_page("pages/word.py", query_params={"word": word})


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    """The table with its lists joined, and masked in a classroom."""
    table = table.copy(deep=False)
    for column in table.columns[table.dtypes == "object"]:
        table[column] = table[column].map(lambda v: ", ".join(map(str, v)) if isinstance(v, list | tuple) else v)
    return mask_table(table) if in_classroom() else table
