from conferences.models.attending import Attendee, Bookmark, Claim, Connection, Follow
from conferences.models.programme import Affiliation, Authorship, Conference, Person, Talk

__all__ = [
    "Affiliation", "Attendee", "Authorship", "Bookmark", "Claim", "Conference", "Connection",
    "Follow", "Person", "Talk",
]  # fmt: skip
