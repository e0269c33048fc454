"""Where the dashboard and the embedded data lie, in a checkout and in an installed wheel; and the user's own data."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

APP_DIR = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS_DIR = APP_DIR / "assets"


def library_home() -> Path:
    """The folder of the user's atlases, brain models, jobs and results."""
    from platformdirs import user_data_path

    return user_data_path("neurosem")
