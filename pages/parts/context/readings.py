"""A sentence and its readings as HTML."""

from collections.abc import Sequence

from neurosem_core.senses.results import Reading
from pages.shared.senses import percent, sense_name
from pages.shared.text import as_html, chips, word_link
from pages.shared.theme import css_colour

_MOST_CUES = 5


def tagged_sentence(sentence: str, readings: Sequence[Reading], cues: bool = False) -> str:
    """The sentence with a tag under each word that was read. With `cues`, the deciding words are underlined."""
    marks = {cue.span: _cue_mark(sentence, cue.span, r) for r in readings if cues for cue in r.cues[:_MOST_CUES]}
    marks |= {reading.span: _tag(sentence[slice(*reading.span)], reading) for reading in readings if reading.span}
    parts, done = [], 0
    for (start, end), mark in sorted(marks.items()):
        if start >= done:
            parts += [_between(sentence[done:start]), mark]
            done = end
    return f'<p class="tagged">{"".join(parts)}{_between(sentence[done:])}</p>'


def reading_card(sentence: str, reading: Reading) -> str:
    """Each sense's probability, and what decided."""
    senses = "".join(
        f'<tr style="--own:{css_colour(sense.colour)};--share:{probability:.1%}"><td>{sense_name(sense)}'
        f'<td><span class="bar"></span><td>{as_html(percent(probability))}'
        for probability, sense in sorted(zip(reading.probabilities, reading.senses, strict=True), key=lambda p: -p[0])
    )
    return (
        f'<article class="sense-card reading-card" style="--own:{css_colour(reading.sense.colour)}">'
        f"<h4>{word_link(reading.word)}</h4><table>{senses}</table>{_reasons(sentence, reading)}</article>"
    )


def _reasons(sentence: str, reading: Reading) -> str:
    if len(reading.senses) == 1:
        return '<p class="reading">It has one sense in this atlas, so there is nothing to decide.</p>'
    if not reading.informed:
        return '<p class="reading">No useful context: these are just the senses\' shares of all uses.</p>'
    cues = reading.cues[:_MOST_CUES]
    marks = (
        f'<span class="cue" style="--weight:{cue.weight / cues[0].weight:.2f}">{as_html(sentence[slice(*cue.span)])} '
        f"<small>{cue.weight:+.1f}</small></span>"
        for cue in cues
    )
    lead = "Decided by" if cues else "No word speaks for it: it leads by being the commoner sense."
    return chips(marks, lead)


def _tag(text: str, reading: Reading) -> str:
    guess = "" if reading.informed or len(reading.senses) == 1 else " guess"
    return (
        f'<span class="tag{guess}" style="--own:{css_colour(reading.sense.colour)}"><b>{as_html(text)}</b>'
        f"<small>{sense_name(reading.sense)} {as_html(percent(reading.probability))}</small></span>"
    )


def _cue_mark(sentence: str, span: tuple[int, int], reading: Reading) -> str:
    return f'<u style="--own:{css_colour(reading.sense.colour)}">{as_html(sentence[slice(*span)])}</u>'


def _between(text: str) -> str:
    return as_html(text.replace("<b>", "").replace("</b>", ""))
