from django.template.loader import get_template

from conferences.atlas import MOST_OPEN, is_built
from conferences.directory import directory_of
from conferences.models import Conference


def warm_up() -> None:
    """Loads the latest conferences' people, so that no reader waits for that."""
    get_template("conferences/people.html")
    for conference in filter(is_built, Conference.objects.all()[: MOST_OPEN // 2]):
        directory = directory_of(conference)
        for table in ("graph", "places", "by_name"):
            getattr(directory, table)
