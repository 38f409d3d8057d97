"""Finding what to follow on OpenAlex by its name."""

from typing import NamedTuple

from harvests.sources.openalex import ENTITIES, get, get_list, parse_id
from harvests.sources.openalex_works import Json, short_id


class Candidate(NamedTuple):
    id: str
    name: str
    detail: str  # what tells it from others of that name
    works: int


def find(kind: str, text: str) -> list[Candidate]:
    """The topics, institutions or authors that a name or an id may mean, or a search itself."""
    if kind not in ENTITIES:
        matches = get_list("works", {"search": text, "per_page": 1, "select": "id"})["meta"]
        return [Candidate(text, f"“{text}”", "In all years", matches.get("count") or 0)]
    path = ENTITIES[kind].path
    if entity_id := parse_id(kind, text):
        entities = list(filter(None, [get(f"{path}/{entity_id}")]))
    else:
        entities = get_list(path, {"search": text, "per_page": 10})["results"]
    return [_candidate(entity) for entity in entities]


def _candidate(entity: Json) -> Candidate:
    geo = entity.get("geo") or {}
    related = [entity.get("field") or {}, *(entity.get("last_known_institutions") or ())[:2]]
    details = [geo.get("city"), geo.get("country"), *(e.get("display_name") for e in related)]
    entity_id = short_id(entity.get("id"))
    name = entity.get("display_name") or entity_id
    return Candidate(
        entity_id, name, ", ".join(filter(None, details)), entity.get("works_count") or 0
    )
