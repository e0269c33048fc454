"""Lesson 6: below the word, Morfessor; above it, a text's key terms."""

from neurosem_core.figures.lessons.bars import lists_figure, pieces_figure
from neurosem_core.lessons.key_terms import key_terms
from pages.parts.lessons.controls import SAMPLE_CODE, sample, source, stops, text_box, word_list
from pages.parts.lessons.frame import Step, View
from pages.shared.text import shown

_WORDS = "unbreakable snowboarding teachers microbiologists carpet hopelessness"
_TEXT = (
    "A hive of bees is a city with one mother. The queen lays the eggs, and the workers do the rest. Young workers "
    "clean the hive and build comb from wax. Older workers fly out to find nectar and pollen. When a worker finds good "
    "flowers, she comes back to the hive and does a dance on the comb. The angle of the dance tells the other bees "
    "where the flowers are, and its length tells them how far. The bees dry the nectar until it is honey, and the "
    "honey feeds the hive in winter."
)
_SHOWN = 10


def morfessor() -> View:
    words = word_list(text_box("Words, real or made up", _WORDS, "words", 120), 1, 7)
    sizes = list(sample().segmenters)
    size = stops("Words that it learnt from", "lexicon", sizes, sizes[-1])
    segmenter = sample().segmenters[size]
    # A masked word stays whole, since its pieces would spell it out.
    splits = [segmenter.segment(word) if shown(word) == word else [shown(word)] for word in words]
    return View(
        pieces_figure(splits, segmenter.pieces),
        f"Split by a lexicon of {len(segmenter.pieces):,} pieces, learnt from {size:,} words",
        f"These words take {sum(map(len, splits))} pieces. Under each piece is how often the training words use it.",
        f"Morfessor Baseline, trained on the commonest words of {source()}, each counted once. It minimises the cost "
        "of spelling out the lexicon plus the cost of writing every word with it. It knows no grammar and no meaning.",
        f"{SAMPLE_CODE}\n[sample.segmenters[{size}].segment(word) for word in {words!r}]",
    )


def terms() -> View:
    text = text_box("Paste any text", _TEXT, "passage", 310)
    table = key_terms(text, sample().reference).set_index("word")
    by_rank, by_entropy = table.nsmallest(_SHOWN, "rank_ratio"), table.nlargest(_SHOWN, "entropy_weight")
    counts, ranks = table["count"].head(_SHOWN), 1 / by_rank["rank_ratio"]
    lists = {"By count": counts, "By rank": ranks, "By entropy": by_entropy["entropy_weight"]}
    notes = {"By count": [f"{n:,}" for n in counts], "By rank": [f"{ratio:,.0f}×" for ratio in ranks]}
    shared, first = set(by_rank.index) & set(by_entropy.index), by_rank.iloc[0]
    known = first["reference_rank"] <= len(sample().reference.vocabulary)
    there = f"number {first['reference_rank']:,.0f} in" if known else "too rare to be listed in"
    return View(
        lists_figure(lists, shared, notes),
        f"The key terms among {table['count'].sum():,} words",
        f"“{first.name}” is number {first['rank']:.0f} here, and {there} the reference. Rank and entropy agree on "
        f"{len(shared)} (in bold).",
        f"The reference is {source()}. By rank: a word's rank there over its rank here. By entropy: the logarithm of "
        f"its count here, times one minus its entropy over the reference's {sample().n_documents:,} articles, so that "
        "a word found evenly everywhere scores nothing.",
        f"from neurosem_core.lessons.key_terms import key_terms{SAMPLE_CODE}\n"
        f"key_terms({text!r}, sample.reference).sort_values('rank_ratio')",
    )


QUESTION = "Is the word the right unit?"
STEPS = [
    Step(
        "Pieces",
        morfessor,
        "A list of words is cheaper to store as a list of pieces that recur. Morfessor looks for the cheapest such "
        "list.",
        "Invent a word, such as “unfriendable”. Find one that it splits wrongly. Then give it fewer words to learn "
        "from.",
    ),
    Step(
        "Key terms",
        terms,
        "A text's commonest words say little. Its key terms stand out against other texts.",
        "Paste a page of your own. Would the terms let someone guess its subject? What does a misspelt word do?",
    ),
]
