from accounts.models import User
from studies.rehearsal.running import open_preset

NAMES = {
    "exploratory": "Exploratory: curate a feed on a topic such as robot grasping or privacy",
    "controlled": "Controlled: judge papers of preset feeds, labelled here by a keyword rule",
}


def populate(reader: User) -> None:
    owner, _ = User.objects.get_or_create(username="sample-experimenter", is_active=False)
    owner.studies.all().delete()  # what an interrupted start left
    for preset, name in NAMES.items():
        open_preset(owner, preset, name=name, places=1000)
