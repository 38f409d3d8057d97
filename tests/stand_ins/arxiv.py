"""arXiv's OAI-PMH and query API."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime
from html import escape
from urllib.parse import parse_qsl, quote, unquote, urlencode

from tests.stand_ins.server import Reply, StandIn

GROUPS = ("cs", "math", "physics", "stat", "econ", "eess", "q-bio", "q-fin")
SET = re.compile(rf"({'|'.join(GROUPS)})(:[a-z-]+(:[A-Za-z-]+)?)?")
ID = re.compile(r"((0[7-9]|1[0-4])\d\d\.\d{4}|(1[5-9]|[2-9]\d)\d\d\.\d{5}|[a-z-]+/\d{7})(v\d+)?")


class OaiError(Exception):
    pass


class Arxiv(StandIn):
    def __init__(self):
        super().__init__()
        self.papers = {}
        self.deleted = set()
        self.today = datetime.now(UTC).date()
        self.page_size = 1300
        self.token_age = 0  # raise it, and every token given out so far is lost

    def add(self, record, changed=None):
        """Returns the record as arXiv holds it, with an id if it had none."""
        record = replace(
            record,
            arxiv_id=record.arxiv_id or f"2501.{90001 + len(self.papers)}",
            version=record.version or 1,
            published=record.published or self.today,
            categories=record.categories or ("cs.LG",),
            updated=changed or self.today,
        )
        self.papers[record.arxiv_id] = record
        return record

    def answer(self, request):
        if request.path == "api/query":
            return self.query(request.params)
        if request.path != "oai":
            return super().answer(request)
        try:
            content = self.list_records(request.params)
        except OaiError as error:
            content = f"<error code='{error}'>The request cannot be served.</error>"
        return Reply(
            '<?xml version="1.0" encoding="UTF-8"?>'
            '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
            f"<responseDate>{self.today}T10:00:00Z</responseDate>{content}</OAI-PMH>"
        )

    def list_records(self, params):
        params, skip = dict(params), 0
        if params.pop("verb", "") != "ListRecords":
            raise OaiError("badVerb")
        if token := params.pop("resumptionToken", ""):
            if params:
                raise OaiError("badArgument")
            params = dict(parse_qsl(unquote(token)))
            if "%" not in token or params.pop("age", "") != str(self.token_age):
                raise OaiError("badResumptionToken")
            skip = int(params.pop("skip"))
        papers = self.select(params)
        if not papers:
            raise OaiError("noRecordsMatch")
        end = skip + self.page_size
        ending = "<resumptionToken/>" if token else ""
        if end < len(papers):
            following = quote(urlencode({**params, "skip": end, "age": self.token_age}))
            ending = f"<resumptionToken>{following}</resumptionToken>"
        records = "".join(map(self.oai_record, papers[skip:end]))
        return f"<ListRecords>{records}{ending}</ListRecords>"

    def select(self, params):
        if params.get("metadataPrefix") != "arXivRaw":
            raise OaiError("cannotDisseminateFormat")
        try:
            first = date.fromisoformat(params.get("from", "2005-09-16"))
            last = date.fromisoformat(params.get("until", str(self.today)))
        except ValueError:
            raise OaiError("badArgument") from None
        wanted = params.get("set", "")
        if (
            set(params) - {"metadataPrefix", "set", "from", "until"}
            or not date(2005, 9, 16) <= first <= last <= self.today
            or (wanted and not SET.fullmatch(wanted))
        ):
            raise OaiError("badArgument")
        papers = [
            paper
            for paper in self.papers.values()
            if first <= paper.updated <= last
            and any(f"{spec}:".startswith(f"{wanted}:") or not wanted for spec in sets(paper))
        ]
        return sorted(papers, key=lambda paper: paper.updated)

    def oai_record(self, paper):
        header = (
            f"<identifier>oai:arXiv.org:{paper.arxiv_id}</identifier>"
            f"<datestamp>{paper.updated}</datestamp>"
            + "".join(f"<setSpec>{spec}</setSpec>" for spec in sets(paper))
        )
        if paper.arxiv_id in self.deleted:
            return f'<record><header status="deleted">{header}</header></record>'
        days = [paper.published, *[paper.updated] * (paper.version - 1)]
        versions = "".join(
            f'<version version="v{number}"><date>{day:%a, %d %b %Y} 12:00:00 GMT</date></version>'
            for number, day in enumerate(days, 1)
        )
        fields = elements(
            id=paper.arxiv_id,
            title=paper.title,
            authors=", ".join(paper.authors),
            categories=" ".join(paper.categories),
            doi=paper.doi,
            abstract=paper.abstract,
        )
        return (
            f"<record><header>{header}</header><metadata>"
            f'<arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/">{versions}{fields}</arXivRaw>'
            "</metadata></record>"
        )

    def query(self, params):
        wanted = params.get("id_list", "").split(",")
        for each in wanted:
            if not ID.fullmatch(each):
                error = elements(
                    id=f"https://arxiv.org/api/errors#incorrect_id_format_for_{each}",
                    title="Error",
                    summary=f"incorrect id format for {each}",
                )
                return Reply(feed(f"<entry>{error}</entry>", 1), 400)
        papers = [self.papers[each] for each in sorted(wanted) if each in self.papers]
        start, size = int(params.get("start", 0)), int(params.get("max_results", 10))
        page = papers[start : start + min(size, self.page_size)]
        return Reply(feed("".join(map(atom_entry, page)), len(papers)))


def sets(paper):
    for category in paper.categories:
        archive = category.partition(".")[0]
        yield f"{archive if archive in GROUPS else 'physics'}:{category.replace('.', ':')}"


def elements(**texts):
    return "".join(f"<{name}>{escape(text)}</{name}>" for name, text in texts.items() if text)


def feed(entries, total):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" '
        'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<opensearch:totalResults>{total}</opensearch:totalResults>{entries}</feed>"
    )


def atom_entry(paper):
    fields = elements(
        id=f"http://arxiv.org/abs/{paper.arxiv_id}v{paper.version}",
        title=paper.title,
        summary=paper.abstract,
        published=f"{paper.published}T12:00:00Z",
        updated=f"{paper.updated}T12:00:00Z",
        **{"arxiv:doi": paper.doi},
    )
    authors = "".join(f"<author>{elements(name=name)}</author>" for name in paper.authors)
    categories = "".join(f'<category term="{term}"/>' for term in sorted(paper.categories))
    primary = f'<arxiv:primary_category term="{paper.categories[0]}"/>'
    return f"<entry>{fields}{authors}{categories}{primary}</entry>"
