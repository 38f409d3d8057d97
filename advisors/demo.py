from accounts.models import User
from advisors import profiles, shortlists
from advisors.finder import Finder
from advisors.keywords import find_keyword
from advisors.models import Directory

# They overlap, so that the bars are split.
INTERESTS = {"misinformation": 5, "vaccine": 7, "election": 6}
DIRECTORIES = {"Robotics and vision": "cs.RO, cs.CV", "Language and retrieval": "cs.CL, cs.IR"}


def populate(reader: User) -> None:
    for name, categories in DIRECTORIES.items():
        Directory.objects.get_or_create(name=name, categories=categories)
    finder, profile = Finder(), profiles.profile_of(reader)
    weights = {find_keyword(finder.atlas, text): weight for text, weight in INTERESTS.items()}
    profiles.replace_keywords(profile, weights)
    _, [best, *_] = finder.rank(weights)
    pick = shortlists.add_pick(finder.graph, profile, best.person)
    shortlists.write_note(pick, "A sample note: the closest fit for these keywords.")
