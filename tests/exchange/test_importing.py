import numpy as np
import pytest
from click.testing import CliRunner
from scipy.stats import ortho_group

from neurosem_core import Atlas, NeurosemError
from neurosem_core.cli import main
from neurosem_core.exchange.importing import import_vectors

WORDS = [f"w{number}" for number in range(400)]
BASE = np.random.default_rng(0).normal(size=(400, 12))


def save(path, words, vectors):
    path.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, vectors, strict=True)))
    return path


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def test_one_file_is_the_global_space(tmp_path):
    path = save(tmp_path / "a.txt", ["Paris", "paris", *WORDS[2:-1], "w2"], BASE)
    arguments = ["import", str(path), "--out", str(tmp_path / "atlas")]
    result = CliRunner().invoke(main, arguments)
    assert "399 words" in result.stdout
    assert "duplicate" in result.stderr
    atlas = Atlas.open(tmp_path / "atlas")
    assert atlas.vector("Paris") @ atlas.vector("paris") == pytest.approx(cosine(*BASE[:2]), abs=1e-5)
    nearest = max(range(3, 399), key=lambda row: cosine(BASE[row], BASE[2]))
    assert atlas.neighbours("w2", k=1).word[0] == WORDS[nearest]
    assert "--force" in CliRunner().invoke(main, arguments).stderr
    assert CliRunner().invoke(main, [*arguments, "--force"]).exit_code == 0


def test_rotated_files_are_aligned_and_a_moved_word_stands_out(tmp_path):
    moved = BASE.copy()
    moved[7] = -moved[7]
    paths = [
        save(tmp_path / "news-990.txt", WORDS[:300], BASE[:300]),
        save(tmp_path / "news-1000.txt", WORDS[::-1], moved[::-1] @ ortho_group.rvs(12, random_state=1)),
        save(tmp_path / "news-1010.txt", WORDS[5:350], BASE[5:350] @ ortho_group.rvs(16, random_state=2)[:12]),
    ]
    import_vectors(paths, tmp_path / "atlas")
    atlas = Atlas.open(tmp_path / "atlas")
    assert atlas.labels == ["news-990", "news-1000", "news-1010"]
    assert atlas.ordered
    assert len(atlas) == 400
    for word in ("w20", "w299"):
        assert (atlas.topic_vectors(word) @ atlas.vector(word, 0)).min() > 0.999
    assert atlas.vector("w7", 0) @ atlas.vector("w7", 1) < -0.99
    anchors = atlas.anchors()
    assert anchors.word.iloc[-1] == "w7"
    assert "w399" not in set(anchors.word)


def test_files_with_too_few_words_in_common_are_refused(tmp_path):
    paths = [save(tmp_path / "a.txt", WORDS[:200], BASE[:200]), save(tmp_path / "b.txt", WORDS[195:], BASE[195:])]
    with pytest.raises(NeurosemError, match="b shares 5 words with a"):
        import_vectors(paths, tmp_path / "atlas")
    assert not (tmp_path / "atlas").exists()


def test_unrelated_files_are_flagged_and_reach_the_stated_chance_level(tmp_path):
    noise = np.random.default_rng(1).normal(size=BASE.shape)
    notes = import_vectors(
        [save(tmp_path / "a.txt", WORDS, BASE), save(tmp_path / "b.txt", WORDS, noise)], tmp_path / "o"
    )
    atlas = Atlas.open(tmp_path / "o")
    assert "too little to trust" in notes[0]
    assert "about 0.71" in atlas.manifest["caveat"]
    assert atlas.alignment.cosine == pytest.approx(0.71, abs=0.06)
