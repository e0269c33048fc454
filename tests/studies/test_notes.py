import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from neurosem_core import Atlas, NeurosemError
from neurosem_core.storage import Folder
from neurosem_core.studies.notes import Notes


def test_a_merge_adds_shares_and_holds_at_every_granularity(atlas):
    senses = atlas.senses("python")
    notes = Notes.on(atlas).merge(senses[0], senses[-1])
    merged = notes.senses(atlas, "Python")
    assert len(merged) == len(senses) - 1
    assert merged[0].share == pytest.approx(senses[0].share + senses[-1].share)
    for n_senses in range(1, atlas.sense_tree("python").finest + 1):
        assert any({*merged[0].leaves} <= {*sense.leaves} for sense in notes.senses(atlas, "python", n_senses))
    assert len(notes.unmerge("python").senses(atlas, "python")) == len(atlas.senses("python")) == len(senses)


def test_a_name_replaces_the_label_for_its_owner_alone(atlas):
    sense = atlas.senses("bank")[0]
    notes = Notes.on(atlas).rename(sense, " my \n name ")
    assert notes.senses(atlas, "bank")[0].label == "my name"
    assert atlas.senses("bank")[0].label == sense.label
    assert notes.rename(sense, "") == Notes.on(atlas)


@given(st.text(max_size=40), st.text(max_size=200))
def test_any_text_comes_back_from_the_file(atlas, name, note):
    first, second, *_ = atlas.senses("python")
    notes = Notes.on(atlas).rename(first, name).annotate(second, note).annotate_anchor("river", note)
    notes = notes.merge(first, second)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert Notes.from_json(atlas, notes.to_json().encode(encoding)) == notes


def test_loading_adds_to_the_present_notes(atlas, tmp_path):
    sense = atlas.senses("bank")[0]
    Notes.on(atlas).rename(sense, "saved").save(tmp_path / "notes.json")
    present = Notes.on(atlas).rename(sense, "present").annotate_anchor("river", "steady")
    table = (present | Notes.load(atlas, tmp_path / "notes.json")).table(atlas)
    assert table.to_numpy().tolist() == [
        ["bank", f"sense: {sense.label}", "saved", ""],
        ["river", "anchor", "", "steady"],
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"atlas": "0123"}, "another atlas"),
        ({"format_version": 99}, "newer"),
        ({"senses": [{"word": "bank", "leaves": [999]}]}, "does not have"),
        ({"senses": [{"word": "bank", "leaves": [0], "name": 3}]}, "damaged"),
        ({"anchors": []}, "damaged"),
        ({"anchors": {"river": "x" * 6000}}, "Cut it"),
    ],
)
def test_a_wrong_file_is_refused(atlas, change, message):
    with pytest.raises(NeurosemError, match=message):
        Notes.from_json(atlas, json.dumps(json.loads(Notes.on(atlas).to_json()) | change))


def test_senses_of_different_words_cannot_merge(atlas):
    with pytest.raises(NeurosemError, match="one word"):
        Notes.on(atlas).merge(atlas.senses("bank")[0], atlas.senses("rock")[0])


def test_a_note_on_a_word_that_the_atlas_lacks_is_not_lost(atlas):
    notes = Notes.on(atlas).annotate_anchor("rivvver", "misspelt").annotate_anchor("water", "steady")
    assert Notes.from_json(atlas, notes.to_json()) == notes


def test_a_save_that_fails_keeps_the_earlier_notes(atlas, tmp_path):
    notes = Notes.on(atlas).annotate_anchor("water", "steady")
    notes.save(tmp_path / "notes.json")
    with pytest.raises(UnicodeError):
        notes.annotate_anchor("\ud83d", "half an emoji").save(tmp_path / "notes.json")
    assert Notes.load(atlas, tmp_path / "notes.json") == notes


def test_notes_outlast_a_new_alignment_and_not_new_senses(atlas):
    def with_another(name):
        files = atlas.manifest["files"] | {name: {"bytes": 1, "xxh3": "0"}}
        return Atlas(Folder(atlas.folder.path, atlas.manifest | {"files": files}))

    notes = Notes.on(atlas).rename(atlas.senses("bank")[0], "money")
    assert Notes.from_json(with_another("alignment_maps.npy"), notes.to_json()) == notes
    with pytest.raises(NeurosemError, match="senses differ"):
        Notes.from_json(with_another("sense_codes.npy"), notes.to_json())
