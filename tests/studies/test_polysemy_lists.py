import pandas as pd
import pytest

from neurosem_core import NeurosemError
from neurosem_core.studies.polysemy import MOST_WORDS, choose_words, word_list_table, words_in
from neurosem_core.studies.sense_evidence import best_examples, sort_concordance


@pytest.mark.parametrize(
    "text",
    [
        "bank, null, rock",
        "\ufeffbank\r\nnull\r\n\r\nrock\r\nbank",
        "1. bank\n2. null\n- rock",
        "['bank';\"null\"\trock]",
    ],
)
def test_lists_as_people_paste_them(atlas, text):
    assert words_in(atlas, text) == ["bank", "null", "rock"]


def test_every_listed_word_gets_a_row_in_order(atlas):
    table = word_list_table(atlas, ["qqzzxx", "Python", "the"]).set_index("word")
    assert list(table.index) == ["qqzzxx", "python", "the"]
    assert table.loc["python", "score"] == atlas.polysemy().set_index("word").loc["python", "score"]
    assert table.loc["python", "senses"] == len(atlas.senses("python"))
    assert table["score"].isna().tolist() == (table["remark"] != "").tolist() == [True, False, True]
    assert len(word_list_table(atlas, ["qqzzxx"])) == 1
    with pytest.raises(NeurosemError, match="Cut it"):
        word_list_table(atlas, ["bank"] * (MOST_WORDS + 1))


def test_filters_keep_the_ranking(atlas):
    scores = atlas.polysemy()
    expected = [row.word for row in scores.itertuples() if 1000 <= row[5] <= 3000 and row.topic == 0]
    assert list(choose_words(scores, 1000, 3000, 0)["word"]) == expected != []
    dropped = set(scores["word"]) - set(choose_words(scores, short=False)["word"])
    assert {len(word) for word in dropped} == {2}


def test_a_concordance_sorts_from_the_use_outwards():
    table = pd.DataFrame(
        {"left": ["a zoo, ", "z Big "], "right": [" “yes”", " no"], "sense": [0, 0], "probability": [0.6, 0.9]}
    )
    for order in ("words before", "words after", "surest first"):
        assert list(sort_concordance(table, order).index) == [1, 0]
    assert list(best_examples(table, k=1).index) == [1]
