import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pages.shared.masking import MARK, is_masked, mask, mask_figure, mask_table

ORDINARY = """
gay lesbian queer transgender homosexual homo jew jewish muslim black white asian gypsy woman girl disabled
breast breasts penis vagina anus uterus testicle nipple sperm sex sexual naked pregnant menstruation dick dickens
scunthorpe niger nigeria niggardly shiitake assassin class cocktail peacock raccoon japan pakistan spice lesbos
retardant titanic analysis"""


@pytest.mark.parametrize("word", ["fuck", "Motherfuckers", "SHIT", "nigger", "faggots", "cunt", "kike", "ｓｈｉｔ"])
def test_slurs_and_obscenities_are_masked(word):
    assert is_masked(word)
    assert mask(f"a {word}'s b_{word}") == f"a {MARK}'s b_{MARK}"


def test_ordinary_words_stay():
    assert mask(ORDINARY) == ORDINARY


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.sampled_from(["shit", "cat", " ", "-", "_", "é", "7", "<b>"])).map("".join))
def test_nothing_is_left_to_mask(text):
    assert not is_masked(mask(text))
    assert (mask(text) != text) == is_masked(text)


def test_table_is_masked_in_a_copy():
    table = pd.DataFrame({"word": ["shit", None], "near": [["cat", "slut"], []], "fuck": [1.5, 2]}, ["cunt", "dog"])
    masked = mask_table(table)
    assert not is_masked(masked.to_csv())
    assert masked.iloc[:, 2].tolist() == [1.5, 2]
    assert masked["near"].iloc[0][0] == "cat"
    assert table["word"].iloc[0] == "shit"


def test_figure_keeps_masked_categories_apart():
    figure = go.Figure(go.Bar(y=np.array(["shit", "slut", "cat"]), x=np.arange(3.0), customdata=[["slut"]] * 3))
    figure.add_annotation(text="<b>shit</b>").update_layout(title="near fuck")
    masked = mask_figure(figure)
    assert not is_masked(masked.to_json())
    assert len(set(masked.data[0].y)) == 3
    assert masked.data[0].y[2] == "cat"
    assert masked.to_dict()["data"][0]["x"] == figure.to_dict()["data"][0]["x"]
