import pytest

from neurosem_core.errors import NeurosemError
from neurosem_core.lessons.sorting import atlas_topics, learn_topics

TEXT = "The band recorded an album. The album has a song by the band. The team won the league. The league's best team"


def test_both_models_put_sentences_on_one_subject_together(atlas):
    for table in (learn_topics(TEXT, 2, 10), atlas_topics(atlas, TEXT)):
        first, second, third, fourth = table.to_numpy().argmax(1)
        assert first == second != third == fourth


def test_sentences_start_unsorted_and_commit_pass_by_pass():
    start, early, end = (learn_topics(TEXT, 2, passes).max(axis=1).mean() for passes in (0, 1, 10))
    assert start < 0.6 and start < early < end and end > 0.7


def test_one_sentence_gets_a_hint():
    with pytest.raises(NeurosemError, match="several"):
        learn_topics("The band played.", 2, 5)
