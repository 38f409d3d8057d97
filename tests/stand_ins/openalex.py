"""OpenAlex: works, topics, institutions and authors, with its keys and daily budget."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime

from tests.stand_ins.server import Reply, StandIn

SITE = "https://openalex.org/"
PATHS = {"T": "topics", "I": "institutions", "A": "authors"}
PARAMS = {"filter", "search", "select", "per_page", "cursor", "api_key"}
LINK_FILTERS = {"topics.id", "institutions.id", "authorships.author.id"}
PAID_FILTERS = {"from_updated_date", "from_created_date"}
SELECTABLE = {
    *("id", "doi", "title", "publication_date", "publication_year", "updated_date", "type"),
    *("authorships", "primary_location", "locations", "abstract_inverted_index", "is_retracted"),
}


class Refused(Exception):
    def __init__(self, status, error, message, **headers):
        self.reply = Reply({"error": error, "message": message}, status, headers)


def invalid(message):
    return Refused(400, "Invalid query parameters error.", message)


class OpenAlex(StandIn):
    def __init__(self):
        super().__init__()
        self.works = []
        self.links = {}  # a work's id -> the ids of its topics, institutions and authors
        self.entities = {}
        self.merged = {}  # old id -> new id
        self.key = "made-up-key"
        self.credits = 1000
        self.page_size = 100
        self.cursor_age = 0  # raise it, and every cursor given out so far is lost

    def add(self, record, links=(), **fields):
        """Returns the record as OpenAlex holds it. `fields` replace those of the work."""
        record = replace(
            record,
            openalex_id=record.openalex_id or f"W{len(self.works) + 1}",
            published=record.published or datetime.now(UTC).date(),
        )
        positions = defaultdict(list)
        for position, word in enumerate(record.abstract.split()):
            positions[word].append(position)
        author_ids = record.author_ids or [""] * len(record.authors)
        link = f"http://arxiv.org/abs/{record.arxiv_id}" if record.arxiv_id else record.url or None
        source = {"display_name": record.venue} if record.venue else None
        place = {"landing_page_url": link, "source": source}
        work = {
            "id": SITE + record.openalex_id,
            "doi": f"https://doi.org/{record.doi}" if record.doi else None,
            "title": record.title,
            "publication_date": str(record.published),
            "authorships": [
                {"author": {"id": SITE + each if each else None, "display_name": name}}
                for name, each in zip(record.authors, author_ids, strict=True)
            ],
            "primary_location": place,
            "locations": [place],
            "abstract_inverted_index": dict(positions) or None,
            **fields,
        }
        self.works.append(work)
        self.links[work["id"]] = {*links, *author_ids}
        return record

    def add_entity(self, short_id, name, **fields):
        self.entities[short_id] = {"id": SITE + short_id, "display_name": name, **fields}

    def answer(self, request):
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        collection, _, name = request.path.partition("/")
        try:
            if len(request.url) > 4094:
                raise invalid("The URL is too long.")
            if request.params.get("api_key", bearer) not in ("", self.key):
                raise Refused(401, "Invalid or missing API key", "API key not found")
            if unknown := set(request.params) - PARAMS:
                raise invalid(f"{unknown.pop()} is not a valid parameter.")
            if name:
                return self.one(collection, name, request.params) or super().answer(request)
            return self.many(collection, request.params)
        except Refused as refused:
            return refused.reply

    def one(self, collection, name, params):
        if name in self.merged:
            return Reply("", 301, {"Location": self.merged[name]})
        if collection == "works":
            found = self.filtered([name]) if name.startswith("doi:") and "|" not in name else []
            return Reply(selected(found[0], params)) if found else None
        known = name in self.entities and PATHS[name[0]] == collection
        return Reply(self.entities[name]) if known else None

    def many(self, collection, params):
        size, words = int(params.get("per_page", 25)), params.get("search", "").lower().split()
        if not 1 <= size <= 100:
            raise invalid("per_page must be between 1 and 100.")
        if collection == "works":
            results = self.filtered(filter(None, params.get("filter", "").split(",")))
        else:
            results = [each for name, each in self.entities.items() if PATHS[name[0]] == collection]
        results = [each for each in results if all(word in label(each) for word in words)]
        cursor, start = params.get("cursor"), 0
        if cursor not in (None, "*"):
            age, _, offset = cursor.partition("+/=")
            if age != str(self.cursor_age):
                raise invalid("Invalid cursor value.")
            start = int(offset)
        self.charge(10 if words else 1)
        end = start + min(size, self.page_size)
        page = [selected(each, params) for each in results[start:end]]
        following = f"{self.cursor_age}+/={end}" if cursor and page else None
        return Reply({"meta": {"count": len(results), "next_cursor": following}, "results": page})

    def filtered(self, filters):
        works = self.works
        for each in filters:
            name, _, value = each.partition(":")
            values = set(value.split("|"))
            if len(values) > 100:
                raise invalid("A filter takes at most 100 values.")
            if name in PAID_FILTERS:
                raise Refused(429, "Plan upgrade required", f"{name} needs a paid plan.")
            if name == "from_publication_date":
                works = [work for work in works if work["publication_date"] >= value]
            elif name == "doi":
                links = {f"https://doi.org/{doi}" for doi in values}
                works = [work for work in works if work["doi"] in links]
            elif name in LINK_FILTERS:
                works = [work for work in works if values & self.links[work["id"]]]
            else:
                raise invalid(f"{name} is not a valid field.")
        return works

    def charge(self, credits):
        if credits > self.credits:
            wait = {"Retry-After": 30000}
            raise Refused(429, "Rate limit exceeded", "Insufficient budget for today.", **wait)
        self.credits -= credits


def label(result):
    return (result.get("title") or result.get("display_name") or "").lower()


def selected(result, params):
    fields = params["select"].split(",") if "select" in params else None
    if unknown := set(fields or ()) - SELECTABLE:
        raise invalid(f"{unknown.pop()} is not a valid select field.")
    return {name: result.get(name) for name in fields} if fields else result
