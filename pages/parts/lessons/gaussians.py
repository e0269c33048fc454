"""Lesson 4: a word as a region, its width, and one region inside another."""

from neurosem_core import Atlas
from neurosem_core.figures.lessons.bars import lists_figure
from neurosem_core.figures.lessons.grids import matrices_figure
from neurosem_core.figures.lessons.maps import clouds_figure
from neurosem_core.lessons.sample import WINDOW
from neurosem_core.lessons.word_gaussians import WordGaussians
from pages.parts.lessons.controls import SAMPLE_CODE, choice, line_box, sample, source, text_box, word_list
from pages.parts.lessons.frame import Step, View
from pages.shared.atlas import cached, current_atlas

_CODE = (
    f"from neurosem_core.lessons.word_gaussians import WordGaussians{SAMPLE_CODE}\n"
    "gaussians = WordGaussians(sample.vocabulary, sample.counts, atlas)\n"
)


def contexts() -> View:
    words = word_list(line_box("Two or three words", "bank river money", "pair"), 2, 3)
    clouds = _gaussians(current_atlas()).clouds(words)
    sizes = clouds.groupby("word", sort=False).size()
    return View(
        clouds_figure(clouds),
        "Each word as the cloud of the words around it",
        "Different neighbours: "
        + ", ".join(f"{size:,} for “{word}”" for word, size in sizes.items())
        + ". The rings are one and two standard deviations.",
        f"Neighbours are content words within {WINDOW} places, in {source()}. Each lies at its vector in the open "
        "atlas, flattened by PCA. The commonest are drawn; the rings are fitted to all of them. Two dimensions show "
        "where a cloud leans, but not how wide it is in all the others.",
        f"{_CODE}gaussians.clouds({words!r})",
    )


def widths() -> View:
    default = "person place work animal food sport instrument bishop piano tennis rifle"
    words, on_word = word_list(text_box("Words", default, "list", 110), 2, 14), _centre()
    table = _gaussians(current_atlas()).widths(words, on_word).set_index("word")
    extra = table["entropy"] - table["entropy"].min()
    uses = "Uses in the corpus"
    with_uses = extra.corr(table["uses"], "spearman") if table["uses"].nunique() > 1 else 0
    return View(
        lists_figure(
            {"Width: entropy above the narrowest": extra, uses: table["uses"]},
            notes={uses: [f"{n:,}" for n in table["uses"]]},
        ),
        f"“{table.index[0]}” is the widest of these, and “{table.index[-1]}” the narrowest",
        f"Width may only echo frequency: here their rank correlation is {with_uses:.2f}.",
        "Each Gaussian has a variance for each of the atlas's dimensions, taken over the word's neighbours. Its "
        "entropy, in nats, is the logarithm of the volume that it fills.",
        f"{_CODE}gaussians.widths({words!r}, on_word={on_word})",
    )


def entailment() -> View:
    words = word_list(text_box("Words", "piano instrument tennis sport rifle weapon", "terms", 110), 2, 8)
    on_word = _centre()
    table = _gaussians(current_atlas()).divergences(words, on_word)
    inner, outer = words[:2] if table.iloc[0, 1] < table.iloc[1, 0] else words[1::-1]
    return View(
        matrices_figure({"": table}, marked=table < table.T),
        "How badly the column's Gaussian covers the row's",
        f"Blue is the cheaper direction. So it guesses that “{inner}” is a kind of “{outer}”: "
        f"{table.loc[inner, outer]:.2f} against {table.loc[outer, inner]:.2f}.",
        "The Kullback-Leibler divergence of the row from the column, in nats. It is a weak guide to direction: on "
        "pairs of a thing and its category, guessing that the commoner word is the general one does as well or better.",
        f"{_CODE}gaussians.divergences({words!r}, on_word={on_word})",
    )


def _centre() -> bool:
    return choice("Centre each on", "centre", ["its contexts", "its own vector"]) == "its own vector"


@cached(4)
def _gaussians(atlas: Atlas) -> WordGaussians:
    return WordGaussians(sample().vocabulary, sample().counts, atlas)


QUESTION = "Is a word a point, or a region?"
STEPS = [
    Step(
        "Contexts",
        contexts,
        "A vector is an average, and hides how much a word's contexts vary. A Gaussian keeps the spread as well.",
        "Which cloud is stretched, and towards what? Then compare “piano instrument”, and “court tennis law”.",
    ),
    Step(
        "Specific or general",
        widths,
        "A general word can be used in many settings, so its Gaussian should be wide, and a specific word's narrow.",
        "Find a rare word that is wide, and a common word that is narrow. What do they tell you that frequency cannot?",
    ),
    Step(
        "Entailment",
        entailment,
        "Every piano is an instrument, but not the reverse. Cosine is the same both ways; divergence is not.",
        "Put “dog animal” first, then pairs of your own. Count how often the direction is right.",
    ),
]
