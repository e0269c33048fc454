"""The Word page's table of neighbours, with a band for each meaning."""

from typing import Any

import pandas as pd

from neurosem_core.studies.portrait import Portrait
from pages.shared.text import as_html, word_link
from pages.shared.theme import css_colour, glyph

_HEAD = '<thead><tr><th>topic<th class="number">uses<th class="number">cosine<th>nearest words</thead>'


def neighbours_listing(found: Portrait, table: pd.DataFrame, everything: bool) -> str:
    """HTML for `neighbour_table`'s rows: the leading ones, or `everything`."""
    meanings = table["meaning"].tolist()
    rows = [row for row in table.itertuples() if everything or row.leading]
    lines, previous = [], None
    for row in rows:
        meaning = found.meanings[row.meaning]
        paint = f'style="--own: {css_colour(meaning.colour)}"'
        if row.meaning != previous and len(found.meanings) > 1:
            total, listed = meanings.count(row.meaning), sum(other.meaning == row.meaning for other in rows)
            rest = f'<span class="muted">{listed} of its {total} topics</span>' if listed < total else ""
            name = f"{glyph(meaning.colour)} {as_html(meaning.name)}"
            lines.append(f'<tr class="band" {paint}><th colspan="4">{name} {rest}</th></tr>')
        previous = row.meaning
        lines.append(f"<tr {paint}>{_cells(row)}</tr>")
    return f'<div class="scrolls"><table class="listing by-topic">{_HEAD}<tbody>{"".join(lines)}</table></div>'


def _cells(row: Any) -> str:
    links = " ".join(word_link(word, css_class="peculiar" * (word in row.peculiar)) for word in row.neighbours)
    uses = f"{row.count:,}" if row.count else "–"
    return f'<td>{as_html(row.label)}<td class="number">{uses}<td class="number">{row.cosine:.2f}<td>{links}'
