import pytest
from django.test import override_settings

from accounts.models import User
from papers import demo
from tests.guards.furnishing import Site
from tests.guards.planting import BAD_LINK, QUERY, plant_shared_papers, planted
from tests.guards.visitors import Visitor, undone


@pytest.fixture(scope="module")
def _furnished(django_db_setup, django_db_blocker, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    folders = {"DATA_DIR": folder, "INDEX_DIR": folder / "index", "MEDIA_ROOT": folder / "uploads"}
    with django_db_blocker.unblock(), undone():
        with override_settings(**folders):
            librarian = User.objects.create_superuser("librarian")
            demo.populate(librarian)
            plant_shared_papers(Visitor(librarian))
            site = Site(text=planted, link=BAD_LINK, query=QUERY)
        yield site, folders


@pytest.fixture
def site(_furnished, _own_data_folder, db, settings):
    """One of everything, with markup and a formula in every text. It is made once a module."""
    site, folders = _furnished
    for name, folder in folders.items():
        setattr(settings, name, folder)
    return site
