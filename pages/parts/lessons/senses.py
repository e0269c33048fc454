"""Lesson 9: LDA sorts sentences; then one word is followed through topic vectors, anchors and senses."""

import pandas as pd

from neurosem_core import Atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.figures.before_after import before_after_figure
from neurosem_core.figures.lessons.bars import lists_figure
from neurosem_core.figures.lessons.grids import matrices_figure
from neurosem_core.figures.lessons.panels import HEIGHT, WIDTH
from neurosem_core.lessons.sorting import PASSES, atlas_topics, learn_topics
from neurosem_core.studies.pictures import meanings_picture
from neurosem_core.studies.portrait import neighbour_table, portrait
from neurosem_core.topics.subcorpora import THRESHOLD
from pages.parts.lessons.controls import slider, stops, text_box, word_box
from pages.parts.lessons.frame import Step, View
from pages.shared.atlas import cached, current_atlas
from pages.shared.words import example_words, spelling

_SENTENCES = """The python is a snake that hunts rodents.
A snake hunts lizards in the forest.
Rodents and lizards live in the forest.
Python code runs on any computer.
This software is written in code.
The computer runs free software.
The comedy show made Monty Python famous.
A famous actor wrote the comedy show."""
_USE = "A python swallowed a rat in the jungle."
_PORTRAIT_CODE = "from neurosem_core.studies.portrait import neighbour_table, portrait\n"
_ROWS = 10
_COMMON = 3000


def lda() -> View:
    text = text_box("Sentences", _SENTENCES, height=190)
    n_topics, passes = slider("Topics", "topics", 2, 5, 3), stops("Passes", "passes", (0, 1, 2, 3, 5, PASSES), PASSES)
    table = _learnt(text, n_topics, passes)
    return View(
        matrices_figure({"": table}),
        f"{len(table)} sentences shared among {n_topics} topics, after {passes} passes",
        "A row sums to one, and a topic is named by its top words. On average a sentence gives "
        f"{table.max(axis=1).mean():.0%} to its main topic.",
        "LDA, learnt from these sentences alone, without English stop words. A pass shares "
        "each sentence's words among the topics, then recounts each topic's words. Of a few random starts, the one "
        "that ends best is followed.",
        f"from neurosem_core.lessons.sorting import learn_topics\n\nlearn_topics({text!r}, {n_topics}, {passes})",
    )


def sorting() -> View:
    text = text_box("Sentences", _SENTENCES, height=200)
    threshold = slider("Joins a topic above, in %", "threshold", 5, 90, round(100 * THRESHOLD), 5) / 100
    atlas = current_atlas()
    table = atlas_topics(atlas, text)
    return View(
        matrices_figure({"": table}, marked=table > threshold),
        f"The same sentences in {table.shape[1]} of the atlas's {len(atlas.labels)} topics",
        f"A sentence joins each blue topic: {(table > threshold).sum(axis=1).mean():.1f} of these on average.",
        "The atlas's own topic model reads each sentence. In a build, the sentence's article also has a say, and each "
        "topic's sentences then train a word2vec space of their own.",
        f"from neurosem_core.lessons.sorting import atlas_topics\n\natlas_topics(atlas, {text!r})",
    )


def vectors() -> View:
    atlas, word = _tour()
    table = neighbour_table(atlas, portrait(atlas, word), 5)
    leading = table[table["leading"]].head(_ROWS)
    return View(
        leading[["label", "count", "neighbours"]].set_axis(["Topic", "Uses", "Nearest words there"], axis=1),
        f"“{word}” has a vector in {len(table)} of {len(atlas.labels)} topics",
        "Each space has seen only its own topic's sentences."
        + f" Here are {len(leading)}." * (len(leading) < len(table)),
        "A word gets a vector in a topic if it is used there often enough. Neighbours within one space need no "
        "alignment.",
        f"{_PORTRAIT_CODE}\nneighbour_table(atlas, portrait(atlas, {word!r}))",
        ["Nearest words there"],
    )


def anchors() -> View:
    atlas, word = _tour()
    table = atlas.anchors().set_index("word")
    scores = table["score"]
    family = scores.reindex([word, *atlas.neighbours(word, k=_ROWS - 1)["word"]]).dropna().sort_values()
    if word in scores:
        reading = f"“{word}” moves more than {(scores < scores[word]).mean():.0%} of the {len(scores):,} candidates."
    else:
        reading = f"“{word}” is in too few topics to be a candidate."
    common = atlas.vocabulary.spell(atlas.vocabulary.content[:_COMMON].nonzero()[0])
    steadiest = scores[scores.index.isin(common)].head(_ROWS)
    lists = {"The steadiest common words": steadiest, f"“{word}” and its neighbours": family}
    return View(
        lists_figure(lists, [word], longest=max([*steadiest, *family], default=1)),
        "How much a word's relations to other words change between topics",
        f"{reading} The atlas turned its spaces on {table['used'].sum():,} anchors.",
        "A word's cosines to other words can be compared between spaces that are not aligned. Its score is how far "
        "they are, in the topics, from those in the global space. An atlas need not keep to the steadiest: the errors "
        "of many rough anchors cancel out. The Anchors page compares the choices.",
        "atlas.anchors()",
    )


def aligned() -> View:
    atlas, word = _tour()
    picture = meanings_picture(atlas, portrait(atlas, word))
    before, after = picture.points[["raw_cosine", "cosine"]].mean()
    return View(
        before_after_figure(picture, (WIDTH, HEIGHT)),
        f"“{word}” in each topic, before and after alignment",
        f"A filled mark is one topic's vector. Their mean cosine to the global vector (★) goes from {before:z.2f} to "
        f"{after:z.2f}.",
        "Both panels share one PCA and one pair of axes. Hollow marks are the global vectors of other words.",
        f"from neurosem_core.studies.pictures import meanings_picture\n{_PORTRAIT_CODE}\n"
        f"meanings_picture(atlas, portrait(atlas, {word!r})).points",
    )


def senses() -> View:
    atlas, word = _tour()
    sentence = text_box("A sentence that uses it", _USE if word in tokenise(_USE) else "", "sentence", 100)
    found, reading = atlas.senses(word), atlas.read(word, sentence or word)
    labels = [sense.label for sense in found]
    shares, beliefs = pd.Series([sense.share for sense in found], labels), pd.Series(reading.probabilities, labels)
    lists = {"Share of all its uses": shares, "Probability in your sentence": beliefs}
    cues = ", ".join(f"“{cue.word}”" for cue in reading.cues[:3])
    hint = f"Write a sentence with “{word}” whose other words give its meaning away."
    verdict = f"Your sentence points to {reading.sense.label}, by {cues}." if cues else hint
    return View(
        lists_figure(
            lists,
            [reading.sense.label],
            {title: [f"{part:.0%}" for part in parts] for title, parts in lists.items()},
            1,
            [sense.colour for sense in found],
        ),
        f"“{word}” has {len(found)} {'sense' if len(found) == 1 else 'senses'} in this atlas",
        atlas.sense_tree(word).reason or verdict,
        "Topics are settings, not meanings: one meaning turns up in many. So the word's uses are clustered by their "
        "contexts, and clusters that mean the same are merged. No dictionary is used.",
        f"atlas.senses({word!r}), atlas.disambiguate({word!r}, {sentence or word!r})",
    )


def _tour() -> tuple[Atlas, str]:
    atlas = current_atlas()
    return atlas, spelling(atlas, word_box(example_words(atlas)[0]))


@cached(32)
def _learnt(text: str, n_topics: int, passes: int) -> pd.DataFrame:
    return learn_topics(text, n_topics, passes)


QUESTION = "How does one vector become senses?"
STEPS = [
    Step(
        "LDA",
        lda,
        "Latent Dirichlet allocation (LDA) takes each text for a mix of topics, and each topic for a mix of words.",
        "Start from no passes, and add them one by one. Then allow only two topics: which subjects have to share?",
    ),
    Step(
        "Sorting",
        sorting,
        "An atlas learnt its topics from a whole corpus. They sort every sentence into one pile or a few.",
        "Write a sentence that joins two topics. What is lost with a high threshold, and what with a low one?",
    ),
    Step(
        "Topic vectors",
        vectors,
        "The corpus is sorted into topics, and each topic's sentences train a word2vec of their own. So a word gets a "
        "vector, and neighbours, in every topic that uses it.",
        "Group the rows by meaning. Are there as many meanings as topics? Then try “cell”, and “guitar”.",
    ),
    Step(
        "Anchors",
        anchors,
        "The spaces are turned differently. Anchors turn them back, and a good anchor means the same in every topic.",
        "What kind of word is steady? Guess a good anchor and a bad one, then type them.",
    ),
    Step(
        "Aligned",
        aligned,
        "Once turned, a word's vectors can be compared. Those from topics that use it alike come together.",
        "Count the groups on the right. Then type a word that has one meaning, and see what happens to them.",
    ),
    Step(
        "Senses",
        senses,
        "A sense is a group of uses that are alike. The words around a new use tell which group it belongs to.",
        "Write a sentence for each sense. Then write one that a person understands and the atlas gets wrong.",
    ),
]
