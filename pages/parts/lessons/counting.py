"""Lesson 1: matrices of counts, their reweighting, and SVD."""

from neurosem_core.figures.lessons.bars import lists_figure
from neurosem_core.figures.lessons.grids import MOST_ROWS, matrices_figure
from neurosem_core.lessons.distances import Rows
from neurosem_core.lessons.sample import WINDOW, word_id
from neurosem_core.lessons.small_text import SmallText, largest_cell
from neurosem_core.spaces.counts import WEIGHTINGS, distance_weights, positive_pmi
from pages.parts.lessons.controls import SAMPLE_CODE, choice, sample, slider, source, text_box, word_box
from pages.parts.lessons.frame import Step, View
from pages.shared.atlas import cached

_SENTENCES = """The hungry cats chase the mice.
The hungry dogs chase the cats.
The cats drink the milk.
The dogs drink the water.
The cooks bake the fresh bread.
The bakers bake the fresh cakes."""
_WINDOW = 3
"""Where the Windows step opens, and what PMI uses, so that its cells can be worked out from those counts."""


def documents() -> View:
    text, code = read_sentences()
    weighted = choice("Cells", "cells", ["counts", "tf-idf"]) == "tf-idf"
    matrix = text.term_document(weighted)
    word, sentence, value = largest_cell(matrix)
    return View(
        matrices_figure({"": matrix}),
        f"{len(text.words)} words by {len(text.sentences)} sentences{_cut(text)}",
        f"A row is a word's vector; a blank is zero. The heaviest cell is “{word}” in sentence {sentence}, at "
        f"{value:.2g}.",
        "Each sentence stands for a document. tf-idf is the word's share of its document, times the logarithm of the "
        "number of documents over the number that hold the word.",
        f"{code}\ntext.term_document(tf_idf={weighted})",
    )


def windows() -> View:
    text, code = read_sentences()
    window, weighting = slider("Window", "window", 1, 5, _WINDOW), choice("Weighting", "weighting", WEIGHTINGS)
    matrix = text.cooccurrences(window, weighting)
    weights = ", ".join(f"{weight:.2g}" for weight in distance_weights(window, weighting))
    reach = "side by side" if window == 1 else f"at most {window} places apart"
    reading = f"A cell counts the times that two words are {reach}."
    if weighting != "flat":
        reading = f"A cell adds a weight for each meeting. From the nearest place outwards: {weights}."
    return View(
        matrices_figure({"": matrix}),
        f"How often each pair of words is close together{_cut(text)}",
        f"{reading} {(matrix == 0).mean(axis=None):.0%} are zero.",
        "The window reaches both ways and stops at the end of a sentence. HAL gives the nearest place the window's "
        "length, and each further place one less. HAL itself keeps the counts before and after a word apart.",
        f"{code}\ntext.cooccurrences({window}, {weighting!r})",
    )


def pmi() -> View:
    text, code = read_sentences()
    kind = choice("Cells", "score", ["PMI", "positive", "shifted"])
    shift = {"PMI": None, "positive": 1}[kind] if kind != "shifted" else slider("Shift k", "shift", 2, 10, 3)
    matrix, counts = text.pmi(_WINDOW, shift), text.cooccurrences(_WINDOW, "flat")
    first, second, value = largest_cell(matrix)
    totals = counts.sum()
    worked = f"ln({counts.loc[first, second]:g} × {totals.sum():g} / ({totals[first]:g} × {totals[second]:g}))"
    worked += f" − ln {shift}" * (kind == "shifted")
    strongest = f"The strongest pair is “{first}” and “{second}”: {worked} = {value:.2f}."
    blanks = (
        "Blank pairs never met: their PMI is −∞." if shift is None else f"{(matrix > 0).sum(axis=None)} cells are left."
    )
    return View(
        matrices_figure({"": matrix}),
        f"How much more often than by chance two words meet{_cut(text)}",
        f"{strongest if value > 0 else 'No pair is above zero.'} {blanks}",
        f"PMI is ln(P(word, neighbour) / (P(word) P(neighbour))). From the counts in a window of {_WINDOW}, that is "
        "the pair's count times the sum of all counts, over the product of the two rows' sums. Positive PMI sets what "
        "is below zero to zero. Shifted PMI first takes away ln k.",
        f"{code}\ntext.pmi({_WINDOW}, shift={shift})",
    )


def lsa() -> View:
    text, code = read_sentences()
    n_dims = slider("Dimensions kept", "rank", 1, 6, 3)
    found = text.lsa(n_dims)
    matrices = {
        "tf-idf, by sentence": text.term_document(True),
        "Word vectors": found.vectors,
        "Rebuilt from them": found.rebuilt,
    }
    return View(
        matrices_figure(matrices),
        f"The same matrix, squeezed into {found.vectors.shape[1]} of {len(text.sentences)} columns{_cut(text)}",
        f"They keep {found.kept:.0%} of it. Rebuilt, a word also gets weight in sentences where it could have been.",
        "Singular value decomposition (SVD) writes the matrix as U s Vᵀ. LSA keeps the largest values of s, and takes "
        "the rows of U s as word vectors. The share kept is that of the sum of squares.",
        f"{code}\ntext.lsa({n_dims}).vectors",
    )


def distances() -> View:
    vocabulary = sample().vocabulary
    word = word_box("music")
    weighted = choice("Vectors", "rows", ["counts", "positive PMI"]) != "counts"
    by_angle, by_distance = _rows(weighted).neighbours(word)
    tables = {"Highest cosine": (by_angle, "cosine"), "Least Euclidean distance": (by_distance, "distance")}
    lists = {title: table.set_index("word")[measure] for title, (table, measure) in tables.items()}
    shared = set(by_angle["word"]) & set(by_distance["word"])
    return View(
        lists_figure(
            lists, shared, {"Least Euclidean distance": [f"{value:,.0f}" for value in by_distance["distance"]]}
        ),
        f"The nearest words to “{word}”, which is used {vocabulary.counts[word_id(vocabulary, word)]:,} times",
        f"Those by cosine are used {by_angle['uses'].min():,} to {by_angle['uses'].max():,} times; those by distance, "
        f"{by_distance['uses'].min():,} to {by_distance['uses'].max():,}. The lists share {len(shared)} (in bold).",
        f"Each vector counts {vocabulary.content.sum():,} content words in a window of {WINDOW}, over {source()}.",
        "from neurosem_core.lessons.distances import Rows\nfrom neurosem_core.spaces.counts import "
        f"positive_pmi{SAMPLE_CODE}\ncounts = sample.counts[:, sample.vocabulary.content]\n"
        f"Rows(sample.vocabulary, {'positive_pmi(counts)' if weighted else 'counts'}).neighbours({word!r})",
    )


def read_sentences(default: str = _SENTENCES) -> tuple[SmallText, str]:
    """The student's sentences, and the Python that reads them."""
    typed = text_box("Sentences", default, height=180)
    code = f"from neurosem_core.lessons.small_text import SmallText\n\ntext = SmallText.of({typed!r})"
    return SmallText.of(typed), code


def _cut(text: SmallText) -> str:
    return f" (the first {MOST_ROWS} words are drawn)" if len(text.words) > MOST_ROWS else ""


@cached(2)
def _rows(weighted: bool) -> Rows:
    counts = sample().counts[:, sample().vocabulary.content]
    return Rows(sample().vocabulary, positive_pmi(counts) if weighted else counts)


QUESTION = "Can counting tell which words are alike?"
STEPS = [
    Step(
        "Documents",
        documents,
        "Words that turn up in the same documents tend to be about the same thing. So count each word in each.",
        "Switch to tf-idf, which favours words that few sentences use. What happens to “the”? Add a line without it.",
    ),
    Step(
        "Windows",
        windows,
        "Count each word's neighbours. Words that can stand in for each other get similar rows.",
        "Compare the rows of “cats” and “dogs”. How wide must the window be before “cooks” meets “bread”?",
    ),
    Step(
        "PMI",
        pmi,
        "Common words are near everything. Pointwise mutual information (PMI) compares each count with chance.",
        "Choose shifted, and raise k until few pairs are left. Are they the common words, or the rare ones?",
    ),
    Step(
        "LSA",
        lsa,
        "Latent semantic analysis (LSA) rebuilds the matrix from a few columns, so it must merge similar sentences.",
        "Find a word that is rebuilt into a sentence that it was never in. How many dimensions make that stop?",
    ),
    Step(
        "Cosine or distance",
        distances,
        "A common word has a long vector. Cosine looks only at direction; Euclidean distance also feels length.",
        "Type “river”, then “piano”. Which list keeps to words that are about as common as yours? Does positive PMI "
        "help?",
    ),
]
