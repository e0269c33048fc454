from click.testing import CliRunner

from neurosem_core.cli import main


def test_a_wrong_atlas_is_refused_before_the_server_starts(tmp_path):
    result = CliRunner().invoke(main, ["serve", "--atlas", str(tmp_path)])
    assert result.exit_code == 1
    assert "is no neurosem atlas" in result.stderr


def test_a_classroom_cannot_trust_its_visitors():
    result = CliRunner().invoke(main, ["serve", "--classroom", "--trust-visitors"])
    assert result.exit_code == 1
    assert "read-only" in result.stderr
