"""Lesson 5: classes, features and maps that nobody labelled."""

import numpy as np

from neurosem_core import Atlas
from neurosem_core.figures.lessons.bars import lists_figure
from neurosem_core.figures.lessons.grids import som_figure
from neurosem_core.figures.lessons.trees import classes_figure
from neurosem_core.lessons.components import Components, word_components
from neurosem_core.lessons.som import organise
from pages.parts.lessons.controls import (
    SAMPLE_CODE,
    choice,
    line_box,
    sample,
    slider,
    source,
    stops,
    text_box,
    word_box,
    word_list,
)
from pages.parts.lessons.frame import Step, View
from pages.shared.atlas import cached, current_atlas

THINGS = (
    "dog cat horse sheep fish bird bread rice wine milk sugar fruit piano guitar violin drums song opera river lake "
    "island mountain forest valley car truck ship aircraft train bus king queen bishop soldier doctor teacher"
)


def brown() -> View:
    tree = sample().brown
    n_classes = slider("Classes", "classes", 2, 20, 14)
    word = line_box("Find a common word", "river", "find").strip().lower()
    found = f"“{word}” is in orange." if word in tree.words else "The word to find is not among them."
    return View(
        classes_figure(tree.classes(n_classes), word),
        f"The {len(tree.words)} commonest words in {n_classes} classes",
        f"The classes keep {tree.information_kept(n_classes):.0%} of what a word says about the next. {found}",
        f"Brown clustering of {source()}. Each word starts as a class, and each merge is the one that loses the least "
        "mutual information between adjacent classes. The bits spell the path from the root.",
        f"{SAMPLE_CODE}\nsample.brown.classes({n_classes})",
    )


def ica() -> View:
    atlas, word = current_atlas(), word_box("bishop")
    independent = choice("Axes", "axes", ["ICA", "SVD"]) == "ICA"
    vector, components = atlas.vector(word), _components(atlas, independent)
    loadings = components.loadings(vector)
    top, squares = loadings.head(8), loadings**2
    return View(
        lists_figure({"Standard deviations along each axis": top}),
        f"“{word}” on the axes where it scores highest, of {len(loadings)}",
        f"Each axis is named by its own top words. The first two hold {squares.head(2).sum() / squares.sum():.0%} of "
        "this word.",
        "SVD finds the directions of most variance among the open atlas's commonest content words. FastICA then turns "
        "them until each is as unlike a bell curve as it can be: near zero for most words, and large for a few. "
        f"These axes' mean excess kurtosis is {components.kurtosis:.1f}, and a bell curve's is 0.",
        "from neurosem_core.lessons.components import word_components\n\n"
        f"word_components(atlas, independent={independent}).loadings(atlas.vector({word!r}))",
    )


def som() -> View:
    atlas = current_atlas()
    words = word_list(text_box("Words", THINGS, "things", 190), 4, 80)
    n_steps = stops("Training steps", "steps", (0, 10, 30, 100, 300, 1000), 1000)
    found = organise(words, np.array([atlas.vector(word) for word in words]), n_steps)
    return View(
        som_figure(found),
        f"{len(words)} words on a map, after {n_steps:,} steps",
        f"{found.together:.0%} lie in or beside the cell of their nearest word. The bluest cells part the groups.",
        "Each cell holds a vector, at first random. A step shows one word, and pulls the nearest cell and the cells "
        "around it towards that word's vector in the open atlas. Shading is a cell's distance from its neighbours.",
        f"import numpy as np\nfrom neurosem_core.lessons.som import organise\n\nwords = {words!r}\n"
        f"organise(words, np.array([atlas.vector(word) for word in words]), {n_steps}).cells",
    )


@cached(8)
def _components(atlas: Atlas, independent: bool) -> Components:
    return word_components(atlas, independent=independent)


QUESTION = "What order appears with no labels at all?"
STEPS = [
    Step(
        "Brown clusters",
        brown,
        "Merge the two words that are most alike in what comes before and after them. Go on until one tree is left.",
        "Give each class a name from school grammar. Start from two classes and add more: which split comes first?",
    ),
    Step(
        "WordICA",
        ica,
        "The axes of a word space mean nothing. Independent component analysis turns them until each belongs to one "
        "family of words.",
        "Name each axis in a word or two. Switch to SVD and try again. Then type a word with two meanings, such as "
        "“mouse”.",
    ),
    Step(
        "Self-organising map",
        som,
        "A grid of cells competes for words, and each winner drags its neighbours along.",
        "Go back to no steps, and watch the groups form. Add “whale” and “captain”: on which borders do they land?",
    ),
]
