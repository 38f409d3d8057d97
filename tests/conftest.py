from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

pytest_plugins = [
    f"tests.fixtures.{path.stem}" for path in Path(__file__).with_name("fixtures").glob("[!_]*.py")
]
pytest.register_assert_rewrite(*pytest_plugins)  # some import others before pytest loads them

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.INDEX_DIR = settings.DATA_DIR / "index"
    settings.MEDIA_ROOT = settings.DATA_DIR / "uploads"


@pytest.fixture(scope="session")
def real_data():
    """The folder of real data beside the checkout, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data (../shared/data) is not here")
    return folder
