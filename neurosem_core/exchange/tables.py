"""Tables as files that spreadsheets open without running any of it."""

import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(cell: object) -> object:
    """Mark text that a spreadsheet would take for a formula with a leading apostrophe. Numbers stay numbers."""
    if isinstance(cell, list | tuple):
        cell = ", ".join(map(str, cell))
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell


def safe_csv(table: pd.DataFrame) -> bytes:
    """The table without its index, in UTF-8 with the byte-order mark that Excel needs to show accents."""
    safe = table.apply(lambda column: column if pd.api.types.is_numeric_dtype(column) else column.map(as_text))
    return safe.rename(columns=as_text).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")
