from studies.models.pools import Candidate, Mark, Pool, PresetFeed
from studies.models.study import Participant, PersonalLink, Study
from studies.models.taking_part import Answer, Event, Measure

__all__ = [
    "Answer", "Candidate", "Event", "Mark", "Measure", "Participant", "PersonalLink", "Pool",
    "PresetFeed", "Study",
]  # fmt: skip
