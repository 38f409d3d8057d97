"""One of everything, made through the site's own forms and API, on any corpus.

The owner has the things under test, and a stranger has next to nothing. Every list grows with
`size`. `text(label)` gives what is typed: labels that start with "private" are the owner's alone.
"""

from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from accounts.archive import export_account
from accounts.guest import guest_key
from accounts.models import Invitation, User
from advisors.models import Directory
from conferences.models import Conference
from digests.atom import atom_of
from digests.subscribing import set_frequency
from feeds.models import Feed
from harvests.models import Harvest
from studies.design.files import preset, write_design
from studies.rehearsal.respondents import Respondent
from studies.rehearsal.running import open_preset
from studies.rehearsal.scripts import Script, fill_in
from tests.guards import files
from tests.guards.routes import admin_calls, listed_calls
from tests.guards.visitors import File, Visitor

PASSWORD = "correct horse battery"
KEYWORD = "misinformation"
WORDS = {
    "csv": "csv", "svg": "svg", "graphml": "graphml", "tuner": "papers", "section": "steps",
    "measure": "Q1", "keyword": KEYWORD, "password": PASSWORD,
}  # fmt: skip


class Site:
    def __init__(self, size=1, text=str, link="https://example.org/", query=KEYWORD):
        self.size, self.text, self.link = size, text, link
        self.owner, self.stranger, self.colleague, self.admin = map(
            _signed_in, ["owner", "stranger", "colleague", "admin"]
        )
        self.visitor, self.participant = Visitor(), Visitor()
        self.things = {**WORDS, "query": query}
        self.papers = self._papers(query)
        for furnish in (self._account, self._feeds, self._library, self._advisors):
            furnish()
        self._conferences()
        self._studies()
        self.things["account_file"] = File("account.json", export_account(self.colleague.user))

    def calls(self):
        return listed_calls() + admin_calls(self.admin.user)

    def allowed_to(self, call):
        """Someone who may make the call, if anyone may."""
        cast = ("owner", "stranger", "participant", "admin")
        return next((getattr(self, who) for who in cast if who in call.allowed), None)

    def _papers(self, query):
        """Those that the query finds come first, and then the newest."""
        found = self.owner.get("/api/v1/papers/", q=query, limit=250)["results"]
        for offset in range(0, 30 * self.size, 250):
            found += self.owner.get("/api/v1/papers/", limit=250, offset=offset)["results"]
        return list({paper["id"]: paper for paper in found}.values())

    def _account(self):
        for _ in range(self.size):
            token = self.owner.post("/api/v1/account/tokens/", name=self.text("private token"))
        self.admin.post("/sources/openalex/", kind="search", text=self.text("harvest"))
        self.things |= {
            "token": token["id"],
            "invitation": Invitation.objects.create(note=self.text("invitation")).code,
            "reset_user": urlsafe_base64_encode(str(self.owner.user.pk).encode()),
            "reset_token": default_token_generator.make_token(self.owner.user),
            "demo_key": guest_key(),
            "harvest": Harvest.objects.latest("id").pk,
        }

    def _feeds(self):
        owner, ids = self.owner, [paper["id"] for paper in self.papers]
        self.colleague.post("/api/v1/feeds/", seeds=ids[:3])
        for _ in range(self.size):
            key = owner.post("/api/v1/feeds/", name=self.text("private feed"), seeds=ids[:3])["id"]
        feed = f"/api/v1/feeds/{key}/"
        for number, paper in enumerate(ids[15 : 15 + 10 * self.size], 1):
            owner.post(feed + "ratings/", paper=paper, rating="like" if number < 4 else "dislike")
            if number % 10 == 0:
                owner.post(feed + "refresh/")
        for paper in ids[: 10 * self.size]:
            owner.post("/api/v1/saved/", paper=paper, note=self.text("private note"))
        term = owner.get(feed + "terms/")["results"][0]["term"]
        author = owner.get(feed + "terms/", source="authors")["results"][0]["term"]
        owner.post(feed + "terms/adjust/", term=author, source="authors", steps=-1)
        owner.post(feed + "refresh/")
        owner.post(feed + "ratings/", paper=ids[3], rating="like")  # left pending
        owner.post(feed + "atom/")
        stored = Feed.objects.get(pk=key)
        self.things |= {
            "feed": key,
            "paper": owner.get(feed + "papers/")["results"][1]["id"],
            "author": self.papers[0]["authors"][0],
            "term": term,
            "revision": stored.revision.undoes_to,
            "atom": atom_of(stored).secret,
            "unsubscribe": set_frequency(stored, "daily").secret,
        }

    def _library(self):
        def library(title, note):
            """Every other paper is known here, and the rest become private records."""
            rows = [
                {
                    "title": f"{title} {number}" if number % 2 else paper["title"],
                    "abstract": paper["abstract"],
                    "authors": self.text("writer") if number % 2 else "; ".join(paper["authors"]),
                    "venue": self.text("venue"),
                    "url": self.link,
                    "note": note,
                }
                for number, paper in enumerate(self.papers[: 30 * self.size])
            ]
            return files.table(f"{note}.csv", rows)

        own = library(self.text("private record"), self.text("private file"))
        report = self.owner.post("/api/v1/imports/", file=own)
        private = next(paper["id"] for paper in report["papers"] if paper["status"] == "added")
        self.owner.post("/api/v1/saved/", paper=private)
        self.things |= {
            "import": report["id"],
            "private_paper": private,
            "library_file": library("Another record", "library"),
        }

    def _advisors(self):
        interests = {"keywords": [{"keyword": KEYWORD}, {"keyword": "social media"}]}
        for reader in (self.owner, self.stranger):
            reader.put("/api/v1/advisors/profile/", **interests)
        asked = {"keywords": [{"keyword": KEYWORD}]}
        best = self.owner.post("/api/v1/advisors/rank/", **asked)["results"][: self.size]
        known = self.owner.get("/api/v1/papers/", q=self.things["query"], limit=250)["results"]
        names = [each["name"] for each in best] + [each["authors"][0] for each in known]
        for advisor in reversed(best):
            note = self.text("private pick")
            pick = self.owner.post("/api/v1/advisors/shortlist/", advisor=advisor["id"], note=note)
        facts = {"page": self.link, "affiliation": self.text("department")}
        rows = [{"name": name, **facts} for name in names[: 3 * self.size]]
        people = files.table("staff.csv", rows)
        self.admin.post(
            "/admin/advisors/directory/add/", name=self.text("directory"), people=people
        )
        directory = Directory.objects.latest("id")
        member = directory.members.earliest("id")
        form = {"label": member.label, "affiliation": member.affiliation, "page": member.page}
        address = f"/admin/advisors/member/{member.pk}/change/"
        self.admin.post(address, **form, directory=directory.pk, picture=files.photo())
        self.things |= {
            "advisor": best[0]["id"],
            "pick": pick["id"],
            "directory": directory.pk,
            "member": member.pk,
        }

    def _conference(self, slug, size, **form):
        text = self.text
        talks = [
            {
                "title": f"{text('talk')} {number}",
                "abstract": paper["abstract"],
                "authors": "; ".join([text("speaker"), *paper["authors"][:4]][bool(number) :]),
                "affiliation": f"{text('institute')}, Tartu, Estonia",
                **{column: text(column) for column in ("keywords", "session", "room")},
                "start": f"2027-06-07 {9 + number % 8}:00",
                "url": self.link,
            }
            for number, paper in enumerate(self.papers[: 20 * size])
        ]
        guests = [
            {"name": f"{text('guest')} {n}", "email": f"guest{n}@example.org", "role": text("role")}
            for n in range(10 * size)
        ]
        self.admin.post(
            "/admin/conferences/conference/add/",
            **{"slug": slug, "name": text("conference"), "time_zone": "Europe/Tallinn", **form},
            programme=files.table("programme.csv", talks),
            attendee_list=files.table("attendees.csv", guests),
        )
        return Conference.objects.get(slug=slug)

    def _conferences(self):
        self._conference("public", 1, is_public="on")
        self.owner.post("/api/v1/conferences/public/me/", name=self.text("private name"))
        conference, api = self._conference("invited", self.size), "/api/v1/conferences/invited/"
        study = {"conference": conference.pk, "consent_text": self.text("consent"), "is_open": "on"}
        self.admin.post("/admin/field_study/fieldstudy/add/", **study)
        own, theirs, unused, *_ = conference.attendees.order_by("id")
        talks = conference.talks.order_by("id")
        for reader, place, other in ((self.colleague, theirs, None), (self.owner, own, theirs)):
            reader.post(f"/conference-invitation/{place.code}/")
            reader.post("/conferences/invited/study/", consent="yes")
            reader.post(api + "me/", affiliation=self.text("employer"), town="Lyon", listed=True)
            reader.post(api + "me/publications/", mine=[p["id"] for p in self.papers[: self.size]])
            for talk in talks[: 2 * self.size]:
                reader.post(f"{api}papers/{talk.pk}/bookmark/")
            if other:
                reader.post(f"{api}people/{other.person_id}/connect/")
                reader.post(f"{api}people/{other.person_id}/follow/")
        self.things |= {
            "conference": "invited",
            "public_conference": "public",
            "conference_invitation": unused.code,
            "talk": talks[0].pk,
            "person": theirs.person_id,
            "speaker": conference.people.filter(is_author=True).earliest("id").pk,
        }

    def _study(self):
        design = preset("exploratory")
        for section, field in (("steps", "title"), ("questions", "text"), ("conditions", "label")):
            for key, part in getattr(design, section).items():
                part[field] = f"{self.text('design')} {key}"
        file = File("design.yaml", write_design(design).encode())
        name = self.text("study")
        self.admin.post("/admin/studies/study/add/", name=name, preset="file", file=file)
        return self.admin.user.studies.latest("id")

    def _take_part(self, study, number, until):
        script = Script(Respondent(str(number), 0), simulated=False)
        address = f"/study/join/{study.link_code}/?PROLIFIC_PID={self.text('panel')}{number}"
        script.page = script.send("post", address, {"consent": "yes"})
        while (step := script.step).name != until:
            if step.name == "survey":
                answers = {
                    name: self.text("answer") if " " in str(answer) else answer
                    for name, answer in fill_in(script, step).items()
                }
                script.page = script.send("post", step.url, answers)
            else:
                script.do_step(step)
        return script

    def _studies(self):
        controlled = open_preset(self.admin.user, "controlled", name="Controlled", seed=1)
        draft, study = self._study(), self._study()
        settings = {"places": 1000, "seed": 1, "panel_parameter": "PROLIFIC_PID"}
        type(study).objects.filter(pk=study.pk).update(**settings)
        self.admin.post(f"/admin/studies/study/{study.pk}/open/")
        self.admin.post(f"/admin/studies/study/{study.pk}/links/", notes=self.text("invitee"))
        for number in range(max(1, self.size // 5)):
            self._take_part(study, number, "debrief")
        script = self._take_part(study, "last", "curate")
        name = next(name for name in script.client.cookies if name.endswith("-study"))
        self.participant.client.cookies[name] = script.client.cookies[name].value
        self.things |= {
            "study": study.pk,
            "draft": draft.pk,
            "controlled": controlled.pk,
            "topic": controlled.preset_feeds.earliest("id").topic,
            "study_code": study.link_code,
            "personal_link": study.links.get().code,
            "participant_key": script.step.participant.key,
            "step": script.step.participant.position,
            "study_feed": script.step.notes["feed"],
        }


def _signed_in(name):
    make = User.objects.create_superuser if name == "admin" else User.objects.create_user
    return Visitor(make(name, f"{name}@example.org", PASSWORD))
