import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from neurosem_core import Atlas, NeurosemError, UnknownWord
from neurosem_core.atlas.store import Contents, write_atlas
from neurosem_core.corpus.tokens import tokenise
from neurosem_core.corpus.vocabulary import Vocabulary
from neurosem_core.spaces.space import Space

CONTRASTS = [
    ("python", "The python swallowed a goat in the jungle.", "The script was written in python and compiled."),
    ("bank", "The bank raised the interest on her loan.", "They camped on the left bank of the river."),
    ("rock", "The cliff is made of volcanic rock.", "The band released a rock album."),
    ("mouse", "Click the left mouse button on the icon.", "The owl preys on the mouse and other rodents."),
    ("cell", "The virus crosses the cell membrane.", "The prisoner was locked in his cell."),
]


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    words, folder = ("cat", "cats", "dog"), tmp_path_factory.mktemp("imported") / "atlas"
    counts, codes = np.zeros(3, np.int64), np.random.default_rng(0).normal(size=(3, 5)).astype(np.float32)
    write_atlas(Contents(Vocabulary(words, counts, np.zeros(3, bool)), Space(np.arange(3), codes, counts)), folder)
    return Atlas.open(folder)


@pytest.mark.parametrize(("word", "first", "second"), CONTRASTS)
def test_a_homonyms_uses_are_told_apart(atlas, word, first, second):
    comparison = atlas.compare_uses(word, first, second)
    assert comparison.first.sense.leaves != comparison.second.sense.leaves
    assert min(comparison.first.probability, comparison.second.probability) > 0.6
    assert not comparison.same
    assert atlas.compare_uses(word, first, first).same
    assert atlas.similarity(word, word, first, first) > atlas.similarity(word, word, first, second) + 0.1


def test_a_word_with_one_meaning_keeps_it_in_unlike_sentences(atlas):
    assert atlas.compare_uses("guitar", "He plays guitar.", "I bought a guitar yesterday.").same


def test_cards_hold_together_at_every_granularity(atlas):
    for word in [*atlas.polysemy().word[::600], "the", atlas.vocabulary.words[-1]]:
        tree = atlas.sense_tree(word)
        assert atlas.senses(word, 1)[0].vector == pytest.approx(atlas.vector(word), abs=1e-3)
        for n in {1, tree.default, tree.finest}:
            senses = atlas.senses(word, n)
            shares = [sense.share for sense in senses]
            neighbours = [neighbour for sense in senses for neighbour in sense.neighbours]
            assert len({sense.label for sense in senses}) == n
            assert shares == sorted(shares, reverse=True)
            assert sum(shares) == pytest.approx(1)
            assert len(neighbours) == len({*neighbours} - {word})
            assert atlas.disambiguate(word, "", n) == pytest.approx(shares)
            assert set(atlas.topic_senses(word, n)) <= set(range(n))


def test_merged_senses_add_up(atlas):
    first, second, *rest = atlas.senses("python")
    grouping = [first.leaves + second.leaves, *(sense.leaves for sense in rest)]
    sentence = "A python sketch about a snake."
    assert atlas.senses("python", grouping)[0].share == pytest.approx(first.share + second.share)
    merged, apart = atlas.disambiguate("python", sentence, grouping), atlas.disambiguate("python", sentence)
    assert merged[0] == pytest.approx(apart[:2].sum())


def test_the_use_may_be_marked_inflected_or_absent(atlas):
    text = "The {} approved the loan and the mortgage payments. Then we fished from the muddy {} of the river."
    money, river = (
        atlas.read("bank", text.format(*uses)) for uses in [("<b>bank</b>", "bank"), ("bank", "<b> bank </b>")]
    )
    assert money.sense.leaves != river.sense.leaves
    assert text.format("bank", "<b> bank </b>")[slice(*river.span)] == "bank"
    assert "river" in [cue.word for cue in river.cues]
    inflected, absent = atlas.read("bank", "Willows line the Banks of the river"), atlas.read("bank", "river shore")
    assert (inflected.span, absent.span) == ((17, 22), None)
    assert inflected.sense.leaves == absent.sense.leaves == river.sense.leaves


def test_with_no_useful_context_the_shares_are_given(atlas):
    reading = atlas.read("python", "It is the Python, qzxqzx.")
    assert not reading.informed
    assert not reading.cues
    assert reading.probabilities == pytest.approx([sense.share for sense in reading.senses])


def test_tagging_takes_each_ambiguous_word_in_order(atlas):
    sentence = "The python lay on a rock, breathing oxygen."
    spelt = [sentence[slice(*reading.span)] for reading in atlas.tag(sentence)]
    assert spelt == [word for word in tokenise(sentence) if len(atlas.senses(word)) > 1]
    assert {"python", "rock"} <= set(spelt)


@given(st.lists(st.sampled_from(["<b>", "</b>", "bank", "İ", " river ", "'s"]) | st.text(max_size=5)).map("".join))
def test_any_text_gives_probabilities(atlas, text):
    reading = atlas.read("bank", text)
    assert (reading.probabilities >= 0).all()
    assert reading.probabilities.sum() == pytest.approx(1)
    assert -1 <= atlas.similarity("bank", "shore", text, "sand") <= 1


def test_mistakes_are_refused(atlas):
    with pytest.raises(UnknownWord):
        atlas.senses("pythn")
    with pytest.raises(NeurosemError, match="Cut it"):
        atlas.disambiguate("bank", "river " * 20_000)
    with pytest.raises(NeurosemError, match="keeps no sentences"):
        atlas.concordance("bank")


def test_regular_forms_are_learnt(atlas):
    assert {"walks", "walked", "walking"} <= set(atlas.forms("walk"))
    assert atlas.forms("city") == ["cities"]
    assert "news" not in atlas.forms("new")


def test_the_polysemy_score_is_not_frequency(atlas):
    table = atlas.polysemy()
    scores = table.set_index("word").score
    assert len(table) >= 20_000
    assert scores.is_monotonic_decreasing
    assert abs(spearmanr(table.score, table["count"])[0]) < 0.2
    assert scores[["python", "rock", "apple"]].min() > scores[["guitar", "oxygen", "novelist"]].max()
    assert all(len(atlas.senses(row.word)) == row.senses for row in table[::500].itertuples())


def test_a_concordance_quotes_the_corpus(small_atlas, small_corpus):
    lines = small_atlas.concordance("band")
    assert len(lines) == small_atlas.vocabulary.counts[small_atlas.vocabulary.id("band")]
    text = small_corpus.text.tobytes().decode()
    assert all(line.left + line.match + line.right in text for line in lines[::20].itertuples())
    assert set(lines.match.str.lower()) == {"band"}
    assert set(lines.title) <= set(small_corpus.titles)
    topic, count = small_atlas.topics_of("band").loc[0, ["topic", "count"]]
    assert len(small_atlas.concordance("band", topic=topic)) == count
    assert len(small_atlas.concordance("the", limit=7)) == 7


def test_imported_vectors_have_one_sense_a_word(imported):
    (sense,) = imported.senses("cat", 3)
    assert set(sense.neighbours) == {"cats", "dog"}
    assert not imported.sense_tree("cat").induced
    assert imported.disambiguate("cat", "a cat and a dog").tolist() == [1]
    assert imported.tag("a cat") == []
    assert imported.similarity("cat", "dog", "a cat", "a dog") == pytest.approx(imported.similarity("cat", "dog"))
    for ask in (imported.polysemy, lambda: imported.compare_uses("cat", "a cat", "the cat")):
        with pytest.raises(NeurosemError, match="no senses"):
            ask()


def test_asking_about_senses_loads_no_slow_library():
    code = (
        "import sys; from neurosem_core import Atlas; Atlas.open().compare_uses('bank', 'river banks', 'a bank loan');"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    assert not {"numba", "scipy", "sklearn", "pandas"} & set(loaded)
