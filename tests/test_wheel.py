import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[1]

SCRIPT = """
import neurosem_core
from neurosem_core.paths import APP_DIR
from streamlit.testing.v1 import AppTest

app = AppTest.from_file(str(APP_DIR / "app.py"), default_timeout=120).run()
assert not app.exception, app.exception
print(APP_DIR, len(app.get("plotly_chart")), neurosem_core.BrainModel.open("literature").predict("pain").ndim)
"""


def test_the_wheel_holds_the_dashboard_and_its_data(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    assert Path(wheel).stat().st_size < 100e6
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"neurosem", "neurosem_core"}
        archive.extractall(site)
    result = subprocess.run([sys.executable, "-c", SCRIPT], cwd=site, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    app_dir, n_charts, n_dims = result.stdout.split()
    assert (Path(app_dir), n_dims) == (site / "neurosem_core" / "_app", "3")
    assert int(n_charts) > 0
    assert (Path(app_dir) / ".streamlit" / "config.toml").is_file()
