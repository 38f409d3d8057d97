"""Wikipedia's Action API: titles, redirects, continuation and search."""

from tests.stand_ins.server import Reply, StandIn


class Wikipedia(StandIn):
    def __init__(self):
        super().__init__()
        self.pages = {}
        self.redirects = {}
        self.links_a_reply = 500

    def add(self, title, extract, links=(), categories=(), disambiguation=False):
        self.pages[title] = {
            "extract": extract,
            "fullurl": f"https://en.wikipedia.org/wiki/{title.replace(' ', '_')}",
            "links": [{"ns": 0, "title": each} for each in sorted(links)],
            "categories": [{"ns": 14, "title": f"Category:{each}"} for each in categories],
            **({"pageprops": {"disambiguation": ""}} if disambiguation else {}),
        }

    def answer(self, request):
        params = request.params
        if "bot" not in request.headers.get("User-Agent", "").lower():
            return Reply("Please set a user agent.", 403)
        assert (params["action"], params["format"], params["formatversion"]) == (
            ("query", "json", "2")
        )
        if params.get("list") == "search":
            words = params["srsearch"].lower().split()
            hits = [title for title in self.pages if any(word in title.lower() for word in words)]
            return Reply({"query": {"search": [{"title": title} for title in hits]}})
        titles = params["titles"].split("|")
        if len(titles) > 20:
            return Reply({"error": {"code": "toomanyvalues", "info": "Too many extracts."}})
        return Reply(self.titled(titles, int(params.get("plcontinue", 0))))

    def titled(self, titles, offset):
        normal = {title: title[0].upper() + title[1:] for title in titles}
        final = {title: self.redirects.get(title, title) for title in normal.values()}
        pages, seen = [], 0
        for title in dict.fromkeys(final.values()):
            stored = self.pages.get(title, {"missing": True})
            links = stored.get("links", [])
            span = slice(max(offset - seen, 0), max(offset + self.links_a_reply - seen, 0))
            seen += len(links)
            pages.append(
                {"ns": 0, "title": title, **({} if offset else stored), "links": links[span]}
            )
        query = {"pages": pages}
        for kind, names in (("normalized", normal), ("redirects", final)):
            query[kind] = [{"from": old, "to": new} for old, new in names.items() if old != new]
        onward = {"plcontinue": str(offset + self.links_a_reply), "continue": "||"}
        return {
            "query": query,
            **({"continue": onward} if offset + self.links_a_reply < seen else {}),
        }
