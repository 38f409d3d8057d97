from django.template.loader import get_template

from conferences.atlas import MOST_OPEN, is_built
from conferences.models import Conference
from conferences.roster import roster_of


def warm_up() -> None:
    """Loads the latest conferences' people, so that no reader waits for that."""
    get_template("conferences/people.html")
    for conference in filter(is_built, Conference.objects.all()[: MOST_OPEN // 2]):
        roster = roster_of(conference)
        for table in ("network", "places", "by_name"):
            getattr(roster, table)
